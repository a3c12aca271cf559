//! Runs the chosen engine, has the rules replay its answer, and falls back to the native engine.

use num_bigint::BigUint;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::count::{Census, Count};
use super::outcome::Outcome;
use super::second_opinion::{self, Opinion};
use super::solver::Solver;
use super::workspace::{Workspace, replaying};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::platform::{self, Instant, Lost};
use crate::base::text::quoted;
use crate::formula::{Backend, Effort};
use crate::garden;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Instance, Marks, Objective, Position};
use crate::models::{Engine, Model};
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind, Solution, Status};

/// What one engine may use on one puzzle.
pub(super) struct Allowance {
    pub start: Instant,
    pub budget: Budget,
    pub threads: usize,
}

impl Solver {
    /// Solves a puzzle. The status is solved, unsolvable or unknown.
    ///
    /// # Errors
    ///
    /// If the model or objective is for the other puzzle, or if the engine's answer breaks the
    /// rules. Also if the native engine refutes what another solver or a formulation of yours
    /// claims. No fallback hides that.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.solve_in(puzzle, &mut Workspace::default())
    }

    /// As [`Solver::solve`], with memory that is kept for the next puzzle.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn solve_in(&self, puzzle: &Puzzle, workspace: &mut Workspace) -> Result<Outcome, Error> {
        self.solve_marked(puzzle, Marks::NONE, workspace)
    }

    /// As [`Solver::solve`], for a solution that keeps the bulbs and dots of a position.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn solve_position(&self, position: &Position) -> Result<Outcome, Error> {
        self.solve_marked(
            &position.board.clone().into(),
            &position.marks,
            &mut Workspace::default(),
        )
    }

    /// Counts the solutions of a board, and stops at `limit`, or at 1 if that is 0. It never falls
    /// back.
    ///
    /// # Errors
    ///
    /// If the model is for gardens, or if one of the engine's solutions breaks the rules.
    pub fn count(&self, board: &Board, limit: u64) -> Result<Count, Error> {
        Ok(self
            .count_in(board, Some(limit), &mut Workspace::default())?
            .value
            .count)
    }

    /// As [`Solver::count`], with memory that is kept for the next board, and with all that is
    /// known of a count that stops. `None` is no limit, and then [`Census::digits`] has a count of
    /// any size.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn count_in(
        &self,
        board: &Board,
        limit: Option<u64>,
        workspace: &mut Workspace,
    ) -> Result<Finding<Census>, Error> {
        self.count_marked(board.into(), limit, workspace)
    }

    /// As [`Solver::count_in`], for the solutions that keep the bulbs and dots of a position.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn count_position(
        &self,
        position: &Position,
        limit: Option<u64>,
    ) -> Result<Finding<Census>, Error> {
        self.count_marked(position.into(), limit, &mut Workspace::default())
    }

    pub(crate) fn solve_marked(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        workspace: &mut Workspace,
    ) -> Result<Outcome, Error> {
        let mut outcome = self.attempt(puzzle, marks, workspace)?;
        if outcome.status == Status::Invalid {
            let engine = outcome.engine.unwrap_or(Engine::Native);
            return Err(self.broken_rule(
                puzzle.kind(),
                engine,
                outcome.reason().unwrap_or_default(),
            ));
        } else if let Some(Stop::Malformed(cause)) = outcome.stop {
            return Err(Error::input(cause));
        } else if matches!(outcome.status, Status::Solved | Status::Unsolvable) {
            return self.cross_examined(outcome, puzzle, marks);
        }
        outcome.status = Status::Unknown;
        if !self.fallback
            || matches!(self.chosen_engine(), Engine::Native | Engine::Auto)
            || self.limits.is_cancelled()
        {
            return self.cross_examined(outcome, puzzle, marks);
        }
        let mut rescue = self
            .clone()
            .engine(Engine::Native)
            .solve_marked(puzzle, marks, workspace)?;
        let reason = match (outcome.reason.take(), &rescue.reason) {
            (Some(first), Some(second)) => {
                Some(format!("{first}; then, in the native engine, {second}"))
            }
            (first, _) => first,
        };
        (rescue.fell_back_from, rescue.reason) = (outcome.engine, reason);
        rescue.absorb(outcome);
        Ok(rescue)
    }

    /// The chosen engine's own outcome, whatever its status.
    pub(crate) fn attempt(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        workspace: &mut Workspace,
    ) -> Result<Outcome, Error> {
        self.objective.require_applies_to(puzzle)?;
        let (start, threads) = (
            Instant::now(),
            self.limits.threads + workspace.spare_threads,
        );
        let allowance = Allowance {
            start,
            budget: self.limits.since(start),
            threads,
        };
        match self.chosen_engine() {
            Engine::Auto => self.attempt_auto(puzzle, marks, allowance, workspace),
            engine => self.attempt_by(engine, puzzle, marks, allowance, workspace),
        }
    }

    pub(super) fn attempt_by(
        &self,
        engine: Engine,
        puzzle: &Puzzle,
        marks: &Marks,
        Allowance {
            start,
            budget,
            threads,
        }: Allowance,
        workspace: &mut Workspace,
    ) -> Result<Outcome, Error> {
        let model = self.model_of(engine, puzzle.kind());
        let (mut claim, effort) = match (&model, puzzle) {
            (Some(model), _) => {
                model.require_applies_to(puzzle)?;
                let (copy, puzzle, marks, objective) =
                    (model.clone(), puzzle.clone(), marks.clone(), self.objective);
                self.supervise(model, budget, move |backend| {
                    copy.solve(&puzzle, &marks, objective, backend)
                })?
            }
            (None, Puzzle::LightUp(board)) => {
                let finding = super::native::solve(
                    workspace,
                    Instance { board, marks },
                    self.objective,
                    &budget,
                );
                (finding.map(|best| best.map(Solution::Bulbs).into()), None)
            }
            (None, Puzzle::Garden(garden)) => (
                garden::native::solve(garden, threads, &budget).into_claim(),
                None,
            ),
        };
        if let (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) = (puzzle, &claim.value.best)
            && let Err(broken_mark) = marks.verify(board, bulbs)
        {
            claim = Finding::stopped(Stop::Invalid(broken_mark));
        }
        let mut outcome = Outcome::judge(puzzle, claim, start, &mut workspace.referee);
        (outcome.engine, outcome.effort, outcome.objective) =
            (Some(engine), effort, self.objective);
        if let Some(model) = model {
            let engine = *outcome.engine.insert(model.engine_after(effort));
            let is_garden = puzzle.kind() == PuzzleKind::Garden;
            let has_own_bound = match puzzle {
                Puzzle::Garden(garden) => {
                    outcome.bound < Some(garden::rules::most_conceivable(garden))
                }
                Puzzle::LightUp(_) => false,
            };
            let claim = match outcome.status {
                Status::Unsolvable => Some("there is no solution"),
                Status::Solved if is_garden || self.objective != Objective::Any => {
                    Some("the solution is optimal")
                }
                Status::Unknown | Status::Failed if has_own_bound => Some("the bound holds"),
                _ => None,
            };
            outcome.unverified = claim.and_then(|claim| self.hearsay(&model, engine, claim));
            outcome.formulation = Some(model.formulation().to_owned());
            (outcome.model, outcome.solver) = (
                Some(model.name().to_owned()),
                Some(self.solver_of(&model, engine)),
            );
        }
        Ok(outcome)
    }

    pub(crate) fn count_marked(
        &self,
        instance: Instance,
        limit: Option<u64>,
        workspace: &mut Workspace,
    ) -> Result<Finding<Census>, Error> {
        let mut counted = self.attempt_count(instance, limit, Instant::now(), workspace)?;
        match &counted.stop {
            Some(Stop::Invalid(rule)) => {
                Err(self.broken_rule(PuzzleKind::LightUp, counted.value.engine, rule))
            }
            Some(Stop::Malformed(cause)) => Err(Error::input(cause)),
            _ => self.recount(&mut counted.value, instance).map(|()| counted),
        }
    }

    /// The chosen engine's own count, within the time that is left since `start`.
    pub(crate) fn attempt_count(
        &self,
        instance: Instance,
        limit: Option<u64>,
        start: Instant,
        workspace: &mut Workspace,
    ) -> Result<Finding<Census>, Error> {
        let (model, budget) = (
            self.model_for(PuzzleKind::LightUp),
            self.limits.since(start),
        );
        let limit = limit.map(|limit| limit.max(1));
        let (Finding { value: found, stop }, effort) = match &model {
            None => (
                super::native::count(workspace, instance, limit, &budget),
                None,
            ),
            Some(model) => self.count_by(model, instance, limit.unwrap_or(u64::MAX), budget)?,
        };
        let engine = model
            .as_ref()
            .map_or(Engine::Native, |model| model.engine_after(effort));
        let saturated = u64::try_from(&found).unwrap_or(u64::MAX);
        let found = limit
            .filter(|&limit| limit < saturated || found.bits() > 64)
            .map_or(found, BigUint::from);
        let small = Count::up_to(limit.unwrap_or(u64::MAX), saturated);
        let count = if stop.is_some() {
            Count::Unknown
        } else {
            small
        };
        let is_exact = matches!(count, Count::Exactly(_)) || stop.is_none() && limit.is_none();
        let claim = if small == Count::Exactly(0) {
            "there is no solution"
        } else {
            "there are no more solutions"
        };
        let census = Census {
            found,
            is_exact,
            count,
            engine,
            effort,
            true_count: None,
            solver: model.as_ref().map(|model| self.solver_of(model, engine)),
            unverified: model
                .as_ref()
                .filter(|_| is_exact)
                .and_then(|model| self.hearsay(model, engine, claim)),
            model: model.map(|model| model.name().to_owned()),
            elapsed: start.elapsed(),
        };
        Ok(Finding {
            value: census,
            stop,
        })
    }

    fn count_by(
        &self,
        model: &Model,
        instance: Instance,
        limit: u64,
        budget: Budget,
    ) -> Result<(Finding<BigUint>, Option<Effort>), Error> {
        model.require_applies_to(&instance.board.clone().into())?;
        let position = Position {
            board: instance.board.clone(),
            marks: instance.marks.clone(),
        };
        // Kept out here, so that it outlasts a solver that is left behind.
        let found = Arc::new(AtomicU64::new(0));
        let (copy, passed) = (model.clone(), found.clone());
        let count = move |backend: &mut Backend| {
            replaying((&position).into(), &mut Referee::default(), |replay| {
                let visit = |bulbs: &[usize]| {
                    replay(bulbs).map_continue(|()| _ = passed.fetch_add(1, Relaxed))
                };
                Finding::of(|()| copy.count(&position, limit, backend, visit).map(drop))
            })
        };
        let (finding, effort) = self.supervise(model, budget, count)?;
        Ok((finding.map(|()| found.load(Relaxed).into()), effort))
    }

    /// Tests what an outcome says on the word of another, and drops that caveat if the native
    /// engine says the same.
    fn cross_examined(
        &self,
        mut outcome: Outcome,
        puzzle: &Puzzle,
        marks: &Marks,
    ) -> Result<Outcome, Error> {
        if outcome.unverified.is_none() {
            return Ok(outcome);
        }
        match second_opinion::on_outcome(&outcome, puzzle, marks, &self.limits)? {
            Opinion::Confirmed => outcome.unverified = None,
            Opinion::Unsettled => {}
            Opinion::Refuted(refutation) => {
                let engine = outcome.engine.unwrap_or(Engine::Sat);
                return Err(self.blame(puzzle.kind(), engine, &format!("says {refutation}")));
            }
        }
        Ok(outcome)
    }

    /// The same for a count. That of a user's formula stands, since it is what they asked for.
    fn recount(&self, census: &mut Census, instance: Instance) -> Result<(), Error> {
        let is_users_formula = self
            .model_for(PuzzleKind::LightUp)
            .is_some_and(|model| !model.is_ours());
        if census.unverified.is_none() {
            return Ok(());
        }
        // One more solution is enough to refute a count.
        let limit = u64::try_from(&census.found + 1_u32)
            .ok()
            .filter(|_| !is_users_formula);
        let ours = second_opinion::count(instance, limit, &self.limits)?;
        let has_more = ours.found > census.found;
        if is_users_formula {
            census.true_count = ours.digits().filter(|_| has_more);
        } else if has_more {
            let fault = format!(
                "gives a count of {}, but the native engine finds more solutions",
                census.found
            );
            return Err(self.blame(PuzzleKind::LightUp, census.engine, &fault));
        } else if ours.is_exact {
            census.unverified = None;
        }
        Ok(())
    }

    fn broken_rule(&self, puzzle: PuzzleKind, engine: Engine, rule: &str) -> Error {
        self.blame(
            puzzle,
            engine,
            &format!("gives an answer that breaks the rules: {rule}"),
        )
    }

    /// A wrong answer is a fault in bulbs only if nothing of the user's had a part in it.
    fn blame(&self, puzzle: PuzzleKind, engine: Engine, fault: &str) -> Error {
        let users_model = self.model_for(puzzle).filter(|model| !model.is_ours());
        let solver = self.outside_solver(engine).map(quoted);
        let Some(model) = users_model else {
            return match solver {
                Some(solver) => Error::input(format!("the solver {solver} {fault}")),
                None => Error::fault(format!("the {engine} engine {fault}")),
            };
        };
        let kind = if model.is_encoder() {
            "encoder"
        } else {
            "model"
        };
        let on_solver = solver
            .map(|solver| format!(", on the solver {solver},"))
            .unwrap_or_default();
        let name = quoted(model.name());
        Error::input(format!(
            "the {kind} {name}{on_solver} {fault}; `bulbs audit` shows what is wrong with a formula"
        ))
    }

    fn outside_solver(&self, engine: Engine) -> Option<&str> {
        self.sat_solver
            .as_ref()
            .filter(|_| engine == Engine::Sat)
            .map(|program| program.label.as_str())
    }

    fn solver_of(&self, model: &Model, engine: Engine) -> String {
        self.outside_solver(engine)
            .map_or_else(|| model.solver_name(engine), String::from)
    }

    /// Says whose word a claim is, unless it is our own engine's.
    fn hearsay(&self, model: &Model, engine: Engine, claim: &str) -> Option<String> {
        let whose = match (self.outside_solver(engine), model.is_ours()) {
            (None, true) => return None,
            (Some(_), true) => "the other solver's word".to_owned(),
            (None, false) => format!("the word of the model {}", quoted(model.name())),
            (Some(_), false) => format!(
                "the other solver's word, on the model {}",
                quoted(model.name())
            ),
        };
        Some(format!("that {claim} is {whose}"))
    }

    /// Runs a model on a thread of its own. A solver can be slow to notice its limit on a large
    /// formula; then it is left behind to wind down, and the limit still holds for the caller.
    pub(crate) fn supervise<T: Default + Send + 'static>(
        &self,
        model: &Model,
        budget: Budget,
        work: impl FnOnce(&mut Backend) -> Finding<T> + Send + 'static,
    ) -> Result<(Finding<T>, Option<Effort>), Error> {
        /// How many polls a solver gets, past its limit, to hand in its best so far.
        const GRACE: u32 = 12;
        let backend = Backend::new(budget.clone(), self.sat_solver.clone());
        let mut polls_late = 0;
        let keep_waiting = || {
            polls_late += u32::from(budget.check_clock().is_err());
            polls_late <= GRACE
        };
        let supervised = platform::supervise(move || backend.account_for(work), keep_waiting);
        self.sat_solver
            .iter()
            .try_for_each(Program::require_started)?;
        let stop = match supervised {
            Ok((finding, effort)) => return Ok((finding, Some(effort))),
            // Solvers and users' encoders have their panics caught, so this one is ours.
            Err(Lost::Panicked) => {
                return Err(Error::fault(format!(
                    "the model {} panicked",
                    quoted(model.name())
                )));
            }
            Err(Lost::Abandoned) => budget.check_clock().err().unwrap_or(Stop::TimeLimit),
            Err(Lost::NotStarted(error)) => Stop::Failed(error.to_string()),
        };
        Ok((Finding::stopped(stop), None))
    }
}

impl Objective {
    pub(crate) fn require_applies_to(self, puzzle: &Puzzle) -> Result<(), Error> {
        if self != Self::Any && puzzle.kind() == PuzzleKind::Garden {
            return Err(Error::usage(format!(
                "the objective `{self}` is for Light Up; a garden always asks for the most flowers"
            )));
        }
        Ok(())
    }
}
