//! Keeps the checks of an evaluation with the values that they saw, for a person who asks why (see trace.go).

use crate::{compare, document, rewrite::Check, trace::Failure, unknowns};
use cloudformation_guard_lang::{QueryResult, Status};
use serde_json::{Value, json};
use std::collections::HashMap;

/// How many values are kept for one check with one status.
const MOST_VALUES: usize = 8;

#[derive(Default)]
pub struct Steps {
    /// Each has its check's index, and is in the order in which the checks ended.
    steps: Vec<(usize, Status, Value)>,
    kept: HashMap<(usize, u8), usize>,
}

impl Steps {
    pub fn add<'a>(&mut self, index: usize, check: &Check, status: Status, results: impl Iterator<Item = &'a QueryResult>) {
        let kept = self.kept.entry((index, status as u8)).or_default();
        if *kept < MOST_VALUES {
            let read = results.filter(|result| !matches!(result, QueryResult::Literal(_)));
            let values: Vec<_> = read.take(MOST_VALUES).map(seen).collect();
            *kept += values.len().max(1);
            self.steps.push((index, status, json!({"line": check.line, "status": status, "values": values})));
        }
    }

    /// Where checks have made the rule fail, only those are kept.
    pub fn deciding(self, failures: &[Failure]) -> Vec<Value> {
        let failed: Vec<_> = failures.iter().filter_map(|failure| Some(failure.check.as_ref()?.0)).collect();
        let decides = |index, status| failed.is_empty() || status == Status::FAIL && failed.contains(&index);
        self.steps.into_iter().filter(|step| decides(step.0, step.1)).map(|step| step.2).collect()
    }
}

fn seen(result: &QueryResult) -> Value {
    let reached = compare::reached(result);
    match result {
        QueryResult::UnResolved(missing) => json!({"value": document::number(reached), "missing": missing.remaining_query}),
        _ => json!({"value": document::number(reached), "scalar": reached.is_scalar().then(|| unknowns::operand(reached))}),
    }
}
