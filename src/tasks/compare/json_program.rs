//! Gets an outcome from a tool that solves by itself, and lists its solutions as JSON.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::base::finding::{Finding, Stop};
use crate::base::platform::Instant;
use crate::base::text::printable;
use crate::formats::results::{Named, Placed, PuzzleRecord, Spot, to_line};
use crate::light_up::rules::Referee;
use crate::light_up::{Marks, Objective};
use crate::puzzle::{Puzzle, PuzzleKind, Solution, Status};
use crate::solve::{Count, Outcome};

#[derive(Serialize)]
struct Request {
    #[serde(flatten)]
    puzzle: PuzzleRecord,
    objective: Named<Objective>,
    limit: u64,
}

#[derive(Deserialize)]
struct Reply {
    solutions: Vec<Listed>,
    #[serde(default)]
    complete: bool,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a solution is a list of cells, or an object with `green` and `red`"
)]
enum Listed {
    Bulbs(Vec<Spot>),
    Placement(Placed),
}

#[derive(Clone, Copy)]
pub(super) struct Question {
    objective: Objective,
    count_limit: Option<u64>,
}

impl Question {
    /// With an objective a tool lists ever better solutions, and so gives no count.
    pub fn new(puzzle: &Puzzle, objective: Objective, count_limit: Option<u64>) -> Self {
        let objective = if puzzle.kind() == PuzzleKind::Garden {
            Objective::Most
        } else {
            objective
        };
        Self {
            objective,
            count_limit: count_limit.filter(|_| objective == Objective::Any),
        }
    }

    pub fn input(self, puzzle: &Puzzle) -> Vec<u8> {
        let (objective, limit) = (Named(self.objective), self.count_limit.unwrap_or(1));
        (to_line(&Request {
            puzzle: PuzzleRecord::of(puzzle, Marks::NONE),
            objective,
            limit,
        }) + "\n")
            .into_bytes()
    }

    /// Replays every solution. The error says why the output is no reply.
    pub fn judge(
        self,
        output: &[u8],
        puzzle: &Puzzle,
        start: Instant,
        referee: &mut Referee,
    ) -> Result<Outcome, String> {
        let Reply {
            solutions,
            complete,
        } = serde_json::from_slice(output).map_err(|error| printable(&error.to_string()))?;
        let read = |listed| {
            let placed = match listed {
                Listed::Bulbs(bulbs) => Placed {
                    bulbs: Some(bulbs),
                    ..Placed::default()
                },
                Listed::Placement(placed) => Placed {
                    green: Some(placed.green.unwrap_or_default()),
                    ..placed
                },
            };
            placed.answer(puzzle.kind())?.solution(puzzle)
        };
        let solutions: Vec<Solution> = solutions
            .into_iter()
            .map(read)
            .flatten_ok()
            .try_collect()
            .map_err(|error| error.to_string())?;
        let merit = |solution: &Solution| solution.merit(self.objective);
        let is_settled = complete || self.objective == Objective::Any && !solutions.is_empty();
        let best = solutions.iter().max_by_key(|solution| merit(solution));
        let stop = match solutions
            .iter()
            .find_map(|solution| puzzle.verify(solution, referee).err())
        {
            Some(broken_rule) => {
                return Ok(Outcome::bare(
                    puzzle,
                    Status::Invalid,
                    Some(broken_rule),
                    start,
                ));
            }
            None if complete && best.map(merit) != solutions.last().map(merit) => {
                return Err("its last solution is not its best".to_owned());
            }
            None => (!is_settled).then_some(Stop::GaveUp),
        };
        let mut outcome = Outcome::judge(
            puzzle,
            Finding {
                value: best.cloned().into(),
                stop,
            },
            start,
            referee,
        );
        let found = solutions.iter().map(Solution::bulbs).unique().count() as u64;
        outcome.count = self
            .count_limit
            .filter(|&limit| complete || found >= limit)
            .map(|limit| Count::up_to(limit, found));
        Ok(outcome)
    }
}
