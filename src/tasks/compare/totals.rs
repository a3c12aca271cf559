//! The verdicts of many comparisons, added up.

use std::fmt;

use serde::Serialize;

use super::verdict::Verdict;
use crate::base::text::counted;

/// The number of puzzles with each verdict. It displays as one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// All the puzzles.
    pub puzzles: usize,
    /// Those on which the contenders agree.
    pub agree: usize,
    /// Those on which they disagree.
    pub disagree: usize,
    /// The rest.
    pub undecided: usize,
}

impl Totals {
    /// Counts one more puzzle.
    pub fn add(&mut self, verdict: Verdict) {
        self.puzzles += 1;
        match verdict {
            Verdict::Agree => self.agree += 1,
            Verdict::Disagree => self.disagree += 1,
            Verdict::Undecided => self.undecided += 1,
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            puzzles,
            agree,
            disagree,
            undecided,
        } = *self;
        let puzzles = counted(puzzles, "puzzle");
        write!(
            f,
            "{puzzles}: {agree} agree, {disagree} disagree, {undecided} undecided"
        )
    }
}
