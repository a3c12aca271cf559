//! A formula in conjunctive normal form, with an objective.

use std::ops::Not;

use itertools::Itertools;
use rustsat::OutOfMemory;
use rustsat::encodings::pb::{BinaryAdder, BoundUpperIncremental, GeneralizedTotalizer};
use rustsat::encodings::{CollectClauses, am1};
use rustsat::instances::{BasicVarManager, ManageVars};

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::meter::Meter;
use crate::formula::names::Names;

/// Estimates of the memory used here and in varisat together.
const BYTES_PER_VARIABLE: usize = 300;
const BYTES_PER_CLAUSE: usize = 48;
const BYTES_PER_LITERAL: usize = 12;

/// Up to this many clauses, a count is written without helper variables.
const DIRECT_COUNT_CLAUSES: usize = 500;

/// A variable of a [`Cnf`] or its negation, which `!` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    pub(in crate::formula) fn new(variable: usize, is_positive: bool) -> Self {
        Self((variable as u32) << 1 | u32::from(!is_positive))
    }

    /// Counted from 0.
    pub(in crate::formula) fn variable(self) -> usize {
        self.0 as usize >> 1
    }

    pub(in crate::formula) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub(in crate::formula) fn holds_in(self, values: &[bool]) -> bool {
        values[self.variable()] == self.is_positive()
    }

    pub(in crate::formula) fn dimacs(self) -> i64 {
        (self.variable() as i64 + 1) * if self.is_positive() { 1 } else { -1 }
    }

    fn to_rustsat(self) -> rustsat::types::Lit {
        rustsat::types::Lit::new(self.variable() as u32, !self.is_positive())
    }

    fn from_rustsat(lit: rustsat::types::Lit) -> Self {
        Self::new(lit.vidx(), lit.is_pos())
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// An encoding of "at most one of these".
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum AtMostOne {
    Pairwise,
    Ladder,
    Bitwise,
    Commander,
    Bimander,
}

/// An encoding of the objective's sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Counter {
    Adder,
    Totalizer,
}

/// Clauses under construction, for a formulation of your own; see [`Model`](crate::Model).
///
/// Past the time limit or about 2 GiB it drops what is added, and the outcome is unknown.
#[derive(Clone, Debug)]
pub struct Cnf {
    decisions: usize,
    pub(in crate::formula) variables: usize,
    literals: Vec<Lit>,
    /// Where each clause ends in `literals`.
    ends: Vec<usize>,
    /// The objective is `offset` plus the weight of each of these literals that holds.
    pub(in crate::formula) rewards: Vec<(Lit, usize)>,
    pub(in crate::formula) offset: i64,
    pub(in crate::formula) names: Names,
    counter: Counter,
    meter: Meter,
}

impl Cnf {
    pub(crate) fn new(decisions: usize, counter: Counter, budget: Budget) -> Self {
        let mut meter = Meter::new(budget);
        meter.spend(decisions * BYTES_PER_VARIABLE);
        let (literals, ends, rewards, names) = Default::default();
        Self {
            decisions,
            variables: decisions,
            literals,
            ends,
            rewards,
            offset: 0,
            names,
            counter,
            meter,
        }
    }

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
        self.variables += 1;
        Lit::new(self.variables - 1, true)
    }

    /// Requires at least one of the literals to hold.
    pub fn add_clause(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let start = self.literals.len();
        self.literals.extend(clause);
        if self
            .meter
            .spend(BYTES_PER_CLAUSE + (self.literals.len() - start) * BYTES_PER_LITERAL)
        {
            self.ends.push(self.literals.len());
        } else {
            self.literals.truncate(start);
        }
    }

    /// Requires exactly `count` of the literals to hold.
    pub fn exactly(&mut self, lits: &[Lit], count: usize) {
        let Some(others) = lits.len().checked_sub(count) else {
            return self.add_clause([]);
        };
        self.at_most(lits.iter().copied(), count);
        self.at_most(lits.iter().map(|&lit| !lit), others);
    }

    /// Adds `weight` to the objective, which is maximised, wherever `lit` holds.
    pub fn reward(&mut self, lit: Lit, weight: u32) {
        if weight > 0 {
            self.rewards.push((lit, weight as usize));
        }
    }

    pub(in crate::formula) fn at_most(
        &mut self,
        lits: impl ExactSizeIterator<Item = Lit>,
        count: usize,
    ) {
        let subsets = lits.map(Lit::not).collect_vec();
        let clauses = subsets.iter().copied().combinations(count + 1);
        if clauses
            .size_hint()
            .1
            .is_some_and(|clauses| clauses <= DIRECT_COUNT_CLAUSES)
        {
            clauses.for_each(|clause| self.add_clause(clause));
        } else {
            Sum::new(subsets.iter().map(|&lit| (!lit, 1)), Counter::Totalizer).limit(self, count);
        }
    }

    pub(crate) fn at_most_one(&mut self, lits: &[Lit], encoding: AtMostOne) {
        fn encode<E: am1::Encode + FromIterator<rustsat::types::Lit>>(cnf: &mut Cnf, lits: &[Lit]) {
            let mut encoder: E = lits.iter().map(|lit| lit.to_rustsat()).collect();
            cnf.lend(|clauses, variables| encoder.encode(clauses, variables));
        }
        match encoding {
            _ if lits.len() < 2 => {}
            AtMostOne::Pairwise => encode::<am1::Pairwise>(self, lits),
            AtMostOne::Ladder => encode::<am1::Ladder>(self, lits),
            AtMostOne::Bitwise => encode::<am1::Bitwise>(self, lits),
            AtMostOne::Commander => encode::<am1::Commander>(self, lits),
            AtMostOne::Bimander => encode::<am1::Bimander>(self, lits),
        }
    }

    /// A literal that holds exactly when all of `inputs` do (Tseitin's encoding).
    pub(crate) fn and(&mut self, inputs: impl Iterator<Item = Lit> + Clone) -> Lit {
        if let Ok(only) = inputs.clone().exactly_one() {
            return only;
        }
        let gate = self.variable();
        inputs
            .clone()
            .for_each(|input| self.add_clause([!gate, input]));
        self.add_clause(inputs.map(Lit::not).chain([gate]));
        gate
    }

    /// Lets a rustsat encoder add clauses and variables. It fails only when the meter has stopped.
    fn lend(
        &mut self,
        encode: impl FnOnce(&mut Collector, &mut BasicVarManager) -> Result<(), OutOfMemory>,
    ) -> bool {
        let mut variables =
            BasicVarManager::from_next_free(rustsat::types::Var::new(self.variables as u32));
        let outcome = encode(&mut Collector(self), &mut variables);
        let added = variables.n_used() as usize - self.variables;
        self.variables += added;
        self.meter.spend(if outcome.is_ok() {
            added * BYTES_PER_VARIABLE
        } else {
            usize::MAX
        })
    }

    /// The rewards that are missed. A floor on the objective is a ceiling on this sum.
    pub(in crate::formula) fn shortfall(&self) -> Sum {
        Sum::new(
            self.rewards.iter().map(|&(lit, weight)| (!lit, weight)),
            self.counter,
        )
    }

    /// The objective if every reward is earned.
    pub(in crate::formula) fn ceiling(&self) -> i64 {
        self.offset
            + self
                .rewards
                .iter()
                .map(|&(_, weight)| weight as i64)
                .sum::<i64>()
    }

    /// Requires the objective to be at least `value`.
    pub(crate) fn require_objective(&mut self, value: i64) {
        self.name_constraints(|| "objective".to_owned());
        match usize::try_from(self.ceiling() - value) {
            Ok(slack) => self.shortfall().limit(self, slack),
            Err(_) => self.add_clause([]),
        }
    }

    pub(crate) fn keeping_names(mut self, keeps: bool) -> Self {
        self.names.are_kept = keeps;
        self
    }

    /// Labels the constraints and helper variables that are added from now on.
    pub(crate) fn name_constraints(&mut self, label: impl FnOnce() -> String) {
        self.names
            .start_group(self.ends.len(), self.variables, label);
    }

    pub(crate) fn name_variable(&mut self, variable: Lit, name: impl FnOnce() -> String) {
        self.names.name_variable(variable.variable(), name);
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }

    /// The formula with only some of its clauses.
    pub(in crate::formula) fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self {
            literals: Vec::new(),
            ends: Vec::new(),
            ..self.clone()
        };
        for (_, clause) in self
            .clauses_from(0)
            .enumerate()
            .filter(|&(index, _)| is_kept(index))
        {
            kept.literals.extend(clause);
            kept.ends.push(kept.literals.len());
        }
        kept
    }

    pub(in crate::formula) fn decision_count(&self) -> usize {
        self.decisions
    }

    pub(in crate::formula) fn variable_count(&self) -> usize {
        self.variables
    }

    pub(in crate::formula) fn clause_count(&self) -> usize {
        self.ends.len()
    }

    pub(in crate::formula) fn clauses_from(&self, first: usize) -> impl Iterator<Item = &[Lit]> {
        let start = first
            .checked_sub(1)
            .map_or(0, |previous| self.ends[previous]);
        let bounds = std::iter::once(start).chain(self.ends[first..].iter().copied());
        bounds
            .tuple_windows()
            .map(|(start, end)| &self.literals[start..end])
    }

    /// Rules out one setting of the decisions, whatever the helper variables are.
    pub(crate) fn exclude(&mut self, decisions: &[bool]) {
        self.add_clause(
            decisions
                .iter()
                .enumerate()
                .map(|(variable, &value)| Lit::new(variable, !value)),
        );
    }
}

struct Collector<'a>(&'a mut Cnf);

impl CollectClauses for Collector<'_> {
    fn n_clauses(&self) -> usize {
        self.0.clause_count()
    }

    fn extend_clauses<T: IntoIterator<Item = rustsat::types::Clause>>(
        &mut self,
        clauses: T,
    ) -> Result<(), OutOfMemory> {
        clauses.into_iter().try_for_each(|clause| {
            self.0.add_clause(clause.into_iter().map(Lit::from_rustsat));
            self.0.check().map_err(|_| OutOfMemory::ExternalApi)
        })
    }
}

/// A weighted sum of literals whose limit can be lowered again and again.
pub(in crate::formula) struct Sum {
    total: usize,
    encoder: SumEncoder,
}

enum SumEncoder {
    Adder(BinaryAdder),
    Totalizer(GeneralizedTotalizer),
}

impl Sum {
    fn new(terms: impl Iterator<Item = (Lit, usize)>, counter: Counter) -> Self {
        // The encoders keep one weight for each literal, so repeats are added up first.
        let mut weights = std::collections::BTreeMap::new();
        terms.for_each(|(lit, weight)| *weights.entry(lit.to_rustsat()).or_insert(0) += weight);
        let total = weights.values().sum();
        let encoder = match counter {
            Counter::Adder => SumEncoder::Adder(weights.into_iter().collect()),
            Counter::Totalizer => SumEncoder::Totalizer(weights.into_iter().collect()),
        };
        Self { total, encoder }
    }

    /// Requires the sum to be at most `most`.
    pub fn limit(&mut self, cnf: &mut Cnf, most: usize) {
        fn limit(encoder: &mut impl BoundUpperIncremental, cnf: &mut Cnf, most: usize) {
            if cnf.lend(|clauses, variables| {
                encoder.encode_ub_change(most..=most, clauses, variables)
            }) {
                let units = encoder
                    .enforce_ub(most)
                    .expect("this bound has just been encoded");
                units
                    .into_iter()
                    .for_each(|unit| cnf.add_clause([Lit::from_rustsat(unit)]));
            }
        }
        match &mut self.encoder {
            _ if most >= self.total => {}
            SumEncoder::Adder(adder) => limit(adder, cnf, most),
            SumEncoder::Totalizer(totalizer) => limit(totalizer, cnf, most),
        }
    }
}
