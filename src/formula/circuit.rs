//! A Boolean circuit with an objective, which can be lowered to either kind of formula.
//!
//! Gates are conjunctions, and equal gates are one gate. In a CNF a gate is tied to its inputs both
//! ways. In a linear program it is continuous, and bounded only on the sides from which the
//! objective or a requirement pushes. With whole inputs it can then reach its true value but not
//! profit by passing it, so the optimum is the circuit's.

use std::ops::Not;

use rustc_hash::FxHashMap;

use super::meter::Meter;
use super::{Cnf, Formula, Linear, Lit, Relation, Target, Var};
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// Covers the gate itself, and leaves room for the formula that it becomes.
const BYTES_PER_GATE: usize = 600;

/// A node or its negation. Node 0 is the constant true, the inputs follow, and then the gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Signal(u32);

impl Signal {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    fn of(node: usize) -> Self {
        Self((node as u32) << 1)
    }

    fn node(self) -> usize {
        self.0 as usize >> 1
    }

    fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(crate) struct Circuit {
    inputs: usize,
    gates: Vec<Box<[Signal]>>,
    known: FxHashMap<Box<[Signal]>, Signal>,
    /// Inputs of which exactly so many hold.
    counts: Vec<(Vec<Signal>, usize, &'static str)>,
    /// Of each list, at least one signal holds.
    requirements: Vec<(Vec<Signal>, String)>,
    /// The gates' names, if they are kept.
    names: Option<FxHashMap<usize, String>>,
    rewards: Vec<(Signal, u32)>,
    budget: Budget,
    meter: Meter,
}

impl Circuit {
    /// The inputs become the formula's decisions.
    pub fn new(inputs: usize, budget: Budget) -> Self {
        let (gates, known, counts, requirements, rewards, names) = Default::default();
        Self {
            inputs,
            gates,
            known,
            counts,
            requirements,
            rewards,
            names,
            meter: Meter::new(budget.clone()),
            budget,
        }
    }

    pub fn keeping_names(self, keeps: bool) -> Self {
        Self {
            names: keeps.then(FxHashMap::default),
            ..self
        }
    }

    /// Names the gate behind a signal, unless it has a name.
    pub fn name(&mut self, signal: Signal, name: impl FnOnce() -> String) {
        if let Some(names) = &mut self.names {
            names.entry(signal.node()).or_insert_with(|| {
                if signal.is_negated() {
                    format!("not_{}", name())
                } else {
                    name()
                }
            });
        }
    }

    fn gate_name(&self, node: usize) -> String {
        self.names
            .as_ref()
            .and_then(|names| names.get(&node).cloned())
            .unwrap_or_else(|| format!("gate{node}"))
    }

    pub fn input(&self, index: usize) -> Signal {
        Signal::of(1 + index)
    }

    pub fn and(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        let mut inputs: Vec<_> = inputs
            .into_iter()
            .filter(|&input| input != Signal::TRUE)
            .collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => Signal::TRUE,
            [only] => only,
            [Signal::FALSE, ..] => Signal::FALSE,
            _ if inputs.windows(2).any(|pair| pair[0] == !pair[1]) => Signal::FALSE,
            _ => *self
                .known
                .entry(inputs.into())
                .or_insert_with_key(|inputs| {
                    self.meter.spend(BYTES_PER_GATE);
                    self.gates.push(inputs.clone());
                    Signal::of(self.inputs + self.gates.len())
                }),
        }
    }

    pub fn or(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        !self.and(inputs.into_iter().map(Signal::not))
    }

    /// Requires exactly `count` of some inputs, plain or negated, to hold.
    pub fn require_exactly(&mut self, inputs: Vec<Signal>, count: usize, label: &'static str) {
        self.counts.push((inputs, count, label));
    }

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
        self.requirements
            .push((signals.into_iter().collect(), label));
    }

    pub fn reward(&mut self, signal: Signal, weight: u32) {
        self.rewards.push((signal, weight));
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }

    /// The formula that maximises the rewards.
    pub fn lower(&self, target: Target) -> Result<Formula, Stop> {
        self.lower_with(target, None, &self.rewards)
    }

    /// The formula, without an objective, that asks whether one of `signals` can hold.
    pub fn lower_question(&self, target: Target, signals: &[Signal]) -> Result<Formula, Stop> {
        self.lower_with(target, Some(signals), &[])
    }

    fn lower_with(
        &self,
        target: Target,
        question: Option<&[Signal]>,
        rewards: &[(Signal, u32)],
    ) -> Result<Formula, Stop> {
        self.check()?;
        let is_variable = |signal: &Signal| signal.node() != 0;
        let requirements = self
            .requirements
            .iter()
            .map(|(signals, label)| (signals.as_slice(), label.as_str()));
        let goals = Goals {
            requirements: (requirements.chain(question.map(|signals| (signals, ""))))
                .filter(|(signals, _)| !signals.contains(&Signal::TRUE))
                .map(|(signals, label)| {
                    (
                        signals.iter().copied().filter(is_variable).collect(),
                        label.to_owned(),
                    )
                })
                .collect(),
            rewards: rewards
                .iter()
                .copied()
                .filter(|(signal, _)| is_variable(signal))
                .collect(),
            offset: rewards
                .iter()
                .filter(|(signal, _)| *signal == Signal::TRUE)
                .map(|&(_, weight)| i64::from(weight))
                .sum(),
        };
        Ok(match target {
            Target::Sat(counter) => Formula::Cnf(
                self.fill_cnf(
                    Cnf::new(self.inputs, counter, self.budget.clone())
                        .keeping_names(self.names.is_some()),
                    &goals,
                )?,
            ),
            Target::Ilp(solver) => Formula::Linear(
                self.fill_linear(
                    Linear::new(self.inputs, solver, self.budget.clone())
                        .keeping_names(self.names.is_some()),
                    &goals,
                )?,
            ),
        })
    }

    /// Each gate that matters, as its node, its inputs, and whether a goal gains if it is true and
    /// if it is false.
    fn gates_under(&self, goals: &Goals) -> impl Iterator<Item = (usize, &[Signal], [bool; 2])> {
        let mut is_wanted = vec![false; 2 * (1 + self.inputs + self.gates.len())];
        for signal in goals
            .requirements
            .iter()
            .flat_map(|(signals, _)| signals)
            .chain(goals.rewards.iter().map(|(signal, _)| signal))
        {
            is_wanted[signal.0 as usize] = true;
        }
        let gates = self
            .gates
            .iter()
            .enumerate()
            .map(|(index, inputs)| (1 + self.inputs + index, &**inputs));
        for (node, inputs) in gates.clone().rev() {
            for &input in inputs {
                is_wanted[input.0 as usize] |= is_wanted[2 * node];
                is_wanted[(!input).0 as usize] |= is_wanted[2 * node + 1];
            }
        }
        let gates = gates.map(move |(node, inputs)| {
            (node, inputs, [is_wanted[2 * node], is_wanted[2 * node + 1]])
        });
        gates.filter(|(.., wanted)| wanted.contains(&true))
    }

    fn fill_cnf(&self, mut cnf: Cnf, goals: &Goals) -> Result<Cnf, Stop> {
        let mut lits: FxHashMap<usize, Lit> = (1..).zip(cnf.decisions()).collect();
        let lit = |lits: &FxHashMap<usize, Lit>, signal: Signal| {
            if signal.is_negated() {
                !lits[&signal.node()]
            } else {
                lits[&signal.node()]
            }
        };
        for (node, inputs, _) in self.gates_under(goals) {
            cnf.name_constraints(|| format!("def_{}", self.gate_name(node)));
            let gate = cnf.and(inputs.iter().map(|&input| lit(&lits, input)));
            cnf.name_variable(gate, || self.gate_name(node));
            lits.insert(node, gate);
            cnf.check()?;
        }
        for (signals, count, label) in &self.counts {
            cnf.name_constraints(|| label.to_string());
            cnf.exactly(
                &signals
                    .iter()
                    .map(|&signal| lit(&lits, signal))
                    .collect::<Vec<_>>(),
                *count,
            );
        }
        for (signals, label) in &goals.requirements {
            cnf.name_constraints(|| label.clone());
            cnf.add_clause(signals.iter().map(|&signal| lit(&lits, signal)));
        }
        goals
            .rewards
            .iter()
            .for_each(|&(signal, weight)| cnf.reward(lit(&lits, signal), weight));
        cnf.offset = goals.offset;
        Ok(cnf)
    }

    fn fill_linear(&self, mut linear: Linear, goals: &Goals) -> Result<Linear, Stop> {
        let mut variables: FxHashMap<usize, Var> = (1..).zip(linear.decisions()).collect();
        let gates: Vec<_> = self.gates_under(goals).collect();
        variables.extend(
            gates
                .iter()
                .map(|&(node, ..)| (node, linear.continuous(0, 1))),
        );
        // A negated signal is 1 - x, and its 1 moves to the other side.
        let term = |signal: Signal| {
            (
                if signal.is_negated() { -1 } else { 1 },
                variables[&signal.node()],
            )
        };
        let add = |linear: &mut Linear, signals: &[Signal], relation, bound: usize| {
            let negated = signals.iter().filter(|signal| signal.is_negated()).count();
            linear.add_row(
                signals.iter().map(|&signal| term(signal)),
                relation,
                bound as i64 - negated as i64,
            );
        };
        for (node, inputs, [gains_if_true, gains_if_false]) in gates {
            let gate = Signal::of(node);
            linear.name_variable(variables[&node], || self.gate_name(node));
            linear.name_constraints(|| format!("def_{}", self.gate_name(node)));
            if gains_if_true {
                inputs
                    .iter()
                    .for_each(|&input| add(&mut linear, &[!gate, input], Relation::AtLeast, 1));
            }
            if gains_if_false {
                let clause: Vec<_> = inputs.iter().map(|&input| !input).chain([gate]).collect();
                add(&mut linear, &clause, Relation::AtLeast, 1);
            }
            linear.check()?;
        }
        for (signals, count, label) in &self.counts {
            linear.name_constraints(|| label.to_string());
            add(&mut linear, signals, Relation::Equal, *count);
        }
        for (signals, label) in &goals.requirements {
            linear.name_constraints(|| label.clone());
            add(&mut linear, signals, Relation::AtLeast, 1);
        }
        linear.offset = goals.offset as f64;
        for &(signal, weight) in &goals.rewards {
            let (sign, variable) = term(signal);
            linear.reward(variable, sign * i64::from(weight));
            linear.offset += f64::from(u32::from(signal.is_negated()) * weight);
        }
        Ok(linear)
    }
}

/// The requirements and rewards of one lowering, with the constants taken out.
struct Goals {
    requirements: Vec<(Vec<Signal>, String)>,
    rewards: Vec<(Signal, u32)>,
    offset: i64,
}
