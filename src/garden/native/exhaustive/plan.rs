//! The fixed order of all placements, cut into jobs.
//!
//! A placement is a set of used sites and a colouring of that set. When G = R, swapping the colours
//! grows the same flowers, so only colourings in which the first used site is green are taken.

use std::ops::Range;

use super::subsets::{binomial, from_rank, unrank};
use crate::base::bits::members;
use crate::garden::{Garden, Placement};

/// The most placements in a batch. It is a whole number of the widest vectors.
pub(crate) const LANES: usize = 8192;

/// Few enough to share out evenly among threads, and enough to fill batches.
const PLACEMENTS_PER_JOB: u64 = 4 * LANES as u64;

/// A placement's place in the order. Of equally good placements the first wins, whichever thread
/// meets it and whenever, so the answer depends on neither threads nor vector width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub set: u64,
    pub colouring: u64,
}

/// Some colourings of some sets.
pub(crate) struct Job {
    pub sets: Range<u64>,
    pub colourings: Range<u64>,
}

pub(crate) struct Plan {
    pub doses: usize,
    pub sets: u64,
    pub colourings: u64,
    greens: usize,
    /// 1 when the first used site is always green, else 0.
    pinned: usize,
}

impl Plan {
    pub fn new(garden: &Garden) -> Self {
        let (doses, greens) = (garden.greens + garden.reds, garden.greens);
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

    pub fn jobs(&self) -> u64 {
        self.placements().div_ceil(PLACEMENTS_PER_JOB)
    }

    /// The job that starts at `next`, which moves on past it.
    pub fn take_job(&self, next: &mut Rank) -> Option<Job> {
        let start = *next;
        if start.set == self.sets {
            return None;
        }
        let sets = start.set
            ..self
                .sets
                .min(start.set + (PLACEMENTS_PER_JOB / self.colourings).max(1));
        let colourings = start.colouring..self.colourings.min(start.colouring + PLACEMENTS_PER_JOB);
        *next = if colourings.end == self.colourings {
            Rank {
                set: sets.end,
                colouring: 0,
            }
        } else {
            Rank {
                colouring: colourings.end,
                ..start
            }
        };
        Some(Job { sets, colourings })
    }

    /// The share of all placements that come before `rank`.
    pub fn share_before(&self, rank: Rank) -> f64 {
        (rank.set as f64 + rank.colouring as f64 / self.colourings as f64) / self.sets as f64
    }

    /// Each colouring from a rank on, as a mask of the green ones among a set's members.
    pub fn colourings_from(&self, rank: u64) -> impl Iterator<Item = u64> {
        from_rank(self.greens - self.pinned, rank)
            .map(|free| free << self.pinned | self.pinned as u64)
    }

    pub fn placement(&self, garden: &Garden, rank: Rank) -> Placement {
        let greens = self
            .colourings_from(rank.colouring)
            .next()
            .unwrap_or_default();
        let mut placement = Placement {
            green: Vec::new(),
            red: Vec::new(),
        };
        for (position, site) in members(unrank(self.doses, rank.set)).enumerate() {
            let colour = if greens >> position & 1 == 1 {
                &mut placement.green
            } else {
                &mut placement.red
            };
            colour.push(garden.sites[site]);
        }
        placement
    }
}
