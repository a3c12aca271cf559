//! A formula in conjunctive normal form, with an objective.

use std::ops::Not;

use itertools::Itertools;
use rustsat::OutOfMemory;
use rustsat::encodings::CollectClauses;
use rustsat::instances::{BasicVarManager, ManageVars};

use super::encodings::{AtMostOne, Counter, Sum};
use super::lit::Lit;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::meter::Meter;
use crate::formula::names::Names;

// Estimates of the memory used here and in varisat together.
const BYTES_PER_VARIABLE: usize = 300;
const BYTES_PER_CLAUSE: usize = 48;
const BYTES_PER_LITERAL: usize = 12;

/// Up to this many clauses, a count is written without helper variables.
const DIRECT_COUNT_CLAUSES: usize = 500;

/// Clauses under construction, for a formulation of your own; see [`Model`](crate::Model).
///
/// Past the time limit or about 2 GiB it drops what is added, and the outcome is unknown.
#[derive(Clone, Debug)]
pub struct Cnf {
    decisions: usize,
    variables: usize,
    /// All clauses, one after another.
    literals: Vec<Lit>,
    /// Where each clause ends in `literals`.
    ends: Vec<usize>,
    /// The objective is `offset` plus the weight of each of these literals that holds.
    pub(in crate::formula) rewards: Vec<(Lit, usize)>,
    pub(in crate::formula) offset: i64,
    /// How the objective is summed.
    counter: Counter,
    names: Names,
    meter: Meter,
}

impl Cnf {
    pub(crate) fn new(decisions: usize, counter: Counter, budget: Budget) -> Self {
        let mut meter = Meter::new(budget);
        meter.spend(decisions * BYTES_PER_VARIABLE);
        Self::empty(decisions, counter, meter)
    }

    fn empty(decisions: usize, counter: Counter, meter: Meter) -> Self {
        Self {
            decisions,
            variables: decisions,
            literals: Vec::new(),
            ends: Vec::new(),
            rewards: Vec::new(),
            offset: 0,
            counter,
            names: Names::default(),
            meter,
        }
    }

    /// A formula with the same decisions and limits, and nothing else.
    pub(crate) fn blank(&self) -> Self {
        Self::empty(self.decisions, self.counter, self.meter.clone())
    }

    /// The formula with only these clauses, which are in rising order.
    pub(crate) fn keeping(&self, clauses: &[usize]) -> Self {
        let mut kept = self.clone();
        kept.literals.clear();
        kept.ends.clear();
        for &index in clauses {
            kept.literals.extend(self.clause(index));
            kept.ends.push(kept.literals.len());
        }
        kept
    }

    /// Fails if the formula ran out of time or memory, and so is incomplete.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }

    /// Counts memory that is kept beside the formula against its limit.
    pub(in crate::formula) fn book(&mut self, bytes: usize) {
        self.meter.spend(bytes);
    }

    // Variables.

    /// The variables that a solution is read from. [`Model`](crate::Model) says what each stands
    /// for.
    pub fn decisions(&self) -> Vec<Lit> {
        (0..self.decisions)
            .map(|variable| Lit::new(variable, true))
            .collect()
    }

    /// A new helper variable.
    pub fn variable(&mut self) -> Lit {
        self.meter.spend(BYTES_PER_VARIABLE);
        let variable = Lit::new(self.variables, true);
        self.variables += 1;
        variable
    }

    pub(crate) fn decision_count(&self) -> usize {
        self.decisions
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.variables
    }

    // Clauses.

    /// Requires at least one of the literals to hold.
    pub fn add_clause(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let start = self.literals.len();
        self.literals.extend(clause);
        self.close_clause(start);
    }

    /// Makes a clause of the literals from `start` on, or drops them if the meter has stopped.
    fn close_clause(&mut self, start: usize) {
        let length = self.literals.len() - start;
        self.meter
            .spend(BYTES_PER_CLAUSE + length * BYTES_PER_LITERAL);
        if self.meter.has_stopped() {
            self.literals.truncate(start);
        } else {
            self.ends.push(self.literals.len());
        }
    }

    pub(crate) fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// Those of all clauses, one after another.
    pub(in crate::formula) fn literals(&self) -> &[Lit] {
        &self.literals
    }

    pub(in crate::formula) fn clause(&self, index: usize) -> &[Lit] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.literals[start..self.ends[index]]
    }

    pub(crate) fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> {
        self.clauses_from(0)
    }

    pub(crate) fn clauses_from(&self, first: usize) -> impl ExactSizeIterator<Item = &[Lit]> {
        (first..self.clause_count()).map(|index| self.clause(index))
    }

    /// Each clause, with its literals as DIMACS numbers them.
    pub(crate) fn dimacs_clauses(
        &self,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = i64>> {
        self.clauses()
            .map(|clause| clause.iter().map(|lit| lit.dimacs()))
    }

    pub(crate) fn holds_in(&self, values: &[bool]) -> bool {
        self.clauses()
            .all(|clause| clause.iter().any(|lit| lit.holds_in(values)))
    }

    // Constraints that become clauses.

    /// Requires exactly `count` of the literals to hold.
    pub fn exactly(&mut self, lits: &[Lit], count: usize) {
        let Some(others) = lits.len().checked_sub(count) else {
            self.add_clause([]);
            return;
        };
        self.at_most(lits.iter().copied(), count);
        self.at_most(lits.iter().map(|&lit| !lit), others);
    }

    /// A small count is stated directly: of every `count + 1` literals, one is false.
    pub(crate) fn at_most(&mut self, lits: impl Iterator<Item = Lit>, count: usize) {
        let lits = lits.collect_vec();
        let clauses = lits.iter().map(|&lit| !lit).combinations(count + 1);
        let (_, clause_count) = clauses.size_hint();
        if clause_count.is_some_and(|clause_count| clause_count <= DIRECT_COUNT_CLAUSES) {
            for clause in clauses {
                self.add_clause(clause);
            }
        } else {
            let mut sum = Sum::new(lits.iter().map(|&lit| (lit, 1)), Counter::Totalizer);
            self.limit(&mut sum, count);
        }
    }

    pub(crate) fn at_most_one(&mut self, lits: &[Lit], encoding: AtMostOne) {
        if encoding == AtMostOne::Pairwise {
            // The default is written here, which saves rustsat an allocation for each clause.
            for (place, &lit) in lits.iter().enumerate() {
                for &later in &lits[place + 1..] {
                    self.add_clause([!lit, !later]);
                }
            }
        } else if lits.len() > 1 {
            self.lend(|clauses, variables| encoding.encode(lits, clauses, variables));
        }
    }

    /// Requires the sum to be at most `most`.
    pub(crate) fn limit(&mut self, sum: &mut Sum, most: usize) {
        if !sum.can_exceed(most) {
            return;
        }
        self.lend(|clauses, variables| sum.encode_limit(most, clauses, variables));
        if self.meter.has_stopped() {
            return;
        }
        for lit in sum.enforcers(most) {
            self.add_clause([lit]);
        }
    }

    /// A literal that holds exactly when all of `inputs` do (Tseitin's encoding).
    pub(crate) fn and(&mut self, inputs: impl Iterator<Item = Lit> + Clone) -> Lit {
        if let Ok(only) = inputs.clone().exactly_one() {
            return only;
        }
        let gate = self.variable();
        for input in inputs.clone() {
            self.add_clause([!gate, input]);
        }
        self.add_clause(inputs.map(Lit::not).chain([gate]));
        gate
    }

    /// Rules out one setting of the decisions, whatever the helper variables are.
    pub(crate) fn exclude(&mut self, decisions: &[bool]) {
        let values = decisions.iter().enumerate();
        self.add_clause(values.map(|(variable, &value)| Lit::new(variable, !value)));
    }

    /// Lets a rustsat encoder add clauses and variables. If it fails, the meter has stopped.
    fn lend(
        &mut self,
        encode: impl FnOnce(&mut Collector, &mut BasicVarManager) -> Result<(), OutOfMemory>,
    ) {
        let next_free = rustsat::types::Var::new(self.variables as u32);
        let mut variables = BasicVarManager::from_next_free(next_free);
        if encode(&mut Collector(self), &mut variables).is_err() {
            self.meter.exhaust();
        }
        let added = variables.n_used() as usize - self.variables;
        self.variables += added;
        self.meter.spend(added * BYTES_PER_VARIABLE);
    }

    // The objective.

    /// Adds `weight` to the objective, which is maximised, wherever `lit` holds.
    pub fn reward(&mut self, lit: Lit, weight: u32) {
        if weight > 0 {
            self.rewards.push((lit, weight as usize));
        }
    }

    /// The objective where the variables have these values.
    pub(crate) fn objective_at(&self, values: &[bool]) -> i64 {
        let earned = self.rewards.iter().filter(|(lit, _)| lit.holds_in(values));
        self.offset + earned.map(|&(_, weight)| weight as i64).sum::<i64>()
    }

    /// The objective if every reward is earned.
    pub(crate) fn ceiling(&self) -> i64 {
        let weights = self.rewards.iter().map(|&(_, weight)| weight as i64);
        self.offset + weights.sum::<i64>()
    }

    /// The rewards that are missed. A floor on the objective is a limit on this sum.
    pub(crate) fn shortfall(&self) -> Sum {
        let missed = self.rewards.iter().map(|&(lit, weight)| (!lit, weight));
        Sum::new(missed, self.counter)
    }

    /// Requires the objective to be at least `value`.
    pub(crate) fn require_objective(&mut self, value: i64) {
        self.name_constraints(|| "objective".to_owned());
        match usize::try_from(self.ceiling() - value) {
            Ok(slack) => self.limit(&mut self.shortfall(), slack),
            Err(_) => self.add_clause([]),
        }
    }

    // Names.

    pub(crate) fn keeping_names(mut self, keeps: bool) -> Self {
        self.names.are_kept = keeps;
        self
    }

    /// Labels the constraints and helper variables that are added from now on.
    pub(crate) fn name_constraints(&mut self, label: impl FnOnce() -> String) {
        self.names
            .start_group(self.clause_count(), self.variables, label);
    }

    pub(crate) fn name_variable(&mut self, variable: Lit, name: impl FnOnce() -> String) {
        self.names.name_variable(variable.variable(), name);
    }

    pub(crate) fn clause_name(&self, index: usize) -> Option<String> {
        self.names.constraint(index, self.clause_count())
    }

    pub(crate) fn variable_name(&self, index: usize) -> Option<String> {
        self.names.variable(index)
    }
}

/// Takes the clauses of a rustsat encoder, and ends its work when the meter stops.
struct Collector<'a>(&'a mut Cnf);

impl CollectClauses for Collector<'_> {
    fn n_clauses(&self) -> usize {
        self.0.clause_count()
    }

    fn extend_clauses<T: IntoIterator<Item = rustsat::types::Clause>>(
        &mut self,
        clauses: T,
    ) -> Result<(), OutOfMemory> {
        for clause in clauses {
            self.0.add_clause(clause.into_iter().map(Lit::from_rustsat));
            if self.0.meter.has_stopped() {
                return Err(OutOfMemory::ExternalApi);
            }
        }
        Ok(())
    }
}
