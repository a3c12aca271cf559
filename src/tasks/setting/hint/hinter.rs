//! Finds the mistakes in a position, or else the next deductions.
//!
//! The native engine first looks for a solution that keeps the marks. Every deduction is checked
//! against that solution before it is told, so a fault in either is an error and never a hint.

use super::advice::{Advice, HintStatus};
use super::objection::Objection;
use super::step::Step;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::light_up::deduce::{Inference, Play, next_deduction, next_nested};
use crate::light_up::{Board, Instance, Position};
use crate::models::Engine;
use crate::solve::{Rivals, Workspace};
use crate::tasks::setting::analyze::Mistakes;

/// Gives the easiest next deduction from a position, and nothing else.
#[derive(Clone, Debug, Default)]
pub struct Hinter {
    all: bool,
    near: Option<Cell>,
    limits: Limits,
}

impl Hinter {
    /// A hinter that gives one step, within the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to go on to the end.
    #[must_use]
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Of equally easy steps, starts with the one nearest this cell, such as the player's last
    /// move.
    #[must_use]
    pub fn near(self, cell: Cell) -> Self {
        Self {
            near: Some(cell),
            ..self
        }
    }

    /// Sets the time limit and the handle.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Advises on a position. Stopped work keeps the steps that it had found.
    ///
    /// # Errors
    ///
    /// If a deduction and the native engine contradict each other.
    pub fn run(&self, position: &Position) -> Result<Finding<Advice>, Error> {
        self.run_showing(position, |_| ())
    }

    /// As [`Hinter::run`]. `show` gets each step as it is found, so that its time counts towards
    /// the limit.
    ///
    /// # Errors
    ///
    /// If a deduction and the native engine contradict each other.
    pub fn run_showing(
        &self,
        position: &Position,
        mut show: impl FnMut(&Step),
    ) -> Result<Finding<Advice>, Error> {
        let mut adviser = Adviser {
            request: self,
            instance: position.into(),
            budget: &self.limits.start(),
            workspace: Workspace::default(),
            varying: None,
            show: &mut show,
        };
        Finding::of(|advice| adviser.advise(advice)).or_fault(Engine::Native)
    }
}

/// A hinter at work on one position.
struct Adviser<'a> {
    request: &'a Hinter,
    instance: Instance<'a>,
    budget: &'a Budget,
    workspace: Workspace,
    /// The cells in which the solutions that keep the marks differ, once they have been needed.
    varying: Option<Vec<usize>>,
    show: &'a mut dyn FnMut(&Step),
}

impl Adviser<'_> {
    fn advise(&mut self, advice: &mut Advice) -> Result<(), Stop> {
        if let Some(solution) = self.workspace.one_solution(self.instance, self.budget)? {
            advice.status = self.deduce(&solution, &mut advice.steps)?;
            return Ok(());
        }
        let board = self.instance.board;
        let Some(solution) = self.workspace.one_solution(board.into(), self.budget)? else {
            advice.status = HintStatus::Unsolvable;
            return Ok(());
        };
        let mistakes = Mistakes::find(self.instance, &solution, self.budget, &mut self.workspace)
            .complete()?;
        advice.status = HintStatus::Mistake;
        advice.mistakes = board.size.cells(&mistakes.all());
        advice.are_joint = !mistakes.joint.is_empty();
        if !advice.are_joint {
            advice.why = Objection::find(self.instance, &mistakes.single, self.budget)?;
        }
        Ok(())
    }

    fn deduce(&mut self, solution: &[usize], steps: &mut Vec<Step>) -> Result<HintStatus, Stop> {
        let Instance { board, marks } = self.instance;
        let asked_near = self.request.near.and_then(|cell| board.size.index(cell));
        let mut near = asked_near.unwrap_or(0);
        let mut play = Play::new(board, marks);
        while !play.is_finished() {
            self.budget.check_clock()?;
            let mut deduction = next_deduction(&mut play, near, self.budget)?;
            if deduction.is_none() {
                // Nested suppositions are dear, so they are tried only where one could succeed.
                let settled = self.alike_in_all_solutions(play.open_cells(), solution)?;
                if settled.is_empty() {
                    return Ok(HintStatus::Ambiguous);
                }
                deduction = next_nested(&mut play, settled, near, self.budget)?;
            }
            let Some(deduction) = deduction else {
                return Ok(HintStatus::Stuck);
            };
            let inference = &deduction.inference;
            require_holds_in(solution, inference, board)?;

            let step = Step::of(board, &deduction);
            (self.show)(&step);
            steps.push(step);
            if !self.request.all {
                return Ok(HintStatus::Step);
            }
            play.add(
                inference
                    .cells
                    .iter()
                    .map(|&cell| (cell, inference.has_bulb)),
            );
            near = inference.cells[0];
        }
        Ok(HintStatus::Solved)
    }

    /// Those of `cells` on which all solutions that keep the marks agree.
    fn alike_in_all_solutions(
        &mut self,
        mut cells: Vec<usize>,
        solution: &[usize],
    ) -> Result<Vec<usize>, Stop> {
        let varying = match &self.varying {
            Some(varying) => varying,
            None => {
                let varying =
                    Rivals::of(self.instance, solution, self.budget, &mut self.workspace)?
                        .varying_cells()
                        .complete()?;
                self.varying.insert(varying)
            }
        };
        cells.retain(|cell| varying.binary_search(cell).is_err());
        Ok(cells)
    }
}

fn require_holds_in(solution: &[usize], inference: &Inference, board: &Board) -> Result<(), Stop> {
    for &cell in &inference.cells {
        if solution.binary_search(&cell).is_ok() != inference.has_bulb {
            let cell = board.size.cell(cell);
            return Err(Stop::Invalid(format!(
                "a deduction contradicts it at {cell}"
            )));
        }
    }
    Ok(())
}
