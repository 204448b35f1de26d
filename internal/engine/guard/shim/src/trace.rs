//! Reduces Guard's record of an evaluation to the failures that explain its status.

use crate::document;
use cloudformation_guard_lang::{
    ClauseCheck, QueryResult, RecordType, Result, Status, errors::Error, path_value::PathAwareValue,
};
use serde_json::Value;
use std::rc::Rc;

/// Far more than rules need, and far less than the stack holds.
const MAX_DEPTH: usize = 600;

#[derive(Default)]
pub struct Failure {
    pub value: Option<QueryResult>,
    /// The check that failed, and what it compared the value with.
    pub check: Option<(usize, Rc<[PathAwareValue]>)>,
    /// A named rule whose status was the cause.
    pub rule: Option<String>,
    pub message: Option<String>,
    pub resource: usize,
}

#[derive(Default)]
pub struct Trace {
    pub failures: Vec<Failure>,
    /// For each open record, the number of failures when it began.
    open: Vec<usize>,
    /// The resource of the outermost block that is inside one, and the depth of that block.
    subject: Option<(usize, usize)>,
}

impl Trace {
    pub fn start(&mut self) -> Result<()> {
        if self.open.len() > MAX_DEPTH {
            return Err(Error::IllegalArguments("its rules call each other without end".into()));
        }
        self.open.push(self.failures.len());
        Ok(())
    }

    /// Notes the value for which the innermost block is about to run.
    pub fn enter(&mut self, value: &QueryResult) {
        let depth = self.open.len();
        if self.subject.is_none_or(|(_, outer)| outer >= depth) {
            self.subject =
                value.resolved().map(|value| (document::resource(&value), depth)).filter(|(resource, _)| *resource > 0);
        }
    }

    pub fn add(&mut self, failure: Failure) {
        self.failures.push(Failure { resource: self.subject.map_or(0, |(resource, _)| resource), ..failure });
    }

    pub fn end(&mut self, record: RecordType) {
        let start = self.open.pop().unwrap_or_default();
        let kept = match record {
            RecordType::ClauseValueCheck(ClauseCheck::MissingBlockValue(missing)) => {
                // The block has moved on from its last value to this missing one.
                self.enter(&missing.from);
                return self.add(Failure { value: Some(missing.from), ..Default::default() });
            }
            RecordType::ClauseValueCheck(ClauseCheck::DependentRule(named))
                if self.failures.len() == start || !named.rule.starts_with('#') =>
            {
                self.failures.truncate(start);
                let rule = Some(named.rule.to_string()).filter(|rule| !rule.starts_with('#'));
                return self.add(Failure { rule, message: named.custom_message, ..Default::default() });
            }
            RecordType::ClauseValueCheck(_) => return,
            RecordType::RuleCheck(rule) if rule.status == Status::FAIL && !rule.name.starts_with(crate::rewrite::FILTER) => {
                if rule.message.is_some() {
                    self.failures[start..].iter_mut().for_each(|failure| failure.message.clone_from(&rule.message));
                }
                return;
            }
            RecordType::Disjunction(block) if block.status == Status::FAIL => self.first_for_each_resource(start),
            RecordType::BlockGuardCheck(block) if block.status == Status::FAIL && block.at_least_one_matches => {
                self.first_for_each_resource(start)
            }
            RecordType::BlockGuardCheck(block) | RecordType::WhenCheck(block) if block.status == Status::FAIL => usize::MAX,
            RecordType::TypeCheck(typed) if typed.block.status == Status::FAIL => usize::MAX,
            RecordType::TypeBlock(Status::FAIL) => usize::MAX,
            _ => start,
        };
        self.failures.truncate(kept);
        if self.subject.is_some_and(|(_, depth)| depth > self.open.len()) {
            self.subject = None;
        }
    }

    /// When any one of several ways would do, one failure says enough about a resource.
    fn first_for_each_resource(&mut self, start: usize) -> usize {
        let mut seen = std::collections::HashMap::new();
        for failure in self.failures.split_off(start) {
            let first = *seen.entry(failure.resource()).or_insert(self.failures.len());
            match self.failures.get_mut(first) {
                Some(kept) => kept.message = kept.message.take().or(failure.message),
                None => self.failures.push(failure),
            }
        }
        self.failures.len()
    }
}

impl Failure {
    fn resource(&self) -> usize {
        match (self.resource, &self.value) {
            (0, Some(value)) => document::resource(crate::compare::reached(value)),
            (resource, _) => resource,
        }
    }

    pub fn report(&self, checks: &[crate::rewrite::Check]) -> Value {
        let mut report = serde_json::json!({"resource": self.resource(), "subject": self.resource, "message": self.message, "rule": self.rule});
        if let Some(value) = &self.value {
            report["value"] = document::number(crate::compare::reached(value)).into();
        }
        if let Some(QueryResult::Resolved(value)) = &self.value
            && value.is_scalar()
        {
            report["left"] = crate::unknowns::operand(value);
        }
        if let Some(QueryResult::UnResolved(missing)) = &self.value {
            report["missing"] = missing.remaining_query.clone().into();
        }
        if let Some((check, right)) = &self.check {
            let check = &checks[*check];
            report["operator"] = serde_json::json!(check.comparator.0);
            report["negated"] = (check.comparator.1 != check.negated).into();
            report["selection"] = check.is_selection.into();
            if self.message.is_none() {
                report["right"] = right.iter().map(crate::unknowns::operand).collect();
            }
        }
        report
    }
}
