//! Builds a circuit without any gate that equals an earlier signal on every *legal* input.
//!
//! Say that exactly one of x and y is legal. Then "x and not y" is the same as x, though no rule of
//! Boolean algebra says so. Before it makes that gate, the merger looks for a signal with the same
//! values on its samples, and finds x. It then asks a SAT solver for a legal input that tells the
//! two apart. There is none, so x stands for the gate. Had there been one, it would have become a
//! sample, and the search would have gone on.
//!
//! **Why it is exact.** Samples only choose what to ask. Every merge is proven for all legal inputs,
//! so by induction each signal has, on those, the value that it would have had without merging.
//!
//! This is *SAT sweeping*, from circuit verification (Kuehlmann and others, 2002; Mishchenko and
//! others, "FRAIGs", 2005).

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::gates::Circuit;
use super::signal::Signal;
use super::signatures::Signatures;
use crate::base::budget::Budget;
use crate::base::finding::{Stop, caught};
use crate::base::pacer::{Pacer, Work};
use crate::formula::solvers::Varisat;
use crate::formula::{Cnf, Lit};

/// An entry of `answers` and those that it brings to `exclusive`, with a hash table's spare room.
const BYTES_PER_ANSWER: usize = 96;

/// It must make all the gates of its circuit.
pub(crate) struct Merger {
    /// What stands for each pair that was asked for.
    answers: FxHashMap<(Signal, Signal), Signal>,
    /// Pairs that are known never to hold together, the earlier signal first.
    exclusive: FxHashSet<(Signal, Signal)>,
    signatures: Signatures,
    /// What makes an input legal, and the gates so far.
    facts: Cnf,
    /// The literal of each node in `facts`.
    lits: Vec<Lit>,
    solver: Varisat<'static>,
    budget: Budget,
    pacer: Pacer,
    #[cfg(test)]
    pub trusts_samples: bool,
}

impl Merger {
    /// The decisions of `legal` are the circuit's inputs, and each sample is a solution of it.
    pub fn new(mut legal: Cnf, samples: &[Vec<bool>], budget: &Budget) -> Self {
        let truth = legal.variable();
        legal.add_clause([truth]);
        Self {
            answers: FxHashMap::default(),
            exclusive: FxHashSet::default(),
            signatures: Signatures::new(samples),
            lits: [vec![truth], legal.decisions()].concat(),
            facts: legal,
            solver: Varisat::new(budget),
            budget: budget.clone(),
            pacer: Pacer::default(),
            #[cfg(test)]
            trusts_samples: false,
        }
    }

    /// A signal that holds, on legal inputs, exactly when both of these do.
    pub fn both(&mut self, circuit: &mut Circuit, a: Signal, b: Signal) -> Result<Signal, Stop> {
        // The constants sort first.
        let (a, b) = (a.min(b), a.max(b));
        if a == Signal::FALSE || a == !b {
            return Ok(Signal::FALSE);
        }
        if a == Signal::TRUE || a == b {
            return Ok(b);
        }
        self.pacer.charge(Work::items(1), &self.budget)?;
        if let Some(&answer) = self.answers.get(&(a, b)) {
            return Ok(answer);
        }
        let answer = self.merge_or_make(circuit, a, b)?;
        self.facts.book(BYTES_PER_ANSWER);
        self.answers.insert((a, b), answer);
        Ok(answer)
    }

    fn merge_or_make(
        &mut self,
        circuit: &mut Circuit,
        a: Signal,
        b: Signal,
    ) -> Result<Signal, Stop> {
        loop {
            let signature = self.signatures.of_both(a, b);
            let Some(candidate) = self.signatures.find(&signature) else {
                return Ok(self.make(circuit, a, b, signature));
            };
            let Some(values) = self.tell_apart(a, b, candidate)? else {
                return Ok(candidate);
            };
            // The new sample splits this candidate off, so the loop ends.
            let lits = &self.lits;
            self.signatures
                .add_sample(|node| lits[node].holds_in(&values));
            self.facts.book(self.signatures.nodes().div_ceil(8));
        }
    }

    fn make(&mut self, circuit: &mut Circuit, a: Signal, b: Signal, signature: Vec<u64>) -> Signal {
        let gate = circuit.and([a, b]);
        assert_eq!(gate, Signal::of(self.lits.len()), "it is the next node");
        let lit = self.facts.and([self.lit(a), self.lit(b)].into_iter());
        self.lits.push(lit);
        self.exclusive.extend([(!a, gate), (!b, gate)]);
        self.facts.book(self.signatures.bytes_per_node());
        self.signatures.push(signature);
        gate
    }

    /// The variables' values on a legal input where `other` is not "`a` and `b`", if there is one.
    fn tell_apart(
        &mut self,
        a: Signal,
        b: Signal,
        other: Signal,
    ) -> Result<Option<Vec<bool>>, Stop> {
        #[cfg(test)]
        if self.trusts_samples {
            return Ok(None);
        }
        let ways_to_differ: [&[Signal]; 3] = [&[a, b, !other], &[other, !a], &[other, !b]];
        for way in ways_to_differ {
            if let Some(values) = self.satisfy(way)? {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// The variables' values on a legal input where all these signals hold, if there is one.
    fn satisfy(&mut self, signals: &[Signal]) -> Result<Option<Vec<bool>>, Stop> {
        // varisat simplifies all its clauses again whenever it is shown a settled variable.
        let mut open: Vec<_> = signals
            .iter()
            .copied()
            .filter(|&signal| signal != Signal::TRUE)
            .collect();
        open.sort_unstable();
        open.dedup();
        let mut pairs = open.iter().copied().array_combinations();
        if open.contains(&Signal::FALSE)
            || pairs.any(|[a, b]| a == !b || self.exclusive.contains(&(a, b)))
        {
            return Ok(None);
        }
        // The latest gate goes first. It says the most, and so meets a conflict soonest.
        let assumptions: Vec<_> = open.iter().rev().map(|&signal| self.lit(signal)).collect();
        self.facts.check()?;
        self.budget.check()?;
        let found = caught(|| self.solver.solve_assuming(&self.facts, &assumptions))?;
        if let (None, &[a, b]) = (&found, open.as_slice()) {
            self.exclusive.insert((a, b));
        }
        Ok(found)
    }

    fn lit(&self, signal: Signal) -> Lit {
        let lit = self.lits[signal.node()];
        if signal.is_negated() { !lit } else { lit }
    }
}
