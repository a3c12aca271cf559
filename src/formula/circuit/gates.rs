//! Builds a circuit, and finds the gates that its goals depend on.

use std::ops::Not;

use rustc_hash::FxHashMap;

use super::lowering::{Exactly, Gate, Goals, Lowering, Requirement};
use super::signal::Signal;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::meter::Meter;
use crate::formula::{Formula, Target};

/// Covers the gate itself, and leaves room for the formula that it becomes.
const BYTES_PER_GATE: usize = 600;

pub(crate) struct Circuit {
    inputs: usize,
    /// The inputs of each gate, sorted. They come from earlier nodes.
    gates: Vec<Box<[Signal]>>,
    /// Each gate, by its inputs.
    known: FxHashMap<Box<[Signal]>, Signal>,
    counts: Vec<Exactly>,
    requirements: Vec<Requirement>,
    rewards: Vec<(Signal, u32)>,
    /// The gates' names by their nodes, if they are kept.
    names: Option<FxHashMap<usize, String>>,
    budget: Budget,
    meter: Meter,
}

impl Circuit {
    /// The inputs become the formula's decisions.
    pub fn new(inputs: usize, budget: Budget) -> Self {
        Self {
            inputs,
            gates: Vec::new(),
            known: FxHashMap::default(),
            counts: Vec::new(),
            requirements: Vec::new(),
            rewards: Vec::new(),
            names: None,
            meter: Meter::new(budget.clone()),
            budget,
        }
    }

    pub fn keeping_names(mut self, keeps: bool) -> Self {
        self.names = keeps.then(FxHashMap::default);
        self
    }

    /// Names the gate behind a signal, unless it has a name.
    pub fn name(&mut self, signal: Signal, name: impl FnOnce() -> String) {
        if let Some(names) = &mut self.names {
            let prefix = if signal.is_negated() { "not_" } else { "" };
            names
                .entry(signal.node())
                .or_insert_with(|| format!("{prefix}{}", name()));
        }
    }

    pub fn input(&self, index: usize) -> Signal {
        Signal::of(1 + index)
    }

    pub fn and(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        let needed = inputs.into_iter().filter(|&input| input != Signal::TRUE);
        self.gate(needed.collect())
    }

    pub fn or(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        !self.and(inputs.into_iter().map(Signal::not))
    }

    fn gate(&mut self, mut inputs: Vec<Signal>) -> Signal {
        // Sorting puts the constants first, and a signal beside its negation.
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return Signal::TRUE,
            [only] => return only,
            [Signal::FALSE, ..] => return Signal::FALSE,
            _ => {}
        }
        if inputs.windows(2).any(|pair| pair[0] == !pair[1]) {
            return Signal::FALSE;
        }
        *self
            .known
            .entry(inputs.into())
            .or_insert_with_key(|inputs| {
                self.meter.spend(BYTES_PER_GATE);
                self.gates.push(inputs.clone());
                Signal::of(self.inputs + self.gates.len())
            })
    }

    /// Requires exactly `count` of some inputs, plain or negated, to hold.
    pub fn require_exactly(&mut self, inputs: Vec<Signal>, count: usize, label: &'static str) {
        self.counts.push(Exactly {
            inputs,
            count,
            label,
        });
    }

    /// Requires at least one of the signals to hold.
    pub fn require_any(
        &mut self,
        signals: impl IntoIterator<Item = Signal>,
        label: impl FnOnce() -> String,
    ) {
        let label = if self.names.is_some() {
            label()
        } else {
            String::new()
        };
        self.requirements.push(Requirement {
            signals: signals.into_iter().collect(),
            label,
        });
    }

    /// Adds `weight` to the objective wherever `signal` holds.
    pub fn reward(&mut self, signal: Signal, weight: u32) {
        self.rewards.push((signal, weight));
    }

    /// Fails if the circuit ran out of time or memory.
    pub fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }

    /// The formula that maximises the rewards.
    pub fn lower(&self, target: Target) -> Result<Formula, Stop> {
        let mut goals = self.required();
        for &(signal, weight) in &self.rewards {
            goals.reward(signal, weight);
        }
        self.lower_goals(goals, target)
    }

    /// The formula, without an objective, that asks whether one of `signals` can hold.
    pub fn lower_question(&self, target: Target, signals: &[Signal]) -> Result<Formula, Stop> {
        let mut goals = self.required();
        goals.require_any(signals, "");
        self.lower_goals(goals, target)
    }

    fn required(&self) -> Goals {
        let mut goals = Goals::default();
        for Requirement { signals, label } in &self.requirements {
            goals.require_any(signals, label);
        }
        goals
    }

    fn lower_goals(&self, goals: Goals, target: Target) -> Result<Formula, Stop> {
        self.check()?;
        let lowering = Lowering {
            inputs: self.inputs,
            gates: self.gates_under(&goals),
            counts: &self.counts,
            goals,
            names: self.names.as_ref(),
        };
        lowering.to_formula(target, self.budget.clone())
    }

    /// The gates that the goals depend on, in their order.
    fn gates_under(&self, goals: &Goals) -> Vec<Gate<'_>> {
        let first_gate = 1 + self.inputs;
        // For each signal, whether a goal gains if it holds.
        let mut is_wanted = vec![false; 2 * (first_gate + self.gates.len())];
        for signal in goals.signals() {
            is_wanted[signal.index()] = true;
        }
        let mut gates = Vec::new();
        for (index, inputs) in self.gates.iter().enumerate().rev() {
            let output = Signal::of(first_gate + index);
            let gains_if_true = is_wanted[output.index()];
            let gains_if_false = is_wanted[(!output).index()];
            if !gains_if_true && !gains_if_false {
                continue;
            }
            for &input in inputs {
                is_wanted[input.index()] |= gains_if_true;
                is_wanted[(!input).index()] |= gains_if_false;
            }
            gates.push(Gate {
                output,
                inputs,
                gains_if_true,
                gains_if_false,
            });
        }
        gates.reverse();
        gates
    }
}
