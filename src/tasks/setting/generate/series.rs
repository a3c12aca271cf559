//! A run of different puzzles from one seed.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::random::{Rng, seeded};
use crate::base::text::counted;
use crate::puzzle::Puzzle;

/// After this many repeats in a row, there are probably no new puzzles left.
const MOST_REPEATS: usize = 1000;

type Make = dyn FnMut(&mut Rng, Budget) -> Result<Finding<Option<Puzzle>>, Error> + Send;

/// An iterator over generated puzzles, all different.
///
/// It ends after an error, which means that the request cannot be met. It also ends early if the
/// limits stop the work on one puzzle; [`Series::stop`] then says why.
pub struct Series {
    make: Box<Make>,
    limits: Limits,
    seed: u64,
    count: u64,
    attempts: u64,
    seen: FxHashSet<String>,
    stop: Option<Stop>,
}

impl Series {
    pub(super) fn new(seed: u64, count: u64, limits: &Limits, make: Box<Make>) -> Self {
        Self {
            make,
            limits: limits.clone(),
            seed,
            count,
            attempts: 0,
            seen: FxHashSet::default(),
            stop: None,
        }
    }

    /// Why the series ended early, if it did.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn make_new(&mut self) -> Result<Option<Puzzle>, Error> {
        for _ in 0..MOST_REPEATS {
            let budget = self.limits.start();
            budget.report_progress(self.seen.len() as f64 / self.count as f64);
            let Finding { value, stop } = match self.limits.is_cancelled() {
                true => Finding::stopped(Stop::Interrupted),
                false => (self.make)(&mut seeded(self.seed, self.attempts), budget)?,
            };
            (self.attempts, self.stop) = (self.attempts + 1, stop);
            if value
                .as_ref()
                .is_none_or(|puzzle| self.seen.insert(puzzle.id()))
            {
                return Ok(value);
            }
        }
        let found = counted(self.seen.len(), "different puzzle");
        Err(Error::usage(format!(
            "found only {found} of this kind, not {}; try a larger --size",
            self.count
        )))
    }
}

impl Iterator for Series {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stop.is_some() || self.seen.len() as u64 >= self.count {
            return None;
        }
        self.make_new().inspect_err(|_| self.count = 0).transpose()
    }
}

impl fmt::Debug for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Series")
            .field("seed", &self.seed)
            .field("made", &self.seen.len())
            .finish_non_exhaustive()
    }
}

pub(super) fn require_share(share: f64, of: &str) -> Result<(), Error> {
    let is_share = (0.0..=1.0).contains(&share);
    if is_share {
        Ok(())
    } else {
        Err(Error::usage(format!(
            "the share of {of} must be from 0 to 1, not {share}"
        )))
    }
}
