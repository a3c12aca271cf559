//! The cases of a stress test, from small to large.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::base::grid::Size;
use crate::base::random::Rng;
use crate::garden::families as gardens;
use crate::light_up::{Objective, families as boards};
use crate::models::Model;
use crate::puzzle::{Puzzle, PuzzleKind, judge};
use crate::tasks::compare::Comparison;

pub(super) struct Cases {
    pub puzzle: PuzzleKind,
    pub max_side: usize,
    /// Whether gardens come from a ladder, since a formulation is under test.
    pub are_for_formulation: bool,
    pub may_be_unsolvable: bool,
    pub are_read_as_files: bool,
}

impl Cases {
    /// The puzzles of one input file.
    pub fn file(&self, rng: &mut Rng, index: u64) -> Vec<Puzzle> {
        match self.puzzle {
            PuzzleKind::LightUp => self.boards(rng, index),
            PuzzleKind::Garden => vec![self.garden(rng, index)],
        }
    }

    /// The largest side so far. It reaches the limit after a few hundred cases.
    fn side_at(&self, index: u64, smallest: usize) -> usize {
        const RAMP: u64 = 240;
        let room = self.max_side.saturating_sub(smallest) as u64;
        smallest + (room * index.min(RAMP)).div_ceil(RAMP) as usize
    }

    fn boards(&self, rng: &mut Rng, index: u64) -> Vec<Puzzle> {
        let largest = self.side_at(index, 1);
        // Only a program sees the file as a whole, and can carry state from one case into the next.
        let count = match index % 8 {
            _ if !self.are_read_as_files => 1,
            3 => rng.random_range(2..=judge::BOARDS_PER_FILE),
            7 => judge::BOARDS_PER_FILE,
            _ => 1,
        };
        let mut board = || {
            let side = rng
                .random_range(1..=largest)
                .max(rng.random_range(1..=largest));
            boards::any_family(rng, Size::new(side, side), self.may_be_unsolvable).into()
        };
        (0..count).map(|_| board()).collect()
    }

    fn garden(&self, rng: &mut Rng, index: u64) -> Puzzle {
        // Most faults show on small gardens, which are also far quicker.
        const SMALL: usize = 14;
        let largest = self.side_at(index, 2);
        let side = match rng.random_range(0..10) {
            0 => largest,
            1 => rng.random_range(2..=largest),
            _ => rng.random_range(2..=largest.min(SMALL)),
        };
        gardens::any_family(rng, side, judge::SITES).into()
    }
}

/// The comparison with one more built-in model, and perhaps an objective or a count.
pub(super) fn varied(rng: &mut Rng, comparison: &Comparison, puzzle: &Puzzle) -> Comparison {
    let is_quick = |model: &Model| match puzzle {
        Puzzle::Garden(garden) => model.is_quick_on(garden),
        Puzzle::LightUp(_) => true,
    };
    let mut models = Model::built_in();
    models.retain(|model| model.applies_to(puzzle) && is_quick(model) && !model.is_default());
    let comparison = models
        .choose(rng)
        .cloned()
        .into_iter()
        .fold(comparison.clone(), Comparison::model);
    let is_small_board = puzzle.kind() == PuzzleKind::LightUp
        && judge::sides(puzzle.kind()).contains(&puzzle.size().rows);
    match rng.random_range(0..4) {
        0 if is_small_board => comparison.objective(Objective::Fewest),
        1 if is_small_board => comparison.objective(Objective::Most),
        2 => comparison.count_up_to(rng.random_range(2..=8)),
        _ => comparison,
    }
}
