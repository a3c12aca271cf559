//! Finds the shortest deduction from a position.

use itertools::Itertools;

use super::corners::corners_among;
use super::grade::{ANY_DEPTH, DEPTHS, Difficulty};
use super::play::{Consequence, Mark, Play, Why};
use super::reasons::{Ground, Inference, Refutation};
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// A supposition inside another is costly, so the shortest of this many that fail is taken.
const NESTED_CHOICES: usize = 4;
/// The inner suppositions are first made on only this many cells, the nearest to the outer one.
const NEARBY_CELLS: usize = 40;

/// How far the suppositions inside another may go.
#[derive(Clone, Copy)]
struct Nesting {
    depth: usize,
    /// On how many of the nearest cells they are made.
    cells: usize,
}

/// From the cheapest up. The last leaves nothing out.
const NESTINGS: [Nesting; 4] = [
    Nesting {
        depth: 0,
        cells: usize::MAX,
    },
    Nesting {
        depth: 1,
        cells: NEARBY_CELLS,
    },
    Nesting {
        depth: ANY_DEPTH,
        cells: NEARBY_CELLS,
    },
    Nesting {
        depth: ANY_DEPTH,
        cells: usize::MAX,
    },
];

pub(crate) struct Deduction {
    pub inference: Inference,
    pub difficulty: Difficulty,
}

impl Deduction {
    fn against(refutation: Refutation, difficulty: Difficulty) -> Self {
        let inference = Inference {
            cells: vec![refutation.cell],
            has_bulb: !refutation.has_bulb,
            ground: Ground::Refuted(Box::new(refutation)),
            lit: Vec::new(),
        };
        Self {
            inference,
            difficulty,
        }
    }
}

/// A basic rule, or else the supposition that fails at the least depth with the fewest inferences.
/// Of equals, it is the one nearest to the cell `near`.
pub(crate) fn next_deduction(
    play: &mut Play,
    near: usize,
    budget: &Budget,
) -> Result<Option<Deduction>, Stop> {
    play.read_all();
    play.poll(budget)?;
    if let Some(inference) = easiest_basic_rule(play, near) {
        return Ok(Some(Deduction {
            inference,
            difficulty: Difficulty::Easy,
        }));
    }
    let cells = nearest_first(play, near, play.open_cells());
    budget.check_clock()?;
    for (difficulty, depth) in DEPTHS {
        if let Some(refutation) = shortest_failure(play, &cells, depth, budget)? {
            return Ok(Some(Deduction::against(refutation, difficulty)));
        }
    }
    Ok(None)
}

/// Of those that the latest reading found.
fn easiest_basic_rule(play: &Play, near: usize) -> Option<Inference> {
    // A clue is the easiest to see, and a cell that must light itself is easier than one lit from
    // afar.
    let effort = |&&Consequence { cell, why, .. }: &&Consequence| {
        let is_about_light = matches!(why, Why::OnlyLight(_));
        let is_from_afar = why != Why::OnlyLight(cell);
        (
            is_about_light,
            distance(play, near, cell as usize),
            is_from_afar,
        )
    };
    let easiest = play.follows.iter().min_by_key(effort)?;
    let by_same_rule = play.follows.iter().filter(|other| other.why == easiest.why);
    let cells = by_same_rule.map(|other| other.cell as usize);
    Some(Inference {
        ground: Ground::basic(easiest.why)?,
        cells: cells.dedup().collect(),
        has_bulb: easiest.mark == Mark::Bulb,
        lit: Vec::new(),
    })
}

fn distance(play: &Play, one: usize, other: usize) -> usize {
    let (row, column) = play.board.size.position(one);
    let (other_row, other_column) = play.board.size.position(other);
    row.abs_diff(other_row) + column.abs_diff(other_column)
}

fn nearest_first(play: &Play, near: usize, mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_by_cached_key(|&cell| distance(play, near, cell));
    cells
}

/// Of the suppositions on these cells that fail within `depth`, the easiest at the least depth.
fn shortest_failure(
    play: &mut Play,
    cells: &[usize],
    mut depth: usize,
    budget: &Budget,
) -> Result<Option<Refutation>, Stop> {
    let start = play.trail.len();
    let mut best: Option<Refutation> = None;
    // If an empty cell broke a rule at once, a basic rule would have given it a bulb.
    let marks: &[_] = if depth == 0 {
        &[Mark::Bulb]
    } else {
        &[Mark::Bulb, Mark::Empty]
    };
    let corners = (depth == 0).then(|| corners_among(play, cells));
    let cells = corners.as_deref().unwrap_or(cells);
    for (&mark, &cell) in marks.iter().cartesian_product(cells) {
        if let Some(its_depth) = play.suppose(cell, mark, Why::Given, depth) {
            if its_depth < depth {
                depth = its_depth;
                best = None;
            }
            let failure = Refutation::shortest(play, start, &[]);
            best = best
                .into_iter()
                .chain(failure)
                .min_by_key(Refutation::effort);
        }
        play.undo(start);
        play.poll(budget)?;
        // Each round takes an inference, so nothing at this depth is shorter. The lesser ones have
        // been tried.
        if depth <= 1 && best.as_ref().is_some_and(|best| best.length() == depth) {
            break;
        }
    }
    Ok(best)
}

/// A supposition on one of `cells` that fails by suppositions inside it. [`next_deduction`] must
/// have found nothing.
pub(crate) fn next_nested(
    play: &mut Play,
    cells: Vec<usize>,
    near: usize,
    budget: &Budget,
) -> Result<Option<Deduction>, Stop> {
    let start = play.trail.len();
    let cells = nearest_first(play, near, cells);
    for nesting in NESTINGS {
        let mut failures = Vec::new();
        for (&cell, mark) in cells.iter().cartesian_product([Mark::Bulb, Mark::Empty]) {
            let failure = nested_failure(play, cell, mark, nesting, budget);
            play.undo(start);
            failures.extend(failure?);
            if failures.len() == NESTED_CHOICES {
                break;
            }
        }
        if let Some(refutation) = failures.into_iter().min_by_key(Refutation::effort) {
            return Ok(Some(Deduction::against(refutation, Difficulty::Extreme)));
        }
    }
    Ok(None)
}

/// Supposes a mark, and refutes suppositions inside it until a rule is broken or none fails. The
/// caller undoes the marks.
fn nested_failure(
    play: &mut Play,
    cell: usize,
    mark: Mark,
    nesting: Nesting,
    budget: &Budget,
) -> Result<Option<Refutation>, Stop> {
    let start = play.trail.len();
    budget.check_clock()?;
    let is_broken = play.suppose(cell, mark, Why::Given, ANY_DEPTH).is_some();
    refute_inside(play, start, is_broken, nesting, budget)
}

/// How a player's mark on an open cell breaks a rule, if that takes no far-flung suppositions. Basic
/// rules may still apply to the position.
pub(crate) fn against_mark(
    play: &mut Play,
    cell: usize,
    has_bulb: bool,
    budget: &Budget,
) -> Result<Option<Refutation>, Stop> {
    let start = play.trail.len();
    play.put(cell, Mark::of(has_bulb), Why::Given);
    play.read_all();
    let mut is_broken = !play.breaches.is_empty();
    if !is_broken {
        let round = play.trail.len();
        play.apply_round();
        is_broken = play.play_rounds(round, ANY_DEPTH).is_some();
    }
    let nesting = Nesting {
        depth: ANY_DEPTH,
        cells: NEARBY_CELLS,
    };
    let refutation = refute_inside(play, start, is_broken, nesting, budget);
    play.undo(start);
    refutation
}

/// Goes on from a supposition at this place of the trail, whose rounds have been played.
fn refute_inside(
    play: &mut Play,
    start: usize,
    mut is_broken: bool,
    nesting: Nesting,
    budget: &Budget,
) -> Result<Option<Refutation>, Stop> {
    let mut inner = Vec::new();
    let supposed = play.trail[start] as usize;
    let mut cells = nearest_first(play, supposed, play.open_cells());
    cells.truncate(nesting.cells);
    while !is_broken {
        cells.retain(|&cell| play.is_open(cell));
        let Some(failure) = shallowest_failure(play, &cells, nesting.depth, budget)? else {
            return Ok(None);
        };
        let opposite = Mark::of(!failure.has_bulb);
        let why = Why::Refuted(inner.len() as u32);
        is_broken = play
            .suppose(failure.cell, opposite, why, ANY_DEPTH)
            .is_some();
        inner.push(failure);
    }
    Ok(Refutation::shortest(play, start, &inner))
}

/// Tries the depth of each grade in turn, up to `deepest`.
fn shallowest_failure(
    play: &mut Play,
    cells: &[usize],
    deepest: usize,
    budget: &Budget,
) -> Result<Option<Refutation>, Stop> {
    for (_, depth) in DEPTHS {
        if depth <= deepest
            && let Some(failure) = shortest_failure(play, cells, depth, budget)?
        {
            return Ok(Some(failure));
        }
    }
    Ok(None)
}
