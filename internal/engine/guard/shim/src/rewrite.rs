//! Rewrites a parsed file so that the shim sees the values of each check before Guard compares them.
//!
//! Guard has no callback for that, but it reports the value of every failed check, and it asks its
//! outermost scope for rules by name. So a check becomes a call to a rule that shows its arguments
//! with `is_null`, which nearly always fails, and then takes its status from two named rules.
//! Names that start with `#` cannot be written in a rules file.

use cloudformation_guard_lang::eval_context::FunctionName;
use cloudformation_guard_lang::{exprs::*, path_value::PathAwareValue, values::CmpOperator};
use std::rc::Rc;

pub const LEFT: &str = "%#left";
pub const RIGHT: &str = "%#right";
pub const BLOCK_VALUE: &str = "%#block";
pub const ARGUMENT: &str = "%#argument";
pub const COUNTED: &str = "%#counted";
pub const CHECK: &str = "#check";
pub const FILTER: &str = "#filter";
pub const APPLIES: &str = "#applies";
pub const HOLDS: &str = "#holds";
pub const CONDITION_FAILED: &str = "#condition_failed";
pub const NOW: &str = "#now";
/// The records open when a value is shown: the rule, its `when`, the condition, the check and the value.
pub const RECORDS_PER_SHOW: usize = 5;

/// A check that was replaced by a call.
pub struct Check {
    pub comparator: (CmpOperator, bool),
    pub negated: bool,
    pub match_all: bool,
    /// Set when `empty` would ask about the selection and not about each value in it.
    pub is_selection: bool,
    pub literal: Option<Rc<PathAwareValue>>,
    /// Counts from 1, and tells one check's questions from another's.
    pub number: usize,
    pub message: Option<String>,
}

pub struct Program {
    pub file: RulesFile<'static>,
    /// The check that a call to `#N` stands for is `checks[N]`.
    pub checks: Vec<Check>,
    /// The rules behind such calls, with one argument and with two.
    pub unary: ParameterizedRule<'static>,
    pub binary: ParameterizedRule<'static>,
}

type Call = ParameterizedNamedRuleClause<'static>;
type Clause = GuardClause<'static>;

impl Program {
    pub fn new(mut file: RulesFile<'static>) -> Self {
        let mut rewriter = Rewriter::default();
        for assignment in &mut file.assignments {
            rewriter.value(&mut assignment.value);
        }
        let called = file.parameterized_rules.iter_mut().map(|called| &mut called.rule);
        for rule in file.guard_rules.iter_mut().chain(called) {
            rewriter.rule(rule);
        }
        file.parameterized_rules.extend(rewriter.added);
        file.parameterized_rules.extend([BLOCK_VALUE, ARGUMENT, COUNTED].map(|name| define(name, &[name], vec![show(&[name])])));
        let check =
            |names: &[&str]| define(CHECK, names, vec![show(names), when(WhenGuardClause::NamedRule(named(APPLIES)), HOLDS)]);
        Program { file, checks: rewriter.checks, unary: check(&[LEFT]), binary: check(&[LEFT, RIGHT]) }
    }
}

/// A query whose values would be used out of the sight of any check, as an `ARGUMENT` or key, or `COUNTED`.
type Use<'a> = (&'static str, &'a [QueryPart<'static>]);

pub fn arguments<'a>(value: &'a LetValue<'static>) -> Vec<Use<'a>> {
    let of = |argument: &'a LetValue<'static>, name: &FunctionName| match argument {
        LetValue::AccessClause(query) if *name != FunctionName::Count => vec![(ARGUMENT, query.query.as_slice())],
        LetValue::AccessClause(query)
            if query.query.iter().any(|part| part.is_variable() || !matches!(part, QueryPart::Key(_))) =>
        {
            [keys(query), vec![(COUNTED, query.query.as_slice())]].concat()
        }
        nested => arguments(nested),
    };
    match value {
        LetValue::FunctionCall(call) => call.parameters.iter().flat_map(|argument| of(argument, &call.name)).collect(),
        LetValue::AccessClause(query) => keys(query),
        LetValue::Value(_) => vec![],
    }
}

fn keys<'a>(query: &'a AccessQuery<'static>) -> Vec<Use<'a>> {
    let of = |part: &'a QueryPart<'static>| match part {
        QueryPart::MapKeyFilter(_, MapKeyFilterClause { compare_with: LetValue::AccessClause(keys), .. }) => {
            keys.query.as_slice()
        }
        part => std::slice::from_ref(part),
    };
    query.query.iter().skip(1).map(of).filter(|parts| parts[0].is_variable()).map(|parts| (ARGUMENT, parts)).collect()
}

fn show_arguments(queries: Vec<Use>) -> Vec<Call> {
    let show =
        |(name, parts): Use| call(name, vec![LetValue::AccessClause(AccessQuery { query: parts.to_vec(), match_all: true })]);
    queries.into_iter().map(show).collect()
}

#[derive(Default)]
struct Rewriter {
    checks: Vec<Check>,
    added: Vec<ParameterizedRule<'static>>,
}

impl Rewriter {
    fn rule(&mut self, rule: &mut Rule<'static>) {
        rule.conditions.iter_mut().for_each(|conditions| self.conditions(conditions));
        self.lines(
            &mut rule.block,
            |call| RuleClause::Clause(Clause::ParameterizedNamedRule(call)),
            |this, clause| match clause {
                RuleClause::Clause(clause) => this.clause(clause),
                RuleClause::WhenBlock(conditions, block) => this.when_block(conditions, block),
                RuleClause::TypeBlock(typed) => {
                    typed.conditions.iter_mut().for_each(|conditions| this.conditions(conditions));
                    this.value_block(&mut typed.block)
                }
            },
        );
    }

    fn lines<T>(&mut self, block: &mut Block<'static, T>, wrap: fn(Call) -> T, visit: fn(&mut Self, &mut T) -> Vec<Call>) {
        self.conjunctions(&mut block.conjunctions, wrap, visit);
        let shown: Vec<_> = block.assignments.iter_mut().flat_map(|assignment| self.value(&mut assignment.value)).collect();
        block.conjunctions.splice(..0, shown.into_iter().map(|call| vec![wrap(call)]));
    }

    /// `visit` rewrites a clause and returns calls to make before it. They skip, so they change no status.
    fn conjunctions<T>(&mut self, lines: &mut Conjunctions<T>, wrap: fn(Call) -> T, visit: fn(&mut Self, &mut T) -> Vec<Call>) {
        for line in lines {
            for mut clause in std::mem::take(line) {
                line.extend(visit(self, &mut clause).into_iter().map(wrap));
                line.push(clause);
            }
        }
    }

    fn conditions(&mut self, conditions: &mut WhenConditions<'static>) {
        self.conjunctions(conditions, WhenGuardClause::ParameterizedNamedRule, |this, clause| match clause {
            WhenGuardClause::Clause(check) => {
                *clause = WhenGuardClause::ParameterizedNamedRule(this.check(check));
                let WhenGuardClause::ParameterizedNamedRule(call) = clause else { unreachable!() };
                this.call(call)
            }
            WhenGuardClause::ParameterizedNamedRule(call) => this.call(call),
            WhenGuardClause::NamedRule(_) => vec![],
        });
    }

    fn clause(&mut self, clause: &mut Clause) -> Vec<Call> {
        match clause {
            Clause::Clause(check) => {
                *clause = Clause::ParameterizedNamedRule(self.check(check));
                self.clause(clause)
            }
            Clause::ParameterizedNamedRule(call) => self.call(call),
            Clause::WhenBlock(conditions, block) => self.when_block(conditions, block),
            Clause::BlockClause(block) => {
                self.query(&mut block.query);
                self.value_block(&mut block.block);
                show_arguments(keys(&block.query))
            }
            Clause::NamedRule(_) => vec![],
        }
    }

    fn when_block(&mut self, conditions: &mut WhenConditions<'static>, block: &mut Block<'static, Clause>) -> Vec<Call> {
        self.conditions(conditions);
        self.lines(block, Clause::ParameterizedNamedRule, Self::clause);
        vec![]
    }

    /// A block that runs once for each value shows that value, so failures can name its resource.
    fn value_block(&mut self, block: &mut Block<'static, Clause>) -> Vec<Call> {
        self.lines(block, Clause::ParameterizedNamedRule, Self::clause);
        let this = AccessQuery { query: vec![QueryPart::This], match_all: true };
        block.conjunctions.insert(0, vec![Clause::ParameterizedNamedRule(call(BLOCK_VALUE, vec![LetValue::AccessClause(this)]))]);
        vec![]
    }

    fn check(&mut self, check: &GuardAccessClause<'static>) -> Call {
        let clause = check.access_clause.clone();
        let is_selection = match clause.query.query.as_slice() {
            [.., QueryPart::Filter(..) | QueryPart::MapKeyFilter(..)] => true,
            parts => parts.len() == 1 && parts[0].is_variable(),
        };
        let match_all = clause.query.match_all;
        let mut call = call(&format!("#{}", self.checks.len()), vec![LetValue::AccessClause(clause.query)]);
        let mut literal = None;
        match clause.compare_with {
            Some(LetValue::Value(mut value)) => {
                crate::patterns::restore(&mut value);
                literal = Some(Rc::new(value));
            }
            other => call.parameters.extend(other),
        }
        self.checks.push(Check {
            comparator: clause.comparator,
            negated: check.negation,
            match_all,
            is_selection,
            literal,
            number: self.checks.len() + 1,
            message: clause.custom_message,
        });
        call
    }

    fn call(&mut self, original: &mut Call) -> Vec<Call> {
        // Guard parses `not rule(...)` and then ignores the `not`.
        if std::mem::take(&mut original.named_rule.negation) {
            let names: Vec<_> = (0..original.parameters.len()).map(|i| format!("%#{i}")).collect();
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            let forwarded = names.iter().map(|name| LetValue::AccessClause(variable(name))).collect();
            let condition = WhenGuardClause::ParameterizedNamedRule(call(&original.named_rule.dependent_rule, forwarded));
            let body = vec![Clause::WhenBlock(vec![vec![condition]], block(vec![])), Clause::NamedRule(named(CONDITION_FAILED))];
            original.named_rule.dependent_rule = format!("#not{}", self.added.len());
            self.added.push(define(&original.named_rule.dependent_rule, &names, body));
        }
        original.parameters.iter_mut().flat_map(|value| self.value(value)).collect()
    }

    fn value(&mut self, value: &mut LetValue<'static>) -> Vec<Call> {
        match value {
            LetValue::AccessClause(query) => self.query(query),
            LetValue::FunctionCall(function) if function.name == FunctionName::Now => {
                *value = LetValue::AccessClause(variable(&format!("%{NOW}")));
            }
            LetValue::FunctionCall(function) => function.parameters.iter_mut().for_each(|value| drop(self.value(value))),
            LetValue::Value(literal) => crate::patterns::restore(literal),
        }
        show_arguments(arguments(value))
    }

    /// Guard records a filter over scalars as if its clauses were the rule's own, so each becomes a rule.
    fn filter(&mut self, lines: &mut Conjunctions<Clause>) {
        self.conjunctions(lines, Clause::ParameterizedNamedRule, Self::clause);
        let name = format!("{FILTER}{}", self.added.len());
        let body = std::mem::replace(lines, vec![vec![Clause::ParameterizedNamedRule(call(&name, vec![]))]]);
        let mut filter = define(&name, &[], vec![]);
        filter.rule.block.conjunctions =
            body.into_iter().map(|line| line.into_iter().map(RuleClause::Clause).collect()).collect();
        self.added.push(filter);
    }

    fn query(&mut self, query: &mut AccessQuery<'static>) {
        for part in &mut query.query {
            match part {
                QueryPart::Filter(_, lines) => self.filter(lines),
                QueryPart::MapKeyFilter(_, filter) => drop(self.value(&mut filter.compare_with)),
                _ => {}
            }
        }
    }
}

pub fn variable(name: &str) -> AccessQuery<'static> {
    AccessQuery { query: vec![QueryPart::Key(name.into())], match_all: true }
}

fn named(name: &str) -> GuardNamedRuleClause<'static> {
    let location = FileLocation { line: 0, column: 0, file_name: "" };
    GuardNamedRuleClause { dependent_rule: name.into(), negation: false, custom_message: None, location }
}

fn call(name: &str, parameters: Vec<LetValue<'static>>) -> Call {
    Call { parameters, named_rule: named(name) }
}

fn block<T>(clauses: Vec<T>) -> Block<'static, T> {
    Block { assignments: vec![], conjunctions: clauses.into_iter().map(|clause| vec![clause]).collect() }
}

fn when(condition: WhenGuardClause<'static>, rule: &str) -> Clause {
    Clause::WhenBlock(vec![vec![condition]], block(vec![Clause::NamedRule(named(rule))]))
}

fn show(variables: &[&str]) -> Clause {
    let is_null = |name: &&str| {
        let access_clause =
            AccessClause { query: variable(name), comparator: (CmpOperator::IsNull, false), ..Default::default() };
        vec![WhenGuardClause::Clause(GuardAccessClause { access_clause, negation: false })]
    };
    Clause::WhenBlock(variables.iter().map(is_null).collect(), block(vec![]))
}

fn define(name: &str, variables: &[&str], body: Vec<Clause>) -> ParameterizedRule<'static> {
    ParameterizedRule {
        parameter_names: variables.iter().map(|variable| variable[1..].to_string()).collect(),
        rule: Rule { rule_name: name.into(), conditions: None, block: block(body.into_iter().map(RuleClause::Clause).collect()) },
    }
}
