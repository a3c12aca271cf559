//! What is concluded before any decision.
//!
//! Such facts hold in every solution and never have to be explained, so patterns that would be
//! awkward to explain in a conflict can be used here. Each spares the search a conflict or two.

use super::layout::Var;
use super::search::Search;
use super::trail::{Fact, Reason};

impl Search {
    /// Draws the conclusions that need no premise. Returns whether the board survives them.
    pub(super) fn start(&mut self) -> bool {
        for index in 0..self.layout.clues.len() {
            let clue = self.layout.clues[index];
            let (bulbs, open, number) = self.tally(clue);
            if bulbs > number || bulbs + open < number {
                return false;
            }
            if bulbs == number || bulbs + open == number {
                self.fill_sides(clue, bulbs < number);
            }
        }
        for index in 0..self.layout.runs.len() {
            let run = self.layout.runs[index];
            if run.candidates == 1 && self.is_last_in_both_runs(run.first) && self.light_itself(run.first).is_err() {
                return false;
            }
        }
        while self.propagate().is_ok() {
            if !self.apply_patterns() {
                return true;
            }
        }
        false
    }

    /// Returns whether a pattern settles a cell.
    fn apply_patterns(&mut self) -> bool {
        let known = self.trail.len;
        let mut clues = std::mem::take(&mut self.layout.clues);
        clues.retain(|&clue| {
            let [up, left, right, down] = self.layout.sides(clue);
            let mut is_unsettled = false;
            for (vertical, horizontal) in [(up, left), (up, right), (down, left), (down, right)] {
                if self.trail.is_open(vertical) & self.trail.is_open(horizontal) {
                    is_unsettled = true;
                    self.look_at_corner(clue, [vertical, horizontal]);
                }
            }
            is_unsettled
        });
        self.layout.clues = clues;
        self.trail.len > known
    }

    /// `sides` are open sides of a clue that meet at one of its corners.
    #[inline(always)]
    fn look_at_corner(&mut self, clue: Var, sides: [Var; 2]) {
        let corner = sides[0] + sides[1] - clue;
        // The fewest and the most bulbs that a clue allows on those two sides.
        let allowed = |clue: Var| {
            let (bulbs, open, number) = self.tally(clue);
            let missing = number as i8 - bulbs as i8;
            (missing - (open as i8 - 2), missing)
        };
        let (fewest, most) = allowed(clue);
        if self.trail.is_open(corner) {
            // A bulb in the corner would see both sides.
            if fewest > 0 {
                self.trail.set(Fact::new(corner, false), Reason::Given);
            }
        } else if self.layout.clues_beside(sides[0]).any(|other| other == corner) {
            // A clue in the corner shares both sides, and may use up all the slack of this one.
            let (other_fewest, other_most) = allowed(corner);
            if other_fewest >= most || other_most <= fewest {
                for side in self.layout.sides(clue) {
                    if self.trail.is_open(side) && !sides.contains(&side) {
                        self.trail.set(Fact::new(side, other_fewest < most), Reason::Given);
                    }
                }
            }
        }
    }
}
