//! The grade of a board: the simplest kind of deduction that finishes it.

use super::corners::find_corners;
use super::play::{Mark, Play, Why};
use crate::base::budget::Budget;
use crate::base::choice::parsed_by_name;
use crate::base::finding::Stop;
use crate::light_up::{Board, Marks};

/// More rounds than any board has, with room to count one further.
pub(super) const ANY_DEPTH: usize = usize::MAX - 1;

/// What it takes to finish a board that has one solution. The grades are not fitted to people's
/// solving times.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    serde::Serialize,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Difficulty {
    /// The basic rules: a clue that has its bulbs, a clue that needs all its sides, a cell with one
    /// way to be lit.
    Easy,
    /// Those, and suppositions that break a rule at once.
    Medium,
    /// Those, and suppositions that break a rule after one round of the basic rules.
    Hard,
    /// Suppositions of any depth.
    Expert,
    /// None of these: it needs a supposition inside another, or counting.
    Extreme,
}

parsed_by_name!(Difficulty);

/// Each grade that makes suppositions, with the most rounds that it follows one for.
pub(super) const DEPTHS: [(Difficulty, usize); 3] = [
    (Difficulty::Medium, 0),
    (Difficulty::Hard, 1),
    (Difficulty::Expert, ANY_DEPTH),
];

/// The board must have a solution. If it has several, it is extreme.
pub(crate) fn grade(board: &Board, budget: &Budget) -> Result<Difficulty, Stop> {
    Ok(finish(board, budget)?.map_or(Difficulty::Extreme, |(grade, _)| grade))
}

/// The grade of any board that the deductions finish, with its bulbs. No other bulbs can be a
/// solution.
pub(crate) fn finish(
    board: &Board,
    budget: &Budget,
) -> Result<Option<(Difficulty, Vec<usize>)>, Stop> {
    let mut grader = Grader::new(Play::new(board, Marks::NONE), budget)?;
    let Some(grade) = grader.play_up_to(Difficulty::Expert)? else {
        return Ok(None);
    };
    let play = &grader.play;
    let marked = play.trail.iter().map(|&cell| cell as usize);
    let bulbs = marked.filter(|&cell| play.marks[cell] == Mark::Bulb);
    Ok(Some((grade, bulbs.collect())))
}

/// The cells that the deductions of a grade leave open, on a board with a solution.
pub(crate) fn stuck_cells(
    board: &Board,
    grade: Difficulty,
    budget: &Budget,
) -> Result<Vec<usize>, Stop> {
    let mut grader = Grader::new(Play::new(board, Marks::NONE), budget)?;
    grader.play_up_to(grade)?;
    Ok(grader.play.open_cells())
}

pub(super) struct Grader<'a> {
    pub play: Play<'a>,
    budget: &'a Budget,
    /// Whether the deductions have shown that there is no solution.
    is_broken: bool,
    /// All the clues and cells whose rule is not yet met, and perhaps others.
    unsettled: Vec<usize>,
}

impl<'a> Grader<'a> {
    /// Starts with all that the basic rules give.
    pub fn new(mut play: Play<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        play.read_all();
        play.poll_clock(budget)?;
        let mut is_broken = !play.breaches.is_empty();
        play.apply_round();
        is_broken |= play.play_rounds(0, ANY_DEPTH).is_some();
        play.poll_clock(budget)?;
        Ok(Self {
            unsettled: (0..play.marks.len()).collect(),
            play,
            budget,
            is_broken,
        })
    }

    fn is_over(&self) -> bool {
        self.is_broken || self.play.is_finished()
    }

    /// The first grade that finishes the board, if one up to `hardest` does.
    pub fn play_up_to(&mut self, hardest: Difficulty) -> Result<Option<Difficulty>, Stop> {
        let mut grade = Difficulty::Easy;
        for (harder, depth) in DEPTHS {
            if harder > hardest || self.is_over() {
                break;
            }
            grade = harder;
            if depth == 0 {
                self.exhaust_corners()?;
            } else {
                self.exhaust(&self.play.open_cells(), depth)?;
            }
        }
        Ok((self.play.is_finished() && !self.is_broken).then_some(grade))
    }

    /// Goes on with the deductions of a grade, after these clues were put back. `open` has the open
    /// cells, before and after.
    pub fn play_on(
        &mut self,
        clues: impl Iterator<Item = usize>,
        open: &mut Vec<usize>,
        grade: Difficulty,
    ) -> Result<(), Stop> {
        let start = self.play.trail.len();
        self.play.read_clues(clues);
        self.play.apply_round();
        self.play.play_rounds(start, ANY_DEPTH);
        open.retain(|&cell| self.play.is_open(cell));
        if let Some(&(_, depth)) = DEPTHS.iter().rfind(|&&(its, _)| its <= grade) {
            self.exhaust(open, depth)?;
            open.retain(|&cell| self.play.is_open(cell));
        }
        self.play.poll(self.budget)
    }

    /// As [`Grader::exhaust`] at depth 0, where only a bulb on a corner can fail.
    fn exhaust_corners(&mut self) -> Result<(), Stop> {
        let mut corners = Vec::new();
        while !self.is_over() {
            let known = self.play.trail.len();
            self.play.poll_clock(self.budget)?;
            self.unsettled.retain(|&cell| self.play.is_unsettled(cell));
            find_corners(&self.play, self.unsettled.iter().copied(), &mut corners);
            for corner in corners.drain(..) {
                self.refute(corner, Mark::Bulb, 0)?;
            }
            if self.play.trail.len() == known {
                break;
            }
        }
        Ok(())
    }

    /// Goes round the suppositions on these cells until a whole turn has refuted nothing.
    fn exhaust(&mut self, cells: &[usize], depth: usize) -> Result<(), Stop> {
        let turn = 2 * cells.len();
        let mut fruitless = 0;
        while fruitless < turn {
            for mark in [Mark::Empty, Mark::Bulb] {
                for &cell in cells {
                    if fruitless == turn || self.is_over() {
                        return Ok(());
                    }
                    let known = self.play.trail.len();
                    self.refute(cell, mark, depth)?;
                    if self.play.trail.len() == known {
                        fruitless += 1;
                    } else {
                        fruitless = 0;
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives an open cell the other mark if this one fails.
    #[inline]
    fn refute(&mut self, cell: usize, mark: Mark, depth: usize) -> Result<(), Stop> {
        if self.is_broken || !self.play.is_open(cell) {
            return Ok(());
        }
        let start = self.play.trail.len();
        let fails = self.play.suppose(cell, mark, Why::Given, depth).is_some();
        self.play.undo(start);
        if fails {
            let opposite = mark.opposite();
            let breach = self.play.suppose(cell, opposite, Why::Given, ANY_DEPTH);
            self.is_broken = breach.is_some();
        }
        self.play.poll(self.budget)
    }
}
