//! Decides one check. Guard compares the plain values; the host answers for deploy-time ones.

use crate::document::{self, Mark};
use crate::{host, patterns, rewrite::Check, rewrite::variable};
use cloudformation_guard_lang::path_value::PathAwareValue as Guard;
use cloudformation_guard_lang::values::{CmpOperator, RangeType};
use cloudformation_guard_lang::{
    ClauseCheck, EvalContext, QueryResult, RecordTracer, RecordType, Result, Status, eval, exprs::*,
};
use serde_json::{Value, json};
use std::{collections::HashMap, rc::Rc};

pub struct Comparison<'a> {
    pub check: &'a Check,
    pub referred: &'a HashMap<usize, Guard>,
    pub right: Vec<QueryResult>,
    pub failed: Vec<QueryResult>,
}

impl Comparison<'_> {
    pub fn decide(&mut self, mut left: Vec<QueryResult>) -> Result<Status> {
        let (operator, _) = self.check.comparator;
        if operator == CmpOperator::Empty && self.check.is_selection {
            return self.by_guard(left, self.check.match_all);
        }
        let spells_reference = |value: &Guard| matches!(value, Guard::Map((_, map)) if map.values.keys().any(|key| key == "Ref" || key == "Fn::GetAtt"));
        if operator != CmpOperator::IsMap && !self.check.literal.as_deref().is_some_and(spells_reference) {
            // Guard cannot compare a whole number with a fraction, and a filter takes that for false.
            let widen = !operator.is_unary() && left.iter().chain(&self.right).filter_map(found).any(has_float);
            for value in left.iter_mut().chain(&mut self.right) {
                if let QueryResult::Resolved(inner) | QueryResult::Literal(inner) = value
                    && (widen || matches!(document::mark(inner), Mark::Reference | Mark::Holder) && !self.referred.is_empty())
                {
                    comparable(Rc::make_mut(inner), self.referred, widen);
                }
            }
        }
        // Guard skips a comparison with an empty selection, which lets `x in %none` through.
        if !operator.is_unary() && self.right.is_empty() && !left.is_empty() {
            self.failed = left;
            return Ok(if self.is_negative() { Status::PASS } else { Status::FAIL });
        }
        self.each(left, self.check.match_all)
    }

    fn is_negative(&self) -> bool {
        self.check.comparator.1 != self.check.negated
    }

    fn has_literal(&self) -> bool {
        matches!(self.right[..], [QueryResult::Literal(_)])
    }

    fn each(&mut self, left: Vec<QueryResult>, match_all: bool) -> Result<Status> {
        let (operator, _) = self.check.comparator;
        let is_open = |value: &Guard| document::mark(value) == Mark::Unknown || !operator.is_unary() && has_unknown(value);
        let right_is_open = self.right.iter().filter_map(found).any(is_open);
        // Guard compares two selections as wholes, whatever `some` says.
        let compares_selections = matches!(operator, CmpOperator::Eq | CmpOperator::In)
            && self.right.iter().any(|right| matches!(right, QueryResult::Resolved(_)));
        let match_all = match_all || compares_selections && (right_is_open || left.iter().filter_map(found).any(is_open));
        let compares_lists = operator == CmpOperator::Eq && self.right.iter().filter_map(found).any(Guard::is_list)
            || compares_selections && self.is_negative();
        let number = self.check.number;
        let ask_inside = |value: &QueryResult| {
            let is_inside = found(value).is_none() && document::mark(reached(value)) == Mark::Unknown;
            is_inside.then(|| host::ask(&json!({"operator": operator, "left": operand(reached(value)), "inside": number})))?
        };
        let right_inside = self.right.iter().find_map(ask_inside);
        let (mut plain, mut passes, mut fails) = (vec![], false, false);
        for value in left {
            let holds = match found(&value) {
                Some(_) if right_inside.is_some() => right_inside,
                Some(list @ Guard::List((_, items)))
                    if document::mark(list) != Mark::Unknown
                        && (is_open(list) && !compares_lists || patterns::decides_items(&value, operator, &self.right)) =>
                {
                    let items = items.iter().map(|item| QueryResult::Resolved(Rc::new(item.clone()))).collect();
                    let all_items = match_all || operator == CmpOperator::In;
                    let holds = self.each(items, all_items)? == Status::PASS;
                    (passes, fails) = (passes || holds, fails || !holds);
                    continue;
                }
                Some(found) if right_is_open || is_open(found) => host::ask(&json!({
                    "operator": operator, "all": match_all, "left": operand(found), "right": operands(&self.right),
                    "negative": self.is_negative(), "literal": self.has_literal(),
                })),
                Some(Guard::String((_, text))) => patterns::decide(text, operator, &self.right),
                None => ask_inside(&value),
                _ => None,
            };
            // Guard drops the `not` of `not x == y`, which holds for a missing x.
            let holds =
                holds.or((self.check.negated && !operator.is_unary() && found(&value).is_none()).then(|| !self.is_negative()));
            match holds.map(|holds| holds != self.is_negative()) {
                None => plain.push(value),
                Some(true) => passes = true,
                Some(false) => {
                    fails = true;
                    self.failed.push(value);
                }
            }
        }
        let status = self.by_guard(plain, match_all)?;
        Ok(match (passes || status == Status::PASS, fails || status == Status::FAIL) {
            (false, false) => Status::SKIP,
            (true, true) if !match_all => Status::PASS,
            (_, true) => Status::FAIL,
            (true, false) => Status::PASS,
        })
    }

    fn by_guard(&mut self, left: Vec<QueryResult>, match_all: bool) -> Result<Status> {
        let operator = self.check.comparator.0;
        let access_clause = AccessClause {
            query: AccessQuery { match_all, ..variable(if self.check.is_selection { "%left" } else { "left" }) },
            comparator: (operator, self.is_negative()),
            compare_with: (!operator.is_unary()).then(|| LetValue::AccessClause(AccessQuery { query: vec![], match_all })),
            ..Default::default()
        };
        let clause = GuardAccessClause { access_clause, negation: false };
        eval::eval_guard_access_clause(&clause, &mut Operands { left, right: &self.right, failed: &mut self.failed })
    }
}

fn found(value: &QueryResult) -> Option<&Guard> {
    (!matches!(value, QueryResult::UnResolved(_))).then(|| reached(value))
}

/// The value that a query found, or the last one that it reached.
pub fn reached(value: &QueryResult) -> &Guard {
    match value {
        QueryResult::Resolved(value) | QueryResult::Literal(value) => value,
        QueryResult::UnResolved(missing) => &missing.traversed_to,
    }
}

fn has_float(value: &Guard) -> bool {
    match value {
        Guard::List((_, items)) => items.iter().any(has_float),
        other => matches!(other, Guard::Float(_) | Guard::RangeFloat(_)),
    }
}

fn has_unknown(value: &Guard) -> bool {
    match (document::mark(value), value) {
        (Mark::Holder, Guard::List((_, items))) => items.iter().any(has_unknown),
        (Mark::Holder, Guard::Map((_, map))) => map.values.values().any(has_unknown),
        (mark, _) => mark == Mark::Unknown,
    }
}

/// Replaces references with their values and, if asked, whole numbers with floats.
fn comparable(value: &mut Guard, referred: &HashMap<usize, Guard>, widen: bool) {
    if document::mark(value) == Mark::Reference && value.is_map() {
        *value = referred[&document::number(value)].clone();
    }
    match value {
        Guard::List((_, items)) => items.iter_mut().for_each(|item| comparable(item, referred, widen)),
        Guard::Map((_, map)) => map.values.values_mut().for_each(|item| comparable(item, referred, widen)),
        Guard::Int((path, number)) if widen => *value = Guard::Float((path.clone(), *number as f64)),
        Guard::RangeInt((path, range)) if widen => {
            let range = RangeType { lower: range.lower as f64, upper: range.upper as f64, inclusive: range.inclusive };
            *value = Guard::RangeFloat((path.clone(), range));
        }
        _ => {}
    }
}

pub fn operands(values: &[QueryResult]) -> Value {
    values.iter().filter_map(found).map(operand).collect()
}

/// Spells a value for the host (see operand.go).
pub fn operand(value: &Guard) -> Value {
    let is_unknown = document::mark(value) == Mark::Unknown;
    match value {
        // A count bears the mark of the first value counted.
        Guard::Int((_, count)) if is_unknown => json!({"unknown": document::number(value), "number": count}),
        Guard::Float((_, count)) if is_unknown => json!({"unknown": document::number(value), "number": count}),
        _ if is_unknown => json!({"unknown": document::number(value)}),
        Guard::String((_, text)) => json!({"string": text}),
        Guard::Char((_, character)) => json!({"string": character}),
        Guard::Regex((_, pattern)) => json!({"regex": pattern}),
        Guard::Bool((_, value)) => json!({"bool": value}),
        Guard::Int((_, number)) => json!({"number": number}),
        Guard::Float((_, number)) => json!({"number": number}),
        Guard::List((_, items)) => json!({"list": items.iter().map(operand).collect::<Value>()}),
        Guard::Map((_, map)) => {
            json!({"map": map.values.iter().map(|(key, item)| (key.clone(), operand(item))).collect::<Value>()})
        }
        Guard::RangeInt((_, range)) => json!({"range": range}),
        Guard::RangeFloat((_, range)) => json!({"range": range}),
        Guard::RangeChar((_, range)) => json!({"range": range}),
        Guard::Null(_) => json!({}),
    }
}

/// A scope that holds nothing but the two sides of one check.
struct Operands<'a> {
    left: Vec<QueryResult>,
    right: &'a [QueryResult],
    failed: &'a mut Vec<QueryResult>,
}

impl<'v> RecordTracer<'v> for Operands<'_> {
    fn start_record(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn end_record(&mut self, _: &str, record: RecordType<'v>) -> Result<()> {
        match record {
            RecordType::ClauseValueCheck(ClauseCheck::Comparison(check)) => self.failed.push(check.from),
            RecordType::ClauseValueCheck(ClauseCheck::InComparison(check)) => self.failed.push(check.from),
            RecordType::ClauseValueCheck(ClauseCheck::Unary(check)) => self.failed.push(check.value.from),
            _ => {}
        }
        Ok(())
    }
}

impl<'v> EvalContext<'v, 'static> for Operands<'_> {
    fn query(&mut self, query: &'v [QueryPart<'static>]) -> Result<Vec<QueryResult>> {
        Ok(if query.is_empty() { self.right.to_vec() } else { std::mem::take(&mut self.left) })
    }

    fn find_parameterized_rule(&mut self, _: &str) -> Result<&'v ParameterizedRule<'static>> {
        unreachable!()
    }

    fn root(&mut self) -> Rc<Guard> {
        unreachable!()
    }

    fn rule_status(&mut self, _: &'v str) -> Result<Status> {
        unreachable!()
    }

    fn resolve_variable(&mut self, _: &'v str) -> Result<Vec<QueryResult>> {
        unreachable!()
    }

    fn add_variable_capture_key(&mut self, _: &'v str, _: Rc<Guard>) -> Result<()> {
        unreachable!()
    }
}
