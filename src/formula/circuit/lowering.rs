//! Writes the gates that matter, and the goals, as clauses or as rows.

use rustc_hash::FxHashMap;

use super::signal::Signal;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::{Cnf, Formula, Linear, Lit, Relation, Target, Var};

/// Exactly `count` of the inputs hold.
pub(super) struct Exactly {
    pub inputs: Vec<Signal>,
    pub count: usize,
    pub label: &'static str,
}

/// At least one of the signals holds.
pub(super) struct Requirement {
    pub signals: Vec<Signal>,
    pub label: String,
}

/// The requirements and rewards of one formula, with the constant signals taken out.
#[derive(Default)]
pub(super) struct Goals {
    requirements: Vec<Requirement>,
    rewards: Vec<(Signal, u32)>,
    /// The rewards that are always earned.
    offset: i64,
}

impl Goals {
    pub fn require_any(&mut self, signals: &[Signal], label: &str) {
        if signals.contains(&Signal::TRUE) {
            return;
        }
        let open = signals
            .iter()
            .copied()
            .filter(|signal| !signal.is_constant());
        self.requirements.push(Requirement {
            signals: open.collect(),
            label: label.to_owned(),
        });
    }

    pub fn reward(&mut self, signal: Signal, weight: u32) {
        match signal {
            Signal::TRUE => self.offset += i64::from(weight),
            Signal::FALSE => {}
            _ => self.rewards.push((signal, weight)),
        }
    }

    /// The signals that the goals want to hold.
    pub fn signals(&self) -> impl Iterator<Item = Signal> {
        let required = self
            .requirements
            .iter()
            .flat_map(|requirement| &requirement.signals);
        let rewarded = self.rewards.iter().map(|(signal, _)| signal);
        required.chain(rewarded).copied()
    }
}

/// A gate, and the sides from which the goals push on it.
pub(super) struct Gate<'a> {
    pub output: Signal,
    pub inputs: &'a [Signal],
    pub gains_if_true: bool,
    pub gains_if_false: bool,
}

/// The part of a circuit that goes into one formula.
pub(super) struct Lowering<'a> {
    pub inputs: usize,
    /// Each comes after those that it reads.
    pub gates: Vec<Gate<'a>>,
    pub counts: &'a [Exactly],
    pub goals: Goals,
    pub names: Option<&'a FxHashMap<usize, String>>,
}

impl Lowering<'_> {
    pub fn to_formula(&self, target: Target, budget: Budget) -> Result<Formula, Stop> {
        let keeps_names = self.names.is_some();
        match target {
            Target::Sat(counter) => {
                let cnf = Cnf::new(self.inputs, counter, budget).keeping_names(keeps_names);
                self.fill_cnf(cnf).map(Formula::Cnf)
            }
            Target::Ilp(solver) => {
                let linear = Linear::new(self.inputs, solver, budget).keeping_names(keeps_names);
                self.fill_linear(linear).map(Formula::Linear)
            }
        }
    }

    fn name_of(&self, gate: &Gate) -> String {
        let node = gate.output.node();
        match self.names.and_then(|names| names.get(&node)) {
            Some(name) => name.clone(),
            None => format!("gate{node}"),
        }
    }

    fn fill_cnf(&self, mut cnf: Cnf) -> Result<Cnf, Stop> {
        let mut lits = Literals((1..).zip(cnf.decisions()).collect());
        for gate in &self.gates {
            cnf.name_constraints(|| format!("def_{}", self.name_of(gate)));
            let output = cnf.and(lits.of_all(gate.inputs));
            cnf.name_variable(output, || self.name_of(gate));
            lits.0.insert(gate.output.node(), output);
            cnf.check()?;
        }
        for Exactly {
            inputs,
            count,
            label,
        } in self.counts
        {
            let inputs: Vec<_> = lits.of_all(inputs).collect();
            cnf.name_constraints(|| label.to_string());
            cnf.exactly(&inputs, *count);
        }
        for Requirement { signals, label } in &self.goals.requirements {
            cnf.name_constraints(|| label.clone());
            cnf.add_clause(lits.of_all(signals));
        }
        for &(signal, weight) in &self.goals.rewards {
            cnf.reward(lits.of(signal), weight);
        }
        cnf.offset = self.goals.offset;
        Ok(cnf)
    }

    fn fill_linear(&self, linear: Linear) -> Result<Linear, Stop> {
        let mut rows = Rows {
            variables: (1..).zip(linear.decisions()).collect(),
            linear,
        };
        for gate in &self.gates {
            let variable = rows.linear.continuous(0, 1);
            rows.linear.name_variable(variable, || self.name_of(gate));
            rows.variables.insert(gate.output.node(), variable);
        }
        for gate in &self.gates {
            rows.linear
                .name_constraints(|| format!("def_{}", self.name_of(gate)));
            rows.bound(gate);
            rows.linear.check()?;
        }
        for Exactly {
            inputs,
            count,
            label,
        } in self.counts
        {
            rows.linear.name_constraints(|| label.to_string());
            rows.add(inputs, Relation::Equal, *count);
        }
        for Requirement { signals, label } in &self.goals.requirements {
            rows.linear.name_constraints(|| label.clone());
            rows.add(signals, Relation::AtLeast, 1);
        }
        rows.linear.offset = self.goals.offset as f64;
        for &(signal, weight) in &self.goals.rewards {
            rows.reward(signal, weight);
        }
        Ok(rows.linear)
    }
}

/// The literal of each node.
struct Literals(FxHashMap<usize, Lit>);

impl Literals {
    fn of(&self, signal: Signal) -> Lit {
        let lit = self.0[&signal.node()];
        if signal.is_negated() { !lit } else { lit }
    }

    fn of_all(&self, signals: &[Signal]) -> impl Iterator<Item = Lit> + Clone {
        signals.iter().map(|&signal| self.of(signal))
    }
}

/// A linear program that is written in signals. A negated signal is 1 - x.
struct Rows {
    linear: Linear,
    /// The variable of each node.
    variables: FxHashMap<usize, Var>,
}

impl Rows {
    /// Requires the sum of the signals to relate so to `bound`.
    fn add(&mut self, signals: &[Signal], relation: Relation, bound: usize) {
        let term = |signal: &Signal| {
            let sign = if signal.is_negated() { -1 } else { 1 };
            (sign, self.variables[&signal.node()])
        };
        let negated = signals.iter().filter(|signal| signal.is_negated()).count();
        self.linear.add_row(
            signals.iter().map(term),
            relation,
            bound as i64 - negated as i64,
        );
    }

    /// Keeps a gate from passing its true value, on the sides where that would pay.
    fn bound(&mut self, gate: &Gate) {
        if gate.gains_if_true {
            for &input in gate.inputs {
                self.add(&[!gate.output, input], Relation::AtLeast, 1);
            }
        }
        if gate.gains_if_false {
            let mut clause: Vec<_> = gate.inputs.iter().map(|&input| !input).collect();
            clause.push(gate.output);
            self.add(&clause, Relation::AtLeast, 1);
        }
    }

    fn reward(&mut self, signal: Signal, weight: u32) {
        let variable = self.variables[&signal.node()];
        if signal.is_negated() {
            self.linear.offset += f64::from(weight);
            self.linear.reward(variable, -i64::from(weight));
        } else {
            self.linear.reward(variable, i64::from(weight));
        }
    }
}
