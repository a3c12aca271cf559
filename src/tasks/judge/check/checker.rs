//! Judges one answer, by the rules where they suffice and with an engine where they do not.
//!
//! The rules alone settle whether bulbs solve a board. "There is no solution" and "these are the
//! most flowers" speak of every possible answer, so for those the puzzle is solved.

use super::assessment::{Assessment, BrokenRule, Judgement};
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::text::counted;
use crate::garden::{self, Garden, Placement};
use crate::light_up::rules::Violation;
use crate::light_up::{Board, Instance, Marks};
use crate::models::Engine;
use crate::puzzle::{Answer, Puzzle, Solution, Status};
use crate::solve::{Outcome, Solver, Workspace};

/// The most broken rules that are listed, and the most cells for each.
const MOST_LISTED: usize = 1000;

/// How much is to be found out about wrong bulbs.
#[derive(Clone, Copy)]
pub(super) enum Detail<'a> {
    /// Only the rules that they break, which takes no search.
    Verdict,
    /// Also whether more bulbs would finish them, with these cells kept empty.
    Progress { dots: &'a [usize] },
}

impl Detail<'_> {
    pub const WITHOUT_DOTS: Self = Self::Progress { dots: &[] };
}

/// Where marks stand that break no rule, except that bulbs are missing.
enum Progress {
    Unfinished,
    Mistaken,
    Unsolvable,
}

/// Judges answers to one puzzle, and solves it at most once.
pub(super) struct Checker<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    workspace: &'a mut Workspace,
    solved: Option<Outcome>,
}

impl<'a> Checker<'a> {
    pub fn new(puzzle: &'a Puzzle, solver: &'a Solver, workspace: &'a mut Workspace) -> Self {
        Self {
            puzzle,
            solver,
            workspace,
            solved: None,
        }
    }

    pub fn assess(&mut self, answer: &Answer, detail: Detail) -> Result<Assessment, Error> {
        if let Answer::Invalid(reason) = answer {
            return Ok(Assessment::new(Judgement::Wrong, reason.to_string()));
        }
        match (self.puzzle, &answer.solution(self.puzzle)?) {
            (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) => {
                self.assess_bulbs(board, bulbs, detail)
            }
            (Puzzle::Garden(garden), Some(Solution::Flowers(flowers, placement))) => {
                self.assess_flowers(garden, *flowers, placement.as_ref())
            }
            _ => self.assess_no_solution(),
        }
    }

    fn assess_no_solution(&mut self) -> Result<Assessment, Error> {
        let own = self.solve()?;
        Ok(if own.status == Status::Unsolvable {
            Assessment::new(Judgement::Correct, "there is no solution")
        } else if own.answer.is_some() {
            beaten("it says that there is no solution, but there is one", own)
        } else {
            undecided(&own)
        })
    }

    /// `bulbs` is in row-major order.
    fn assess_bulbs(
        &mut self,
        board: &Board,
        bulbs: &[usize],
        detail: Detail,
    ) -> Result<Assessment, Error> {
        let mut wrong = Assessment::bare(Judgement::Wrong);
        let mut only_lacks_bulbs = true;
        self.workspace.referee.replay(board, bulbs, |broken| {
            only_lacks_bulbs &= is_a_lack_of_bulbs(&broken);
            wrong.violation_count += 1;
            if wrong.violations.len() < MOST_LISTED {
                wrong.violations.push(listed(&broken, board));
                wrong.messages.push(broken.describe(board.size));
            }
        });
        if wrong.violation_count == 0 {
            let message = format!("a solution with {}", counted(bulbs.len(), "bulb"));
            return Ok(Assessment::new(Judgement::Correct, message));
        }
        if only_lacks_bulbs && let Detail::Progress { dots } = detail {
            let marks = Marks {
                bulbs: bulbs.to_vec(),
                dots: dots.to_vec(),
            };
            let progress = self.progress(board, &marks);
            wrong.unfinished = matches!(progress, Ok(Progress::Unfinished));
            wrong.messages.push(describe(progress)?);
        }
        Ok(wrong)
    }

    fn progress(&mut self, board: &Board, marks: &Marks) -> Result<Progress, Stop> {
        let budget = self.solver.limits.start();
        let mut solve = |marks| {
            self.workspace
                .one_solution(Instance { board, marks }, &budget)
        };
        Ok(if solve(marks)?.is_some() {
            Progress::Unfinished
        } else if solve(Marks::NONE)?.is_some() {
            Progress::Mistaken
        } else {
            Progress::Unsolvable
        })
    }

    /// The true maximum lies between the engine's best placement and its bound. They are equal
    /// unless the engine was stopped.
    fn assess_flowers(
        &mut self,
        garden: &Garden,
        claimed: usize,
        placement: Option<&Placement>,
    ) -> Result<Assessment, Error> {
        if let Some(placement) = placement
            && let Err(broken_rule) = garden::rules::verify(garden, placement, Some(claimed))
        {
            return Ok(Assessment::new(Judgement::Wrong, broken_rule));
        }
        let own = self.solve()?;
        let found = own.flowers().unwrap_or(0);
        let bound = own.bound.unwrap_or(usize::MAX);
        let answer = counted(claimed, "flower");
        if claimed < found {
            let message = format!("the answer is {answer}, but a placement grows {found}");
            return Ok(beaten(message, own));
        }
        let is_reached = claimed == found || placement.is_some();
        if claimed == bound && is_reached {
            let message = format!("the most is {answer}");
            Ok(Assessment::new(Judgement::Correct, message))
        } else if claimed <= bound {
            Ok(undecided(&own))
        } else if placement.is_some() {
            Err(Error::fault(format!(
                "a placement grows {answer}, but the engine has a bound of {bound}"
            )))
        } else {
            let message =
                format!("the answer is {answer}, but no placement grows more than {bound}");
            Ok(Assessment::new(Judgement::Wrong, message))
        }
    }

    fn solve(&mut self) -> Result<Outcome, Error> {
        if let Some(own) = &self.solved {
            return Ok(own.clone());
        }
        let own = self.solver.solve_in(self.puzzle, self.workspace)?;
        self.solved = Some(own.clone());
        Ok(own)
    }
}

fn is_a_lack_of_bulbs(broken: &Violation) -> bool {
    match broken {
        Violation::WrongCount { needs, has, .. } => has < needs,
        Violation::Dark(_) => true,
        _ => false,
    }
}

fn listed(broken: &Violation, board: &Board) -> BrokenRule {
    let cells = broken.cells();
    BrokenRule {
        rule: broken.rule(),
        cells: board.size.cells(&cells[..cells.len().min(MOST_LISTED)]),
        cell_count: cells.len(),
    }
}

fn describe(progress: Result<Progress, Stop>) -> Result<String, Error> {
    Ok(match progress {
        Ok(Progress::Unfinished) => "it is unfinished, with no mistake so far".to_owned(),
        Ok(Progress::Mistaken) => {
            "no solution keeps all these marks; `hint` says which is wrong".to_owned()
        }
        Ok(Progress::Unsolvable) => "the board has no solution at all".to_owned(),
        Err(Stop::Invalid(broken_rule)) => {
            return Err(Error::broken_rule(Engine::Native, &broken_rule));
        }
        Err(stop) => format!("it may be merely unfinished, but that was not settled: {stop}"),
    })
}

fn beaten(message: impl Into<String>, better: Outcome) -> Assessment {
    Assessment {
        better: Some(better),
        ..Assessment::new(Judgement::Wrong, message)
    }
}

fn undecided(own: &Outcome) -> Assessment {
    let reason = own.reason().unwrap_or_default();
    let message = format!("the answer could not be settled: {reason}");
    Assessment::new(Judgement::Unknown, message)
}
