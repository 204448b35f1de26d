//! Exposes Guard's parser and evaluator to the Go host.
//!
//! The host writes its input to the buffer that `reserve` returns and calls one export, which
//! answers through `host::reply` with `{"ok": ...}` or `{"error": "..."}`.

mod compare;
mod document;
mod heap;
mod host;
mod irrelevant;
mod patterns;
mod rewrite;
mod run;
mod steps;
mod stock;
mod trace;
mod unknowns;
mod values;

use cloudformation_guard_lang::{Result, embed, errors::Error, exprs::RulesFile, parser};
use rewrite::Program;
use serde::Serialize;
use serde_json::json;
use std::{cell::RefCell, collections::HashMap};
use steps::Steps;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static PROGRAMS: RefCell<HashMap<u32, Program>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.resize(length, 0);
        input.as_mut_ptr()
    })
}

/// Answers with the syntax tree of the rules file in the input, or null if it is blank.
#[unsafe(no_mangle)]
extern "C" fn describe() {
    answer(|input| parse(input, patterns::is_light));
}

/// Answers with the other spellings under which Guard looks for the key in the input.
#[unsafe(no_mangle)]
extern "C" fn spell() {
    answer(|key| Ok(embed::spellings(&String::from_utf8_lossy(key))));
}

/// Keeps the rules file in the input, which `describe` has checked, under the given number.
#[unsafe(no_mangle)]
extern "C" fn load(file: u32) {
    answer(|input| {
        let rules = parse(input, |_| true)?.ok_or_else(|| Error::MissingValue("the file has no rules".into()))?;
        PROGRAMS.with_borrow_mut(|programs| programs.insert(file, Program::new(rules)));
        Ok(())
    });
}

/// Runs one rule of a loaded file on the document in the input.
#[unsafe(no_mangle)]
extern "C" fn evaluate(file: u32, rule: usize, now: i64) {
    answer(|input| PROGRAMS.with_borrow(|programs| run::rule(&programs[&file], rule, document::read(input), now, None)));
}

/// Is `evaluate` that also answers with the checks that decided, and the values that they saw.
#[unsafe(no_mangle)]
extern "C" fn explain(file: u32, rule: usize, now: i64) {
    let steps = Some(Steps::default());
    answer(|input| PROGRAMS.with_borrow(|programs| run::rule(&programs[&file], rule, document::read(input), now, steps)));
}

fn parse(input: &[u8], is_valid_pattern: fn(&str) -> bool) -> Result<Option<RulesFile<'static>>> {
    embed::IS_VALID_PATTERN.set(is_valid_pattern);
    // The tree borrows from the text, and a loaded file lives as long as the instance.
    let text = document::text(input).leak();
    parser::rules_file(parser::Span::new_extra(text, ""))
}

fn answer<T: Serialize>(work: impl FnOnce(&[u8]) -> Result<T>) {
    host::reply(&match INPUT.with_borrow(|input| Ok::<_, Error>(serde_json::to_string(&work(input)?)?)) {
        Ok(value) => ["{\"ok\":", &value, "}"].concat(),
        Err(error) => json!({"error": error.to_string()}).to_string(),
    });
}
