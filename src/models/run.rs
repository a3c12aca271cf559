//! Takes a puzzle through a model: to a formula, to the backend, and back to an answer.

use std::ops::ControlFlow;

use super::Model;
use super::definition::Encoder;
use crate::base::finding::{Finding, Stop, caught};
use crate::formula::{Assignment, Backend, Cnf, Counter, Formula, Linear, Target};
use crate::garden::Garden;
use crate::garden::encode::{timeline, waves};
use crate::light_up::{Instance, Marks, Objective};
use crate::puzzle::{Claim, Puzzle, Solution};

/// The name of each decision of a puzzle's formulas, such as `bulb_r2c5`.
pub(crate) fn decision_names(puzzle: &Puzzle) -> Vec<String> {
    crate::formats::results::decisions(puzzle)
        .into_iter()
        .map(|decision| decision.name)
        .collect()
}

/// Comments for a CNF, which say what its first variables stand for.
pub(crate) fn variable_notes(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    (1..)
        .zip(decision_names(puzzle))
        .map(|(number, name)| format!("{number} {name}"))
}

impl Model {
    pub(crate) fn is_one_formula(&self) -> bool {
        !matches!(self.0.encoder, Encoder::Waves(..))
    }

    /// Whether a built-in model solves this garden in a moment, given at most the judge's sites.
    pub(crate) fn is_quick_on(&self, garden: &Garden) -> bool {
        let Encoder::Timeline(target, options) = self.0.encoder else {
            return true;
        };
        match (target, options.merge_equal_signals) {
            (Target::Sat(_), true) => true,
            (Target::Sat(_), false) => garden.land() <= 64,
            (Target::Ilp(_), true) => garden.land() <= 36,
            (Target::Ilp(_), false) => garden.land() <= 14,
        }
    }

    /// The formula of a model that is one. Where its horizon needs proving, a SAT solver does it.
    pub(crate) fn encode(
        &self,
        puzzle: &Puzzle,
        objective: Objective,
        backend: &mut Backend,
    ) -> Result<Formula, Stop> {
        let decisions = match puzzle {
            Puzzle::LightUp(board) => board.whites().count(),
            Puzzle::Garden(garden) => 2 * garden.sites.len(),
        };
        let mut formula = match (&self.0.encoder, puzzle) {
            (Encoder::Program(program, variables), _) => {
                super::program::encode(program, variables, puzzle, backend)?
            }
            (Encoder::Cnf(counter, fill), _) => {
                let mut cnf = Cnf::new(decisions, *counter, backend.budget.clone())
                    .keeping_names(backend.keeps_names);
                self.guarded(|| fill(puzzle, &mut cnf))?;
                Formula::Cnf(cnf)
            }
            (Encoder::Linear(solver, fill), _) => {
                let mut linear = Linear::new(decisions, *solver, backend.budget.clone())
                    .keeping_names(backend.keeps_names);
                self.guarded(|| fill(puzzle, &mut linear))?;
                Formula::Linear(linear)
            }
            (Encoder::Timeline(target, options), Puzzle::Garden(garden)) => timeline::encode(
                garden,
                *options,
                Target::Sat(Counter::Adder),
                *target,
                backend,
            )?,
            _ => {
                return Err(Stop::Failed(
                    "this model is not one formula for this puzzle".to_owned(),
                ));
            }
        };
        match objective {
            Objective::Any => {}
            Objective::Fewest => formula.penalise_decisions(),
            Objective::Most => formula.reward_decisions(),
        }
        formula.check().map(|()| formula)
    }

    fn guarded(&self, fill: impl FnOnce() -> Result<(), Stop>) -> Result<(), Stop> {
        if self.is_ours() { fill() } else { caught(fill) }
    }

    fn encode_position(
        &self,
        Instance { board, marks }: Instance,
        objective: Objective,
        backend: &mut Backend,
    ) -> Result<Formula, Stop> {
        let mut formula = self.encode(&board.clone().into(), objective, backend)?;
        let mut decisions = board.whites().enumerate();
        for (cell, has_bulb) in marks.iter() {
            let (decision, _) = decisions
                .find(|&(_, white)| white == cell)
                .expect("marks are on white cells, in order");
            formula.fix(decision, has_bulb);
        }
        Ok(formula)
    }

    pub(crate) fn solve(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        objective: Objective,
        backend: &mut Backend,
    ) -> Claim {
        let formula = match (&self.0.encoder, puzzle) {
            (Encoder::Waves(target, options), Puzzle::Garden(garden)) => {
                return waves::solve(garden, *options, *target, backend).into_claim();
            }
            // Here the model's own solver proves the horizon, so that it leans on no other engine.
            (Encoder::Timeline(target, options), Puzzle::Garden(garden)) => {
                timeline::encode(garden, *options, *target, *target, backend)
            }
            (_, Puzzle::LightUp(board)) => {
                self.encode_position(Instance { board, marks }, objective, backend)
            }
            _ => self.encode(puzzle, objective, backend),
        };
        let finding =
            formula.map_or_else(Finding::stopped, |formula| backend.maximise(formula, None));
        let solution = |best: Assignment| match puzzle {
            Puzzle::LightUp(board) => Solution::Bulbs(board.bulbs(&best.decisions)),
            Puzzle::Garden(garden) => Solution::Flowers(
                best.value.max(0) as usize,
                Some(garden.placement(&best.decisions)),
            ),
        };
        finding.map(|best| best.map(solution).into())
    }

    /// Counts the solutions of a board, up to `limit`. `visit` sees each, and can end the count
    /// early.
    pub(crate) fn count<'a>(
        &self,
        instance: impl Into<Instance<'a>>,
        limit: u64,
        backend: &mut Backend,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<u64, Stop> {
        let instance @ Instance { board, .. } = instance.into();
        let formula = self.encode_position(instance, Objective::Any, backend)?;
        let mut count = 0;
        backend.enumerate(formula, |decisions| {
            count += 1;
            visit(&board.bulbs(decisions))?;
            if count < limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(count)
    }
}
