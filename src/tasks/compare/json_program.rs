//! Gets an outcome from a tool that solves by itself, and lists its solutions as JSON.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::system::platform::Instant;
use crate::base::text::{counted, printable};
use crate::formats::results::{Placed, PuzzleRecord, Spot, to_line};
use crate::light_up::rules::Referee;
use crate::light_up::{Marks, Objective};
use crate::puzzle::{Puzzle, PuzzleKind, Solution};
use crate::solve::{Count, Outcome};

/// How far a solver's objective may be from a whole number.
const TOLERANCE: f64 = 1e-4;

#[derive(Serialize)]
struct Request {
    #[serde(flatten)]
    puzzle: PuzzleRecord,
    objective: Objective,
    limit: u64,
    /// In seconds. Null is no limit.
    time_limit: Option<f64>,
}

#[derive(Deserialize)]
struct Reply {
    solutions: Vec<Listed>,
    #[serde(default)]
    complete: bool,
    /// The objective that the tool's own model gave its last solution.
    value: Option<f64>,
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

    pub fn input(self, puzzle: &Puzzle, time_limit: Option<Duration>) -> Vec<u8> {
        let request = Request {
            puzzle: PuzzleRecord::of(puzzle, Marks::NONE),
            objective: self.objective,
            limit: self.count_limit.unwrap_or(1),
            time_limit: time_limit.map(|limit| limit.as_secs_f64()),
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

        if let Some((value, last)) = reply.value.zip(solutions.last())
            && let Some(miscount) = self.miscount(value, last, reply.complete)
        {
            return Ok(Outcome::stopped(puzzle, Stop::Invalid(miscount), start));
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

    /// A search that was cut short may not have claimed all that its solution is worth. It can never
    /// claim more.
    fn miscount(self, value: f64, solution: &Solution, is_complete: bool) -> Option<String> {
        let (worth, unit) = match solution {
            Solution::Bulbs(bulbs) => (bulbs.len(), "bulb"),
            Solution::Flowers(flowers, _) => (*flowers, "flower"),
        };
        let overstated = match self.objective {
            Objective::Any => return None,
            Objective::Fewest => worth as f64 - value,
            Objective::Most => value - worth as f64,
        };
        let is_wrong = overstated > TOLERANCE || is_complete && overstated < -TOLERANCE;
        is_wrong.then(|| {
            format!(
                "its `value` is {value}, but its last solution has {}",
                counted(worth, unit)
            )
        })
    }
}
