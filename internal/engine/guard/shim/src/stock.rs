//! Runs a file exactly as cfn-guard does, with none of the shim's rewriting, for cfn-guard's own test files.

use crate::{answer, document, parse};
use cloudformation_guard_lang::{Result, errors::Error, eval, eval_context, exprs::RulesFile};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

thread_local! {
    static FILES: RefCell<HashMap<u32, RulesFile<'static>>> = RefCell::default();
}

/// Keeps the rules file in the input under the given number.
#[unsafe(no_mangle)]
extern "C" fn load_stock(file: u32) {
    answer(|input| {
        let rules = parse(input, |_| false)?.ok_or_else(|| Error::MissingValue("the file has no rules".into()))?;
        FILES.with_borrow_mut(|files| files.insert(file, rules));
        Ok(())
    });
}

/// Answers with the status of each rule of a loaded file on the document in the input.
#[unsafe(no_mangle)]
extern "C" fn evaluate_stock(file: u32) {
    answer(|input| {
        FILES.with_borrow(|files| {
            let rules = &files[&file];
            let mut scope = eval_context::root_scope(rules, Rc::new(document::read(input).root));
            rules.guard_rules.iter().map(|rule| eval::eval_rule(rule, &mut scope)).collect::<Result<Vec<_>>>()
        })
    });
}
