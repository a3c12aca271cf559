//! The fixed order of all placements, cut into jobs.
//!
//! A placement is a set of used sites and a colouring of that set. With as many green doses as
//! red, swapping the colours grows the same flowers, so only colourings in which the first used
//! site is green are taken.

use std::ops::Range;

use super::subsets::{binomial, from_rank, unrank};
use crate::base::bits::members;
use crate::garden::Garden;
use crate::garden::native::play::{LANES, Placed};

/// Few enough to share out evenly among threads, and enough to fill batches.
const PLACEMENTS_PER_JOB: u64 = 4 * LANES as u64;

/// A placement's place in the order. Of equally good placements the first wins, whichever thread
/// meets it and whenever, so the answer depends on neither threads nor vector width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub set: u64,
    pub colouring: u64,
}

/// All colourings of some sets, or some colourings of one set that has too many for a job.
pub(super) struct Job {
    pub sets: Range<u64>,
    pub colourings: Range<u64>,
}

pub(crate) struct Plan {
    pub doses: usize,
    /// The number of sets of used sites.
    pub sets: u64,
    /// The number of colourings of each.
    pub colourings: u64,
    greens: usize,
    /// 1 when the first used site is always green, else 0.
    pinned: usize,
}

impl Plan {
    pub fn new(garden: &Garden) -> Self {
        let doses = garden.greens + garden.reds;
        let greens = garden.greens;
        let pinned = usize::from(garden.greens == garden.reds);
        Self {
            doses,
            sets: binomial(garden.sites.len(), doses),
            colourings: binomial(doses - pinned, greens - pinned),
            greens,
            pinned,
        }
    }

    pub fn placements(&self) -> u64 {
        self.sets.saturating_mul(self.colourings)
    }

    /// The number of jobs, or the largest `u64`, which no search gets to.
    pub fn jobs(&self) -> u64 {
        let groups_of_sets = self.sets.div_ceil(self.sets_per_job());
        groups_of_sets.saturating_mul(self.jobs_per_set())
    }

    pub(super) fn job(&self, number: u64) -> Job {
        let set = number / self.jobs_per_set() * self.sets_per_job();
        let colouring = number % self.jobs_per_set() * PLACEMENTS_PER_JOB;
        Job {
            sets: set..self.sets.min(set + self.sets_per_job()),
            colourings: colouring..self.colourings.min(colouring + PLACEMENTS_PER_JOB),
        }
    }

    fn sets_per_job(&self) -> u64 {
        (PLACEMENTS_PER_JOB / self.colourings).max(1)
    }

    fn jobs_per_set(&self) -> u64 {
        self.colourings.div_ceil(PLACEMENTS_PER_JOB)
    }

    /// The share of all placements that come before a job.
    pub(super) fn share_before(&self, job: &Job) -> f64 {
        let share_of_set = job.colourings.start as f64 / self.colourings as f64;
        (job.sets.start as f64 + share_of_set) / self.sets as f64
    }

    /// Each colouring from a rank on, as a mask of the green ones among a set's members.
    pub fn colourings_from(&self, rank: u64) -> impl Iterator<Item = u64> {
        from_rank(self.greens - self.pinned, rank)
            .map(|free| free << self.pinned | self.pinned as u64)
    }

    pub(super) fn placed(&self, rank: Rank) -> Placed {
        let greens = self
            .colourings_from(rank.colouring)
            .next()
            .unwrap_or_default();
        let mut placed = Placed::default();
        for (member, site) in members(unrank(self.doses, rank.set)).enumerate() {
            if greens >> member & 1 == 1 {
                placed.green |= 1 << site;
            } else {
                placed.red |= 1 << site;
            }
        }
        placed
    }
}
