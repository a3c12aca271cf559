//! Judges one answer, by the rules where they suffice and with an engine where they do not.

use itertools::Itertools;

use super::assessment::{Assessment, BrokenRule, Judgement};
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::text::counted;
use crate::garden::{self, Garden};
use crate::light_up::rules::Violation;
use crate::light_up::{Board, Instance, Marks};
use crate::models::Engine;
use crate::puzzle::Status;
use crate::puzzle::{Answer, Puzzle, Solution};
use crate::solve::Outcome;
use crate::solve::{Solver, Workspace};

/// The most broken rules that are listed, and the most cells for each.
const MOST_LISTED: usize = 1000;

/// Judges answers to one puzzle, and solves it at most once.
pub(super) struct Checker<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    workspace: &'a mut Workspace,
    solved: Option<Outcome>,
    /// A player's dots. Without them, it is not asked whether a wrong answer is merely unfinished.
    pub dots: Option<&'a [usize]>,
}

impl<'a> Checker<'a> {
    pub fn new(puzzle: &'a Puzzle, solver: &'a Solver, workspace: &'a mut Workspace) -> Self {
        Self {
            puzzle,
            solver,
            workspace,
            solved: None,
            dots: None,
        }
    }

    pub fn assess(&mut self, answer: &Answer) -> Result<Assessment, Error> {
        if let Answer::Invalid(reason) = answer {
            return Ok(Assessment::new(Judgement::Wrong, reason.to_string()));
        }
        match (self.puzzle, &answer.solution(self.puzzle)?) {
            (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) => {
                self.assess_bulbs(board, bulbs)
            }
            (Puzzle::Garden(garden), Some(Solution::Flowers(flowers, placement))) => {
                self.assess_flowers(garden, *flowers, placement.as_ref())
            }
            _ => {
                let own = self.solve()?;
                Ok(match own.status {
                    Status::Unsolvable => {
                        Assessment::new(Judgement::Correct, "there is no solution".to_owned())
                    }
                    _ if own.answer.is_none() => undecided(&own),
                    _ => beaten(
                        "it says that there is no solution, but there is one".to_owned(),
                        own,
                    ),
                })
            }
        }
    }

    fn assess_bulbs(&mut self, board: &Board, bulbs: &[usize]) -> Result<Assessment, Error> {
        let mut only_lacks_bulbs = true;
        let mut wrong = Assessment {
            messages: Vec::new(),
            ..Assessment::new(Judgement::Wrong, String::new())
        };
        self.workspace.referee.replay(board, bulbs, |broken| {
            wrong.violation_count += 1;
            only_lacks_bulbs &= match broken {
                Violation::WrongCount { needs, has, .. } => has < needs,
                ref other => matches!(other, Violation::Dark(_)),
            };
            if wrong.violations.len() < MOST_LISTED {
                let all = broken.cells();
                let cells = board.size.cells(&all[..all.len().min(MOST_LISTED)]);
                wrong.violations.push(BrokenRule {
                    rule: broken.rule(),
                    cells,
                    cell_count: all.len(),
                });
                wrong.messages.push(broken.describe(board.size));
            }
        });
        if wrong.violation_count == 0 {
            return Ok(Assessment::new(
                Judgement::Correct,
                format!("a solution with {}", counted(bulbs.len(), "bulb")),
            ));
        } else if only_lacks_bulbs && let Some(dots) = self.dots {
            let marks = &Marks {
                bulbs: bulbs.iter().copied().sorted().collect(),
                dots: dots.to_vec(),
            };
            let budget = &self.solver.limits.start();
            let mut is_solvable = |marks| {
                self.workspace
                    .one_solution(Instance { board, marks }, budget)
                    .map(|found| found.is_some())
            };
            let standing = is_solvable(marks)
                .and_then(|is_kept| Ok((is_kept, is_kept || is_solvable(Marks::NONE)?)));
            wrong.unfinished = matches!(standing, Ok((true, _)));
            wrong.messages.push(match standing {
                Ok((true, _)) => "it is unfinished, with no mistake so far".to_owned(),
                Ok((_, true)) => {
                    "no solution keeps all these marks; `hint` says which is wrong".to_owned()
                }
                Ok(_) => "the board has no solution at all".to_owned(),
                Err(Stop::Invalid(broken_rule)) => {
                    return Err(Error::broken_rule(Engine::Native, &broken_rule));
                }
                Err(stop) => {
                    format!("it may be merely unfinished, but that was not settled: {stop}")
                }
            });
        }
        Ok(wrong)
    }

    fn assess_flowers(
        &mut self,
        garden: &Garden,
        claimed: usize,
        placement: Option<&garden::Placement>,
    ) -> Result<Assessment, Error> {
        if let Some(Err(broken_rule)) =
            placement.map(|placement| garden::rules::verify(garden, placement, Some(claimed)))
        {
            return Ok(Assessment::new(Judgement::Wrong, broken_rule));
        }
        let own = self.solve()?;
        let (found, bound, answer) = (
            own.flowers().unwrap_or(0),
            own.bound.unwrap_or(usize::MAX),
            counted(claimed, "flower"),
        );
        Ok(if claimed < found {
            beaten(
                format!("the answer is {answer}, but a placement grows {found}"),
                own,
            )
        } else if claimed > bound && placement.is_some() {
            return Err(Error::fault(format!(
                "a placement grows {answer}, but the engine has a bound of {bound}"
            )));
        } else if claimed > bound {
            Assessment::new(
                Judgement::Wrong,
                format!("the answer is {answer}, but no placement grows more than {bound}"),
            )
        } else if claimed == bound && (claimed == found || placement.is_some()) {
            Assessment::new(Judgement::Correct, format!("the most is {answer}"))
        } else {
            undecided(&own)
        })
    }

    fn solve(&mut self) -> Result<Outcome, Error> {
        let own = self
            .solved
            .take()
            .map_or_else(|| self.solver.solve_in(self.puzzle, self.workspace), Ok)?;
        Ok(self.solved.insert(own).clone())
    }
}

fn beaten(message: String, better: Outcome) -> Assessment {
    Assessment {
        better: Some(better),
        ..Assessment::new(Judgement::Wrong, message)
    }
}

fn undecided(own: &Outcome) -> Assessment {
    Assessment::new(
        Judgement::Unknown,
        format!(
            "the answer could not be settled: {}",
            own.stop().map(Stop::to_string).unwrap_or_default()
        ),
    )
}
