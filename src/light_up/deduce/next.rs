//! Finds the shortest deduction from a position.

use itertools::Itertools;

use super::grade::{ANY_DEPTH, DEPTHS, Difficulty};
use super::play::{Mark, Play, Why};
use super::reasons::{Ground, Inference, Refutation};
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// A supposition inside another is costly, so the shortest of this many that fail is taken.
const NESTED_CHOICES: usize = 4;
/// The depth of the inner suppositions, and how many of the nearest cells they are made on. The
/// last leaves none out.
const NESTED_STAGES: [(usize, usize); 4] = [
    (0, usize::MAX),
    (1, 40),
    (ANY_DEPTH, 40),
    (ANY_DEPTH, usize::MAX),
];

pub(crate) struct Deduction {
    pub inference: Inference,
    pub difficulty: Difficulty,
}

impl Deduction {
    fn against(refutation: Refutation, difficulty: Difficulty) -> Self {
        let (cells, has_bulb) = (vec![refutation.cell], !refutation.has_bulb);
        let ground = Ground::Refuted(Box::new(refutation));
        Self {
            inference: Inference {
                ground,
                cells,
                has_bulb,
                lit: Vec::new(),
            },
            difficulty,
        }
    }
}

/// A basic rule, or else the supposition that fails at the least depth with the fewest inferences.
/// Of equals, it is the one nearest to a cell.
pub(crate) fn next_deduction(
    play: &mut Play,
    near: usize,
    budget: &Budget,
) -> Result<Option<Deduction>, Stop> {
    play.read_all();
    play.poll(budget)?;
    // A clue is easier to see than a cell with one way to be lit.
    let ease = |&&(cell, _, why): &&(u32, Mark, Why)| {
        (
            matches!(why, Why::OnlyLight(_)),
            distance(play, near, cell as usize),
            why != Why::OnlyLight(cell),
        )
    };
    if let Some(&(_, mark, why)) = play.follows.iter().min_by_key(ease)
        && let Some(ground) = Ground::basic(why)
    {
        let cells = play
            .follows
            .iter()
            .filter(|follows| follows.2 == why)
            .map(|follows| follows.0 as usize);
        let inference = Inference {
            ground,
            cells: cells.dedup().collect(),
            has_bulb: mark == Mark::Bulb,
            lit: Vec::new(),
        };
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

fn distance(play: &Play, one: usize, other: usize) -> usize {
    let [one, other] = [one, other].map(|cell| play.board.size.position(cell));
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

fn nearest_first(play: &Play, near: usize, mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_by_cached_key(|&cell| distance(play, near, cell));
    cells
}

fn shortest_failure(
    play: &mut Play,
    cells: &[usize],
    mut depth: usize,
    budget: &Budget,
) -> Result<Option<Refutation>, Stop> {
    let (start, mut best) = (play.trail.len(), None::<Refutation>);
    // If an empty cell broke a rule at once, a basic rule would have given it a bulb.
    let marks: &[_] = if depth == 0 {
        &[Mark::Bulb]
    } else {
        &[Mark::Bulb, Mark::Empty]
    };
    let corners = (depth == 0).then(|| play.corners_among(cells));
    for (&mark, &cell) in marks
        .iter()
        .cartesian_product(corners.as_deref().unwrap_or(cells))
    {
        if let Some(its_depth) = play.suppose(cell, mark, Why::Given, depth) {
            best = best
                .filter(|_| its_depth == depth)
                .into_iter()
                .chain(Refutation::shortest(play, start, &[]))
                .min_by_key(Refutation::effort);
            depth = its_depth;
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
    let (start, cells) = (play.trail.len(), nearest_first(play, near, cells));
    for stage in NESTED_STAGES {
        let mut failures = Vec::new();
        for (&cell, mark) in cells.iter().cartesian_product([Mark::Bulb, Mark::Empty]) {
            let failure = nested_failure(play, (cell, mark), stage, budget);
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

fn nested_failure(
    play: &mut Play,
    (cell, mark): (usize, Mark),
    (depth, reach): (usize, usize),
    budget: &Budget,
) -> Result<Option<Refutation>, Stop> {
    let (start, mut inner) = (play.trail.len(), Vec::new());
    budget.check_clock()?;
    let mut is_broken = play.suppose(cell, mark, Why::Given, ANY_DEPTH).is_some();
    let mut cells = nearest_first(play, cell, play.open_cells());
    cells.truncate(reach);
    while !is_broken {
        cells.retain(|&cell| play.is_open(cell));
        let mut depths = DEPTHS
            .into_iter()
            .map(|(_, lesser)| lesser)
            .filter(|&lesser| lesser <= depth);
        let failure =
            depths.find_map(|depth| shortest_failure(play, &cells, depth, budget).transpose());
        let Some(failure) = failure.transpose()? else {
            return Ok(None);
        };
        let opposite = if failure.has_bulb {
            Mark::Empty
        } else {
            Mark::Bulb
        };
        is_broken = play
            .suppose(
                failure.cell,
                opposite,
                Why::Refuted(inner.len() as u32),
                ANY_DEPTH,
            )
            .is_some();
        inner.push(failure);
    }
    Ok(Refutation::shortest(play, start, &inner))
}
