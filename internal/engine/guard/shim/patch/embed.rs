//! What apply.sh adds to Guard's crate. None of it changes how a query or a clause is evaluated.
//!
//! - A call to a rule whose name starts with `@` goes to the outermost scope, with the values of its arguments.
//! - The texts that describe each step, and the positions in a serialized tree, are left out. Nothing reads them.
//! - A map shares its entries with its copies, since Guard copies every value that a query passes through.
//! - The other spellings of a key are worked out once.
//! - The parser does not compile a regular expression that is known to be valid, and skips blanks in one step.

use crate::eval_context::{CONVERTERS, resolve_function};
use crate::exprs::{LetValue, ParameterizedNamedRuleClause};
use crate::{EvalContext, QueryResult, Result, Status, parser::Span};
use nom::Slice;
use std::cell::{Cell, RefCell};
use std::{collections::HashMap, rc::Rc};

/// The values of a call's one or two arguments.
pub type Arguments = [Vec<QueryResult>; 2];

thread_local! {
    static SPELLINGS: RefCell<HashMap<String, Rc<[String]>>> = RefCell::default();
    /// Says which patterns need no check.
    pub static IS_VALID_PATTERN: Cell<fn(&str) -> bool> = Cell::new(|_| false);
}

/// Stands in for `format!` where nobody reads the text.
#[macro_export]
macro_rules! unsaid {
    ($($all:tt)*) => {
        String::new()
    };
}

/// Stands in for `format!` where only the start of the text is read.
#[macro_export]
macro_rules! first_words {
    ($text:literal $($rest:tt)*) => {
        String::from($text)
    };
}

pub(crate) fn call_host<'v, 'l: 'v>(
    call: &'v ParameterizedNamedRuleClause<'l>,
    scope: &mut dyn EvalContext<'v, 'l>,
) -> Option<Result<Status>> {
    let name = &call.named_rule.dependent_rule;
    name.starts_with('@').then(|| {
        let mut arguments = Arguments::default();
        for (values, argument) in arguments.iter_mut().zip(&call.parameters) {
            *values = match argument {
                LetValue::Value(literal) => vec![QueryResult::Literal(Rc::new(literal.clone()))],
                LetValue::AccessClause(access) => scope.query(&access.query)?,
                LetValue::FunctionCall(function) => resolve_function(&function.name, &function.parameters, scope)?,
            };
        }
        scope.host_call(name, arguments)
    })
}

/// The spellings under which Guard looks for a key that is missing, in the order in which it tries them.
pub fn spellings(key: &str) -> Rc<[String]> {
    SPELLINGS.with_borrow_mut(|known| match known.get(key) {
        Some(spellings) => spellings.clone(),
        None => known.entry(key.into()).or_insert(CONVERTERS.iter().map(|(_, spell)| spell(key)).collect()).clone(),
    })
}

/// Passes over white space and comments.
pub(crate) fn after_blanks(input: Span) -> Span {
    let (text, mut at) = (input.fragment().as_bytes(), 0);
    loop {
        match text.get(at) {
            Some(b' ' | b'\t' | b'\r' | b'\n') => at += 1,
            Some(b'#') => at += text[at..].iter().take_while(|byte| **byte != b'\n').count(),
            _ => return input.slice(at..),
        }
    }
}

pub(crate) fn check_pattern(pattern: &str) -> fancy_regex::Result<()> {
    if IS_VALID_PATTERN.get()(pattern) { Ok(()) } else { fancy_regex::Regex::new(pattern).map(drop) }
}
