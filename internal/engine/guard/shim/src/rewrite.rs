//! Rewrites a parsed file so that the shim sees the values of each check before Guard compares them.
//!
//! A check becomes a call that the outermost scope answers (see patch/embed.rs), and other such calls show it the
//! values that go elsewhere. Names that start with `@` or `#` cannot be written in a rules file.

use cloudformation_guard_lang::eval_context::FunctionName;
use cloudformation_guard_lang::{exprs::*, path_value::PathAwareValue, values::CmpOperator};
use std::rc::Rc;

pub const BLOCK_VALUE: &str = "@block";
pub const ARGUMENT: &str = "@argument";
pub const COUNTED: &str = "@counted";
pub const FILTERED: &str = "@filtered";
pub const KEPT: &str = "@kept";
pub const CHECK: &str = "#check";
pub const FILTER: &str = "#filter";
pub const CONDITION_FAILED: &str = "#condition_failed";
pub const NOW: &str = "#now";

/// A check that was replaced by a call.
pub struct Check {
    pub comparator: (CmpOperator, bool),
    pub negated: bool,
    pub match_all: bool,
    /// Set when `empty` would ask about the selection and not about each value in it.
    pub is_selection: bool,
    pub literal: Option<Rc<PathAwareValue>>,
    /// Set when the left side is `this` alone.
    pub is_this: bool,
    pub message: Option<String>,
    pub line: u32,
}

pub struct Program {
    pub file: RulesFile<'static>,
    /// The check that a call to `@N` stands for is `checks[N]`.
    pub checks: Vec<Check>,
    /// The uses in each of the file's assignments.
    pub uses: Vec<Vec<Use>>,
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
        file.assignments.append(&mut rewriter.lets);
        file.parameterized_rules.extend(rewriter.added);
        let uses = file.assignments.iter().map(|assignment| assigned(&assignment.value)).collect();
        Program { file, checks: rewriter.checks, uses }
    }
}

/// A query whose values would be used out of the sight of any check: as an `ARGUMENT` or key, `COUNTED`, or `KEPT`.
pub type Use = (&'static str, Vec<QueryPart<'static>>);

/// `let x = some ...` keeps only the values that were found.
fn assigned(value: &LetValue<'static>) -> Vec<Use> {
    match value {
        LetValue::AccessClause(query) if !query.match_all => [keys(query), vec![(KEPT, query.query.clone())]].concat(),
        other => arguments(other, COUNTED),
    }
}

/// `counted` is the use to which a count puts its values. That is `ARGUMENT` when another function takes the count.
fn arguments(value: &LetValue<'static>, counted: &'static str) -> Vec<Use> {
    let of = |argument: &LetValue<'static>, name: &FunctionName| match argument {
        LetValue::AccessClause(query) => {
            let name = if *name == FunctionName::Count { counted } else { ARGUMENT };
            [keys(query), vec![(name, query.query.clone())]].concat()
        }
        nested => arguments(nested, ARGUMENT),
    };
    match value {
        LetValue::FunctionCall(call) => call.parameters.iter().flat_map(|argument| of(argument, &call.name)).collect(),
        LetValue::AccessClause(query) => keys(query),
        LetValue::Value(_) => vec![],
    }
}

fn keys(query: &AccessQuery<'static>) -> Vec<Use> {
    let of = |(at, part): (usize, &QueryPart<'static>)| match part {
        QueryPart::MapKeyFilter(_, MapKeyFilterClause { compare_with: LetValue::AccessClause(names), .. }) => {
            // Unless it starts with a variable, this query goes on from the map that is filtered.
            let start = if names.query[0].is_variable() { &[] } else { &query.query[..at] };
            [keys(names), vec![(ARGUMENT, [start, &names.query].concat())]].concat()
        }
        variable if variable.is_variable() => vec![(ARGUMENT, vec![variable.clone()])],
        _ => vec![],
    };
    query.query.iter().enumerate().skip(1).flat_map(of).collect()
}

fn show_arguments(queries: Vec<Use>) -> Vec<Call> {
    let show = |(name, query): Use| call(name, vec![LetValue::AccessClause(AccessQuery { query, match_all: true })]);
    queries.into_iter().map(show).collect()
}

fn show_this(name: &'static str) -> Vec<Clause> {
    show_arguments(vec![(name, vec![QueryPart::This])]).into_iter().map(Clause::ParameterizedNamedRule).collect()
}

#[derive(Default)]
struct Rewriter {
    checks: Vec<Check>,
    added: Vec<ParameterizedRule<'static>>,
    /// The variables to add to the block that is being rewritten, and how many have been added in all.
    lets: Vec<LetExpr<'static>>,
    named: usize,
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
        let outer = self.lets.len();
        self.conjunctions(&mut block.conjunctions, wrap, visit);
        block.assignments.iter_mut().for_each(|assignment| drop(self.value(&mut assignment.value)));
        block.assignments.extend(self.lets.drain(outer..));
        let shown = show_arguments(block.assignments.iter().flat_map(|assignment| assigned(&assignment.value)).collect());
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
        block.conjunctions.insert(0, show_this(BLOCK_VALUE));
        vec![]
    }

    fn check(&mut self, check: &GuardAccessClause<'static>) -> Call {
        let clause = check.access_clause.clone();
        let is_selection = match clause.query.query.as_slice() {
            [.., QueryPart::Filter(..) | QueryPart::MapKeyFilter(..)] => true,
            parts => parts.len() == 1 && parts[0].is_variable(),
        };
        let is_this = matches!(clause.query.query[..], [QueryPart::This]);
        let match_all = clause.query.match_all;
        let mut call = call(&format!("@{}", self.checks.len()), vec![LetValue::AccessClause(clause.query)]);
        let mut literal = None;
        match clause.compare_with {
            Some(LetValue::Value(value)) => literal = Some(Rc::new(value)),
            other => call.parameters.extend(other),
        }
        self.checks.push(Check {
            comparator: clause.comparator,
            negated: check.negation,
            match_all,
            is_selection,
            literal,
            is_this,
            message: clause.custom_message,
            line: clause.location.line,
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
            LetValue::Value(_) => {}
        }
        show_arguments(arguments(value, COUNTED))
    }

    /// Guard records a filter over scalars as if its clauses were the rule's own, so each becomes a rule.
    fn filter(&mut self, lines: &mut Conjunctions<Clause>) {
        let mut body = Block { assignments: vec![], conjunctions: std::mem::take(lines) };
        self.lines(&mut body, Clause::ParameterizedNamedRule, Self::clause);
        body.conjunctions.insert(0, show_this(FILTERED));
        let name = format!("{FILTER}{}", self.added.len());
        *lines = vec![vec![Clause::ParameterizedNamedRule(call(&name, vec![]))]];
        let mut filter = define(&name, &[], vec![]);
        let conjunctions = body.conjunctions.into_iter().map(|line| line.into_iter().map(RuleClause::Clause).collect()).collect();
        filter.rule.block = Block { assignments: body.assignments, conjunctions };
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
        while let Some(at) = misplaced_filter(&query.query) {
            self.named += 1;
            let name = format!("#selected{}", self.named);
            let start = [QueryPart::Key(format!("%{name}")), QueryPart::AllIndices(None)];
            let selected = AccessQuery { query: query.query.splice(..at, start).collect(), match_all: true };
            self.lets.push(LetExpr { var: name, value: LetValue::AccessClause(selected) });
        }
    }
}

/// Guard runs the filter of `list[*][ ... ]` on the enclosing value and not on each item, unless `list` is a variable.
fn misplaced_filter(query: &[QueryPart]) -> Option<usize> {
    (2..query.len()).find(|&at| match &query[at - 2..=at] {
        [start, QueryPart::AllIndices(_), _] if at == 2 && start.is_variable() => false,
        [QueryPart::Key(mapping), QueryPart::AllValues(_), _] if mapping == "Resources" => false,
        [_, QueryPart::AllIndices(_) | QueryPart::AllValues(_), QueryPart::Filter(..)] => true,
        _ => false,
    })
}

fn variable(name: &str) -> AccessQuery<'static> {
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

fn define(name: &str, variables: &[&str], body: Vec<Clause>) -> ParameterizedRule<'static> {
    ParameterizedRule {
        parameter_names: variables.iter().map(|variable| variable[1..].to_string()).collect(),
        rule: Rule { rule_name: name.into(), conditions: None, block: block(body.into_iter().map(RuleClause::Clause).collect()) },
    }
}
