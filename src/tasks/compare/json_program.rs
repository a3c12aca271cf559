//! Gets an outcome from a tool that solves by itself, and lists its solutions as JSON.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::system::platform::Instant;
use crate::base::text::printable;
use crate::formats::results::{Placed, PuzzleRecord, Spot, to_line};
use crate::light_up::rules::Referee;
use crate::light_up::{Marks, Objective};
use crate::puzzle::{Puzzle, PuzzleKind, Solution};
use crate::solve::{Count, Outcome};

#[derive(Serialize)]
struct Request {
    #[serde(flatten)]
    puzzle: PuzzleRecord,
    objective: Objective,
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

impl Listed {
    fn solution(self, puzzle: &Puzzle) -> Result<Option<Solution>, Error> {
        let placed = match self {
            Self::Bulbs(bulbs) => Placed {
                bulbs: Some(bulbs),
                ..Placed::default()
            },
            Self::Placement(placed) => Placed {
                green: Some(placed.green.unwrap_or_default()),
                ..placed
            },
        };
        placed.answer(puzzle.kind())?.solution(puzzle)
    }
}

/// What a tool is asked.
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
        let request = Request {
            puzzle: PuzzleRecord::of(puzzle, Marks::NONE),
            objective: self.objective,
            limit: self.count_limit.unwrap_or(1),
        };
        (to_line(&request) + "\n").into_bytes()
    }

    /// Replays every solution. The error says why the output is no reply.
    pub fn judge(
        self,
        output: &[u8],
        puzzle: &Puzzle,
        start: Instant,
        referee: &mut Referee,
    ) -> Result<Outcome, String> {
        let reply: Reply =
            serde_json::from_slice(output).map_err(|error| printable(&error.to_string()))?;
        let mut solutions = Vec::new();
        for listed in reply.solutions {
            solutions.extend(listed.solution(puzzle).map_err(|error| error.to_string())?);
        }
        for solution in &solutions {
            if let Err(broken_rule) = puzzle.verify(solution, referee) {
                return Ok(Outcome::stopped(puzzle, Stop::Invalid(broken_rule), start));
            }
        }

        let merit = |solution: &Solution| solution.merit(self.objective);
        let best = solutions.iter().max_by_key(|solution| merit(solution));
        if reply.complete && best.map(merit) != solutions.last().map(merit) {
            return Err("its last solution is not its best".to_owned());
        }
        let any_will_do = self.objective == Objective::Any && best.is_some();
        let is_settled = reply.complete || any_will_do;
        let claim = Finding {
            value: best.cloned().into(),
            stop: (!is_settled).then_some(Stop::GaveUp),
        };
        let mut outcome = Outcome::judge(puzzle, claim, start, referee);

        let found = solutions.iter().map(Solution::bulbs).unique().count() as u64;
        if let Some(limit) = self.count_limit
            && (reply.complete || found >= limit)
        {
            outcome.count = Some(Box::new(Count::up_to(limit, found)));
        }
        Ok(outcome)
    }
}
