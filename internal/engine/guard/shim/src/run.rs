//! The outermost scope of an evaluation: the file's variables and rules, and the shim's own.

use crate::compare::{self, Comparison};
use crate::document::{self, Document, Mark};
use crate::irrelevant::Irrelevant;
use crate::rewrite::{self, Program};
use crate::steps::Steps;
use crate::trace::{Failure, Trace};
use crate::values::Values;
use cloudformation_guard_lang::eval_context::{ValueScope, resolve_function};
use cloudformation_guard_lang::path_value::{Path, PathAwareValue as Guard};
use cloudformation_guard_lang::{ClauseCheck, EvalContext, NamedStatus, QueryResult, RecordTracer, RecordType, Result, Status};
use cloudformation_guard_lang::{embed::Arguments, errors::Error, eval, exprs::*};
use serde::Serialize;
use serde_json::Value;
use std::{collections::HashMap, ops::Range, rc::Rc};

/// The answer to the host (see failure.go).
#[derive(Serialize)]
pub struct Outcome {
    status: Status,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failures: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    irrelevant: Vec<Range<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checks: Option<Vec<Value>>,
}

pub fn rule(program: &Program, rule: usize, document: Document, now: i64, steps: Option<Steps>) -> Result<Outcome> {
    let now = QueryResult::Resolved(Rc::new(Guard::Int((Path::root(), now))));
    let mut scope = Scope {
        program,
        root: Rc::new(document.root),
        referred: document.referred,
        is_typed: document.is_typed,
        binding: 1,
        variables: HashMap::from([(rewrite::NOW, vec![now])]),
        statuses: HashMap::new(),
        trace: Trace::default(),
        irrelevant: Irrelevant::default(),
        condition: Status::SKIP,
        steps,
    };
    crate::host::begin();
    let status = eval::eval_rule(&program.file.guard_rules[rule], &mut scope)?;
    let failures = scope.trace.failures.iter().map(|failure| failure.report(&program.checks)).collect();
    let checks = scope.steps.map(|steps| steps.deciding(&scope.trace.failures));
    Ok(Outcome { status, failures, irrelevant: scope.irrelevant.found, checks })
}

struct Scope<'v> {
    program: &'v Program,
    root: Rc<Guard>,
    referred: HashMap<usize, Guard>,
    is_typed: bool,
    /// Goes up whenever `this` may become another value.
    binding: u32,
    variables: HashMap<&'v str, Vec<QueryResult>>,
    statuses: HashMap<&'v str, Status>,
    trace: Trace,
    irrelevant: Irrelevant,
    /// The status of the last `when` condition.
    condition: Status,
    steps: Option<Steps>,
}

impl<'v> Scope<'v> {
    fn decide(&mut self, index: usize, [left, mut right]: Arguments) -> Result<Status> {
        let check = &self.program.checks[index];
        right.extend(check.literal.clone().map(QueryResult::Literal));
        let is_bound = check.is_this && left.iter().all(|this| document::mark(compare::reached(this)) == Mark::Item);
        let values =
            Values { referred: &self.referred, is_typed: self.is_typed, binding: if is_bound { self.binding } else { 0 } };
        let mut comparison = Comparison { check, values, passed: false, failed: vec![] };
        let status = comparison.decide(&left, &right)?;
        if let Some(steps) = &mut self.steps {
            steps.add(index, check, status, left.iter().chain(&right));
        }
        if status != Status::FAIL {
            return Ok(status);
        }
        let shown = right.iter().filter(|_| check.message.is_none());
        let shown: Rc<[Guard]> = shown.filter_map(compare::found).map(|value| values.resolved(value).clone()).collect();
        let failure =
            |value| Failure { value, check: Some((index, shown.clone())), message: check.message.clone(), ..Default::default() };
        let mut failed = comparison.failed;
        if !check.match_all {
            failed.dedup_by_key(|value| document::resource(compare::reached(value)));
        }
        if failed.is_empty() {
            self.trace.add(failure(None));
        }
        failed.into_iter().for_each(|value| self.trace.add(failure(Some(value))));
        Ok(status)
    }

    fn used(&self, name: &str, place: usize, value: &QueryResult) {
        Values { referred: &self.referred, is_typed: self.is_typed, binding: 0 }.used(name, place, value);
    }

    fn evaluate(&mut self, value: &'v LetValue<'static>, uses: &'v [rewrite::Use]) -> Result<Vec<QueryResult>> {
        for (name, argument) in uses {
            let results = self.query(argument)?;
            results.iter().enumerate().for_each(|(place, value)| self.used(name, place, value));
        }
        match value {
            LetValue::Value(literal) => Ok(vec![QueryResult::Literal(Rc::new(literal.clone()))]),
            LetValue::AccessClause(query) => {
                let mut values = self.query(&query.query)?;
                values.retain(|value| query.match_all || value.resolved().is_some());
                Ok(values)
            }
            LetValue::FunctionCall(function) => resolve_function(&function.name, &function.parameters, self),
        }
    }

    fn named_rule(&mut self, name: &'v str) -> Result<Status> {
        let mut status = Err(Error::IllegalArguments(format!("there is no rule named {name}")));
        for rule in self.program.file.guard_rules.iter().filter(|rule| rule.rule_name == name) {
            if matches!(status, Err(_) | Ok(Status::SKIP)) {
                status = Ok(eval::eval_rule(rule, self)?);
            }
        }
        status
    }
}

pub fn status(holds: bool) -> Status {
    if holds { Status::PASS } else { Status::FAIL }
}

impl<'v> RecordTracer<'v> for Scope<'v> {
    fn start_record(&mut self, _: &str) -> Result<()> {
        self.irrelevant.start();
        self.trace.start()
    }

    fn host_call(&mut self, name: &str, arguments: Arguments) -> Result<Status> {
        if let Ok(index) = name[1..].parse() {
            self.start_record(name)?;
            let status = self.decide(index, arguments)?;
            self.end_record(name, RecordType::RuleCheck(NamedStatus { name: rewrite::CHECK, status, message: None }))?;
            return Ok(status);
        }
        self.binding += u32::from(matches!(name, rewrite::BLOCK_VALUE | rewrite::FILTERED));
        for (place, value) in arguments[0].iter().enumerate() {
            self.used(name, place, value);
            if name == rewrite::BLOCK_VALUE {
                self.trace.enter(value);
            }
        }
        Ok(Status::SKIP)
    }

    fn end_record(&mut self, _: &str, record: RecordType<'v>) -> Result<()> {
        match &record {
            RecordType::WhenCondition(status) => self.condition = *status,
            RecordType::ClauseValueCheck(ClauseCheck::MissingBlockValue(missing)) => {
                self.used(rewrite::BLOCK_VALUE, 0, &missing.from)
            }
            RecordType::BlockGuardCheck(_) | RecordType::TypeCheck(_) => self.binding += 1,
            RecordType::RuleCheck(rule) if rule.name.starts_with(rewrite::FILTER) => self.binding += 1,
            _ => {}
        }
        self.irrelevant.end(&record);
        self.trace.end(record);
        Ok(())
    }
}

impl<'v> EvalContext<'v, 'static> for Scope<'v> {
    fn query(&mut self, query: &'v [QueryPart<'static>]) -> Result<Vec<QueryResult>> {
        ValueScope { root: self.root(), parent: self }.query(query)
    }

    fn find_parameterized_rule(&mut self, name: &str) -> Result<&'v ParameterizedRule<'static>> {
        let called = self.program.file.parameterized_rules.iter().rfind(|called| called.rule.rule_name == name);
        called.ok_or_else(|| Error::IllegalArguments(format!("there is no rule named {name} that takes arguments")))
    }

    fn root(&mut self) -> Rc<Guard> {
        self.root.clone()
    }

    fn rule_status(&mut self, name: &'v str) -> Result<Status> {
        match name {
            rewrite::CONDITION_FAILED => Ok(status(self.condition != Status::PASS)),
            _ if self.statuses.contains_key(name) => Ok(self.statuses[name]),
            _ => self.named_rule(name).inspect(|status| self.statuses.extend([(name, *status)])),
        }
    }

    fn resolve_variable(&mut self, name: &'v str) -> Result<Vec<QueryResult>> {
        let assignments = &self.program.file.assignments;
        if !self.variables.contains_key(name) {
            if let Some(index) = assignments.iter().rposition(|assignment| assignment.var == name) {
                let values = self.evaluate(&assignments[index].value, &self.program.uses[index])?;
                self.variables.insert(name, values);
            } else if let Some(assignment) = assignments.iter().find(|assignment| captures(&assignment.value, name)) {
                // A captured key exists only once the query that captures it has run.
                self.variables.insert(name, vec![]);
                self.resolve_variable(&assignment.var)?;
            }
        }
        self.variables.get(name).cloned().ok_or_else(|| Error::IllegalArguments(format!("there is no variable named {name}")))
    }

    fn add_variable_capture_key(&mut self, name: &'v str, key: Rc<Guard>) -> Result<()> {
        self.variables.entry(name).or_default().push(QueryResult::Resolved(key));
        Ok(())
    }
}

fn captures(value: &LetValue, name: &str) -> bool {
    let LetValue::AccessClause(query) = value else { return false };
    query.query.iter().any(|part| matches!(part, QueryPart::Filter(Some(n), _) | QueryPart::AllValues(Some(n)) | QueryPart::AllIndices(Some(n)) if n == name))
}
