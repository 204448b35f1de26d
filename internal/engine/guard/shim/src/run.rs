//! The outermost scope of an evaluation: the file's variables and rules, and the shim's own.

use crate::compare::{self, Comparison};
use crate::document::{self, Document, Mark};
use crate::moot::Moot;
use crate::rewrite::{self, Program};
use crate::steps::Steps;
use crate::trace::{Failure, Trace};
use crate::values::Values;
use cloudformation_guard_lang::eval_context::{ValueScope, resolve_function};
use cloudformation_guard_lang::path_value::{Path, PathAwareValue as Guard};
use cloudformation_guard_lang::{ClauseCheck, EvalContext, QueryResult, RecordTracer, RecordType, Result, Status};
use cloudformation_guard_lang::{errors::Error, eval, exprs::*};
use serde_json::{Value, json};
use std::{collections::HashMap, mem::take, rc::Rc};

pub fn rule(program: &Program, rule: usize, document: Document, now: i64, steps: Option<Steps>) -> Result<Value> {
    let now = QueryResult::Resolved(Rc::new(Guard::Int((Path::root(), now))));
    let mut scope = Scope {
        program,
        root: Rc::new(document.root),
        referred: document.referred,
        has_opaque: document.has_opaque,
        is_typed: document.is_typed,
        binding: 1,
        variables: HashMap::from([(rewrite::NOW, vec![now])]),
        statuses: HashMap::new(),
        trace: Trace::default(),
        moot: Moot::default(),
        checks: vec![],
        left: vec![],
        right: vec![],
        verdict: (Status::SKIP, vec![]),
        condition: Status::SKIP,
        shown: 0,
        steps,
    };
    crate::host::begin();
    let status = eval::eval_rule(&program.file.guard_rules[rule], &mut scope)?;
    let failures: Value = scope.trace.failures.iter().map(|failure| failure.report(&program.checks)).collect();
    let checks = scope.steps.map(|steps| steps.deciding(&scope.trace.failures));
    Ok(json!({"status": status, "failures": failures, "moot": scope.moot.found, "checks": checks}))
}

struct Scope<'v> {
    program: &'v Program,
    root: Rc<Guard>,
    referred: HashMap<usize, Guard>,
    has_opaque: bool,
    is_typed: bool,
    /// Goes up whenever `this` may become another value.
    binding: u32,
    variables: HashMap<&'v str, Vec<QueryResult>>,
    statuses: HashMap<&'v str, Status>,
    trace: Trace,
    moot: Moot,
    /// The checks under way; one nests in another through a filter.
    checks: Vec<usize>,
    /// The operands and the verdict of the innermost check.
    left: Vec<QueryResult>,
    right: Vec<QueryResult>,
    verdict: (Status, Vec<Failure>),
    /// The status of the last `when` condition.
    condition: Status,
    /// How many of the values of a count have been shown.
    shown: usize,
    steps: Option<Steps>,
}

impl<'v> Scope<'v> {
    fn decide(&mut self) -> Result<Status> {
        let index = self.checks.pop().expect("a check is under way");
        let check = &self.program.checks[index];
        self.right.extend(check.literal.clone().map(QueryResult::Literal));
        let (left, right) = (take(&mut self.left), take(&mut self.right));
        let is_bound = check.is_this && left.iter().all(|this| document::mark(compare::reached(this)) == Mark::Item);
        let values =
            Values { referred: &self.referred, is_typed: self.is_typed, binding: if is_bound { self.binding } else { 0 } };
        let mut comparison = Comparison { check, values, passed: false, failed: vec![] };
        let status = comparison.decide(&left, &right)?;
        if let Some(steps) = &mut self.steps {
            steps.add(index, check, status, left.iter().chain(&right));
        }
        let shown = right.iter().filter(|_| status == Status::FAIL && check.message.is_none());
        let shown: Rc<[Guard]> = shown.filter_map(compare::found).map(|value| values.resolved(value).clone()).collect();
        let failure =
            |value| Failure { value, check: Some((index, shown.clone())), message: check.message.clone(), ..Default::default() };
        let mut failed = comparison.failed;
        if !check.match_all {
            failed.dedup_by_key(|value| document::resource(compare::reached(value)));
        }
        let failures = match status {
            Status::FAIL if failed.is_empty() => vec![failure(None)],
            Status::FAIL => failed.into_iter().map(Some).map(failure).collect(),
            _ => vec![],
        };
        self.verdict = (status, failures);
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
        self.moot.start();
        self.trace.start()
    }

    fn end_record(&mut self, context: &str, record: RecordType<'v>) -> Result<()> {
        let shown = match &record {
            RecordType::ClauseValueCheck(ClauseCheck::Unary(check)) => Some(check.value.from.clone()),
            RecordType::ClauseValueCheck(ClauseCheck::Success) => Some(QueryResult::Resolved(Rc::new(Guard::Null(Path::root())))),
            RecordType::WhenCondition(status) => {
                self.condition = *status;
                None
            }
            RecordType::ClauseValueCheck(ClauseCheck::MissingBlockValue(missing)) => {
                self.used(rewrite::BLOCK_VALUE, 0, &missing.from);
                None
            }
            RecordType::BlockGuardCheck(_) | RecordType::TypeCheck(_) => {
                self.binding += 1;
                None
            }
            RecordType::RuleCheck(rule) if rule.name.starts_with(rewrite::FILTER) => {
                self.binding += 1;
                None
            }
            _ => None,
        };
        match (shown, context.split_ascii_whitespace().next()) {
            (Some(value), Some(rewrite::LEFT)) => self.left.push(value),
            (Some(value), Some(rewrite::RIGHT)) => self.right.push(value),
            (Some(value), Some(rewrite::BLOCK_VALUE)) => {
                self.used(rewrite::BLOCK_VALUE, 0, &value);
                self.trace.enter(&value, rewrite::RECORDS_PER_SHOW);
            }
            (Some(value), Some(rewrite::COUNTED)) => {
                self.used(rewrite::COUNTED, self.shown, &value);
                self.shown += 1;
            }
            (Some(value), Some(name @ (rewrite::ARGUMENT | rewrite::FILTERED | rewrite::KEPT))) => self.used(name, 0, &value),
            _ => {}
        }
        self.moot.end(&record);
        self.trace.end(record);
        Ok(())
    }
}

impl<'v> EvalContext<'v, 'static> for Scope<'v> {
    fn query(&mut self, query: &'v [QueryPart<'static>]) -> Result<Vec<QueryResult>> {
        ValueScope { root: self.root(), parent: self }.query(query)
    }

    fn find_parameterized_rule(&mut self, name: &str) -> Result<&'v ParameterizedRule<'static>> {
        let program = self.program;
        if let Some(index) = name.strip_prefix('#').and_then(|index| index.parse::<usize>().ok()) {
            self.checks.push(index);
            let check = &program.checks[index];
            return Ok(if check.comparator.0.is_unary() || check.literal.is_some() { &program.unary } else { &program.binary });
        }
        match name {
            rewrite::COUNTED => self.shown = 0,
            rewrite::BLOCK_VALUE | rewrite::FILTERED => self.binding += 1,
            _ => {}
        }
        if name == rewrite::FILTERED && !self.has_opaque {
            return Ok(&program.idle);
        }
        let called = program.file.parameterized_rules.iter().rfind(|called| called.rule.rule_name == name);
        called.ok_or_else(|| Error::IllegalArguments(format!("there is no rule named {name} that takes arguments")))
    }

    fn root(&mut self) -> Rc<Guard> {
        self.root.clone()
    }

    fn rule_status(&mut self, name: &'v str) -> Result<Status> {
        match name {
            rewrite::APPLIES => Ok(status(self.decide()? != Status::SKIP)),
            rewrite::HOLDS => {
                take(&mut self.verdict.1).into_iter().for_each(|failure| self.trace.add(failure));
                Ok(self.verdict.0)
            }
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
