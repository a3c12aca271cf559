//! Runs the workers, and says what is known if they are stopped.

use std::sync::Mutex;
use std::time::Duration;

use fearless_simd::Level;

use super::plan::{Plan, Rank};
use super::subsets::from_rank;
use super::ties::TieCounter;
use super::worker::{Shared, Worker};
use crate::base::budget::{Budget, Limits};
use crate::base::finding::{Finding, Incumbent};
use crate::base::system::platform::lock;
use crate::base::system::queue::Queue;
use crate::garden::native::play::{Distances, Field, Player};
use crate::garden::{Garden, Placement, Planting};

/// The distances from one site cost about as much as this many placements can save.
const PLACEMENTS_TO_PAY_FOR_A_SITE: u64 = 4000;
/// Counting the ties of a set costs about as much as playing out this many of its colourings.
const COLOURINGS_TO_PAY_FOR_A_SET: u64 = 32;
/// How many pairs of a cell and a set a stopped search may still look at, for a better bound.
const LAST_BOUND_EFFORT: u64 = 1_000_000_000;
/// And for how long.
const LAST_BOUND_TIME: Duration = Duration::from_millis(150);

pub(crate) fn solve(level: Level, garden: &Garden, threads: usize, budget: &Budget) -> Planting {
    let plan = Plan::new(garden);
    let field = Field::new(garden);
    let ties_pay = plan.colourings >= COLOURINGS_TO_PAY_FOR_A_SET
        && plan.placements() > PLACEMENTS_TO_PAY_FOR_A_SITE * field.sites.len() as u64;
    // If the budget ends here, the workers meet that at their first poll.
    let distances = if ties_pay {
        Distances::new(&field, budget).ok()
    } else {
        None
    };
    let shared = Shared {
        level,
        field: &field,
        plan: &plan,
        distances: distances.as_ref(),
        budget,
        queue: Queue::new(plan.jobs()),
        best: Mutex::new(None),
    };
    let outcomes = shared
        .queue
        .share_out(threads, budget, || Worker::new(&shared).run());
    let best =
        lock(&shared.best).map(|score| (score.flowers, plan.placed(score.rank.0).on(garden)));
    let stopped = outcomes.into_iter().filter_map(Result::err);
    let Some(unfinished) = stopped.min_by_key(|unfinished| unfinished.first_set) else {
        return Finding::finished(best.into());
    };
    // A stopped search still owes a placement, and a bound if that is quick.
    let incumbent = Incumbent {
        best: Some(best.unwrap_or_else(|| play_first(garden, &field, &plan))),
        bound: last_bound(level, &field, &plan, distances, unfinished.first_set),
    };
    Finding {
        value: incumbent,
        stop: Some(unfinished.stop),
    }
}

/// Whether the ties of so many sets can be counted in a moment.
pub(crate) fn can_bound(sets: u64, cells: usize) -> bool {
    sets.saturating_mul(cells as u64) <= LAST_BOUND_EFFORT
}

/// The first placement of the plan, with its flowers.
fn play_first(garden: &Garden, field: &Field, plan: &Plan) -> (usize, Placement) {
    let placed = plan.placed(Rank::default());
    (Player::new(field).play(placed).flowers, placed.on(garden))
}

/// The most ties of any set from `first_set` on, if they can be counted in a moment.
fn last_bound(
    level: Level,
    field: &Field,
    plan: &Plan,
    distances: Option<Distances>,
    first_set: u64,
) -> Option<usize> {
    if !can_bound(plan.sets - first_set, field.cells()) {
        return None;
    }
    let grace = Limits::new().time(Some(LAST_BOUND_TIME)).start();
    let distances = distances.or_else(|| Distances::new(field, &grace).ok())?;
    let mut ties = TieCounter::new(level, &distances, plan.doses);
    let mut most = 0;
    for (_, set) in (first_set..plan.sets).zip(from_rank(plan.doses, first_set)) {
        grace.check().ok()?;
        most = most.max(ties.count(set));
    }
    Some(most)
}
