//! Packs placements into lanes.

use std::ops::Range;

use super::plan::{LANES, Plan, Rank};
use crate::base::bits::members;

/// The lanes in which a site has each colour, 64 to a word.
#[derive(Clone)]
pub(crate) struct Doses {
    pub green: [u64; LANES / 64],
    pub red: [u64; LANES / 64],
}

impl Doses {
    const NONE: Self = Self {
        green: [0; LANES / 64],
        red: [0; LANES / 64],
    };
}

/// A range of colourings turned on its side: for each member of a set, the colourings in which it
/// is green, one bit each. Every set can then be packed up to 64 lanes at a time.
#[derive(Default)]
pub(crate) struct Patterns {
    pub ranks: Range<u64>,
    green: Vec<Vec<u64>>,
}

impl Patterns {
    pub fn new(plan: &Plan, ranks: Range<u64>) -> Self {
        let len = (ranks.end - ranks.start) as usize;
        let mut green = vec![vec![0; len.div_ceil(64)]; plan.doses];
        for (bit, colouring) in plan.colourings_from(ranks.start).take(len).enumerate() {
            members(colouring).for_each(|member| green[member][bit / 64] |= 1 << (bit % 64));
        }
        Self { ranks, green }
    }
}

/// Consecutive lanes of one word, which hold consecutive colourings of one set.
struct Stretch {
    word: usize,
    lanes: u64,
    first: Rank,
}

pub(crate) struct Batch {
    pub doses: Vec<Doses>,
    stretches: Vec<Stretch>,
    len: usize,
}

impl Batch {
    pub fn new(sites: usize) -> Self {
        Self {
            doses: vec![Doses::NONE; sites],
            stretches: Vec::new(),
            len: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn is_full(&self) -> bool {
        self.len == LANES
    }

    /// The lowest rank of a set that has a lane.
    pub fn first_set(&self) -> Option<u64> {
        self.stretches.iter().map(|stretch| stretch.first.set).min()
    }

    /// The words that are in use.
    pub fn words(&self) -> usize {
        self.len.div_ceil(64)
    }

    pub fn clear(&mut self) {
        self.doses.fill(Doses::NONE);
        self.stretches.clear();
        self.len = 0;
    }

    /// Packs the colourings of `set` from `next` on until they or the lanes run out, and moves
    /// `next`.
    pub fn pack(&mut self, set: u64, next: &mut Rank, patterns: &Patterns) {
        while next.colouring < patterns.ranks.end && !self.is_full() {
            let from = (next.colouring - patterns.ranks.start) as usize;
            let left = (patterns.ranks.end - next.colouring) as usize;
            let count = left.min(64 - from % 64).min(64 - self.len % 64);
            let (word, shift) = (self.len / 64, self.len % 64);
            let lanes = u64::MAX >> (64 - count) << shift;
            for (site, green) in members(set).zip(&patterns.green) {
                let green = green[from / 64] >> (from % 64) << shift;
                self.doses[site].green[word] |= lanes & green;
                self.doses[site].red[word] |= lanes & !green;
            }
            self.stretches.push(Stretch {
                word,
                lanes,
                first: *next,
            });
            self.len += count;
            next.colouring += count as u64;
        }
    }

    /// The first placement, in the plan's order, among the given lanes.
    pub fn first_of(&self, lanes: &[u64]) -> Option<Rank> {
        let first_in = |stretch: &Stretch| {
            let lane = members(lanes[stretch.word] & stretch.lanes).next()?;
            let offset = lane as u64 - u64::from(stretch.lanes.trailing_zeros());
            Some(Rank {
                colouring: stretch.first.colouring + offset,
                ..stretch.first
            })
        };
        self.stretches.iter().filter_map(first_in).min()
    }
}
