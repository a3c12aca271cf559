//! Finds the mistakes in a position, or else the next deductions. The native engine's solution
//! checks each.

use super::advice::{Advice, HintStatus, Step};
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::light_up::deduce::{Play, next_deduction, next_nested};
use crate::light_up::{Instance, Position};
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
    pub(crate) fn run_showing(
        &self,
        position: &Position,
        mut show: impl FnMut(&Step),
    ) -> Result<Finding<Advice>, Error> {
        let (board, budget, workspace) = (
            &position.board,
            &self.limits.start(),
            &mut Workspace::default(),
        );
        let finding = Finding::of(|advice: &mut Advice| {
            advice.status =
                if let Some(solution) = workspace.one_solution(position.into(), budget)? {
                    let keep = |step| {
                        show(&step);
                        advice.steps.push(step);
                    };
                    self.deduce(position.into(), &solution, budget, workspace, keep)?
                } else if let Some(solution) = workspace.one_solution(board.into(), budget)? {
                    let mistakes =
                        Mistakes::find(position.into(), &solution, budget, workspace).complete()?;
                    (advice.mistakes, advice.are_joint) = (
                        board.size.cells(&mistakes.all()),
                        !mistakes.joint.is_empty(),
                    );
                    HintStatus::Mistake
                } else {
                    HintStatus::Unsolvable
                };
            Ok(())
        });
        finding.or_fault(Engine::Native)
    }

    fn deduce(
        &self,
        instance @ Instance { board, marks }: Instance,
        solution: &[usize],
        budget: &Budget,
        workspace: &mut Workspace,
        mut keep: impl FnMut(Step),
    ) -> Result<HintStatus, Stop> {
        let mut near = self
            .near
            .and_then(|cell| board.size.index(cell))
            .unwrap_or(0);
        let (mut play, mut varying) = (Play::new(board, marks), None);
        while !play.is_finished() {
            budget.check_clock()?;
            let deduction = match next_deduction(&mut play, near, budget)? {
                Some(deduction) => deduction,
                None => {
                    if varying.is_none() {
                        varying = Some(
                            Rivals::of(instance, solution, budget, workspace)?
                                .varying_cells()
                                .complete()?,
                        );
                    }
                    let mut settled = play.open_cells();
                    settled.retain(|cell| {
                        varying
                            .iter()
                            .all(|varying| varying.binary_search(cell).is_err())
                    });
                    if settled.is_empty() {
                        return Ok(HintStatus::Ambiguous);
                    }
                    let Some(deduction) = next_nested(&mut play, settled, near, budget)? else {
                        return Ok(HintStatus::Stuck);
                    };
                    deduction
                }
            };
            let (cells, has_bulb) = (&deduction.inference.cells, deduction.inference.has_bulb);
            if let Some(&cell) = cells
                .iter()
                .find(|cell| solution.binary_search(cell).is_ok() != has_bulb)
            {
                return Err(Stop::Invalid(format!(
                    "a deduction contradicts it at {}",
                    board.size.cell(cell)
                )));
            }
            keep(Step::of(board, &deduction));
            if !self.all {
                return Ok(HintStatus::Step);
            }
            play.add(cells.iter().map(|&cell| (cell, has_bulb)));
            near = cells[0];
        }
        Ok(HintStatus::Solved)
    }
}
