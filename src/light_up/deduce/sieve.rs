//! Finds the clues that the deductions of a grade cannot do without.
//!
//! The clues are tried in turn, and each is erased if the board can still be finished. Playing the
//! whole board for each would take quadratic time. But erasing a clue never adds a deduction. So
//! what follows without a whole list of clues follows without any part of it, and is played once.
//!
//! The list is then halved. To try its first half, the second is put back, and play goes on from
//! where it stood. To try the second, only the needed ones of the first are put back. Each step
//! plays only cells that are still open, and those get fewer as the lists get shorter.

use super::grade::{Difficulty, Grader};
use super::layout::Square;
use super::play::Play;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::{Board, Marks};

/// Those of the clues that must stay, if they are tried in this order. The deductions of the grade
/// must finish the board as it is.
pub(crate) fn needed_clues(
    board: &Board,
    clues: &[usize],
    grade: Difficulty,
    budget: &Budget,
) -> Result<Vec<usize>, Stop> {
    let mut play = Play::new(board, Marks::NONE);
    let clues: Vec<_> = clues.iter().map(|&cell| Clue::of(&play, cell)).collect();
    for clue in &clues {
        play.erase_clue(clue.cell);
    }
    let mut grader = Grader::new(play, budget)?;
    grader.play_up_to(grade)?;
    let open = grader.play.open_cells();
    let mut sieve = Sieve {
        grader,
        grade,
        needed: Vec::new(),
    };
    sieve.sift(&clues, &open)?;
    Ok(sieve.needed.iter().map(|clue| clue.cell).collect())
}

#[derive(Clone, Copy)]
struct Clue {
    cell: usize,
    square: Square,
}

impl Clue {
    fn of(play: &Play, cell: usize) -> Self {
        let square = play.squares[cell];
        Self { cell, square }
    }

    fn has_open_side(&self, play: &Play) -> bool {
        let is_open = |&side: &u32| play.is_open(side as usize);
        self.square.beside.iter().any(is_open)
    }
}

struct Sieve<'a> {
    grader: Grader<'a>,
    grade: Difficulty,
    needed: Vec<Clue>,
}

impl Sieve<'_> {
    /// Play is stuck on the `open` cells without the `clues`, and would finish with them. This puts
    /// the needed ones back, and leaves the marks as they are.
    fn sift(&mut self, clues: &[Clue], open: &[usize]) -> Result<(), Stop> {
        let mut clues = clues.to_vec();
        clues.retain(|clue| clue.has_open_side(&self.grader.play));
        if clues.len() <= 1 {
            self.put_back(&clues);
            self.needed.extend(clues);
            return Ok(());
        }
        let (first, second) = clues.split_at(clues.len() / 2);
        let known = self.needed.len();

        self.put_back(second);
        self.sift_after(second, first, open)?;
        for clue in second {
            self.grader.play.erase_clue(clue.cell);
        }
        let needed_of_first = self.needed[known..].to_vec();
        self.sift_after(&needed_of_first, second, open)
    }

    /// Plays on with the clues that are `back`, and then sifts the `clues`.
    fn sift_after(&mut self, back: &[Clue], clues: &[Clue], open: &[usize]) -> Result<(), Stop> {
        let start = self.grader.play.trail.len();
        let mut open = open.to_vec();
        if !back.is_empty() {
            let back = back.iter().map(|clue| clue.cell);
            self.grader.play_on(back, &mut open, self.grade)?;
        }
        self.sift(clues, &open)?;
        self.grader.play.undo(start);
        Ok(())
    }

    fn put_back(&mut self, clues: &[Clue]) {
        for clue in clues {
            self.grader.play.squares[clue.cell] = clue.square;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;
    use crate::base::grid::Size;
    use crate::base::random::seeded;
    use crate::light_up::deduce::stuck_cells;
    use crate::light_up::{Tile, families};

    #[test]
    fn it_keeps_the_clues_that_playing_the_whole_board_for_each_would_keep() {
        let budget = &Budget::default();
        let mut tried = 0;
        for seed in 0..400 {
            let rng = &mut seeded(96, seed);
            let board = families::planted(rng, Size::new(9, 9), 0.35, 1.0);
            let grades = [
                Difficulty::Easy,
                Difficulty::Medium,
                Difficulty::Hard,
                Difficulty::Expert,
            ];
            let grade = grades[seed as usize % grades.len()];
            let is_stuck = |board: &Board| !stuck_cells(board, grade, budget).unwrap().is_empty();
            if is_stuck(&board) {
                continue;
            }
            let mut clues: Vec<_> = board.clues().map(|(clue, _)| clue).collect();
            clues.shuffle(rng);
            let mut lean = board.clone();
            let mut expected = Vec::new();
            for &clue in &clues {
                lean.tiles[clue] = Tile::Wall;
                if is_stuck(&lean) {
                    lean.tiles[clue] = board.tiles[clue];
                    expected.push(clue);
                }
            }
            let needed = needed_clues(&board, &clues, grade, budget).unwrap();
            assert_eq!(needed, expected, "{seed}");
            tried += 1;
        }
        assert!(tried > 100, "{tried}");
    }
}
