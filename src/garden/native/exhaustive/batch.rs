//! Packs placements into lanes, and finds out afterwards which placement a lane held.

use std::ops::Range;

use super::plan::{Plan, Rank};
use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::native::play::{Highest, LANES, LANES_PER_WORD, LanePlayer, SiteLanes};

/// A range of colourings turned on its side: for each member of a set, the colourings in which it
/// is green, one bit each. Every set can then be packed up to 64 lanes at a time.
#[derive(Default)]
pub(super) struct Patterns {
    pub ranks: Range<u64>,
    green: Vec<Vec<u64>>,
}

impl Patterns {
    pub fn new(plan: &Plan, ranks: Range<u64>) -> Self {
        let len = (ranks.end - ranks.start) as usize;
        let mut green = vec![vec![0; len.div_ceil(LANES_PER_WORD)]; plan.doses];
        for (bit, colouring) in plan.colourings_from(ranks.start).take(len).enumerate() {
            for member in members(colouring) {
                green[member][bit / LANES_PER_WORD] |= 1 << (bit % LANES_PER_WORD);
            }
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

/// The placements of one play.
pub(super) struct Batch {
    sites: Vec<SiteLanes>,
    stretches: Vec<Stretch>,
    /// The lanes in use.
    len: usize,
}

impl Batch {
    pub fn new(sites: usize) -> Self {
        Self {
            sites: vec![SiteLanes::UNUSED; sites],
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

    pub fn play(&self, player: &mut dyn LanePlayer, budget: &Budget) -> Result<Highest, Stop> {
        player.play(&self.sites, self.len.div_ceil(LANES_PER_WORD), budget)
    }

    pub fn clear(&mut self) {
        self.sites.fill(SiteLanes::UNUSED);
        self.stretches.clear();
        self.len = 0;
    }

    /// Packs the colourings of `set` from `next` on until they or the lanes run out, and moves
    /// `next`.
    pub fn pack(&mut self, set: u64, next: &mut Rank, patterns: &Patterns) {
        while next.colouring < patterns.ranks.end && !self.is_full() {
            let from = (next.colouring - patterns.ranks.start) as usize;
            let left = (patterns.ranks.end - next.colouring) as usize;
            let word = self.len / LANES_PER_WORD;
            let shift = self.len % LANES_PER_WORD;
            // A stretch crosses the end of no word, in the patterns or in the batch.
            let count = left
                .min(LANES_PER_WORD - from % LANES_PER_WORD)
                .min(LANES_PER_WORD - shift);
            let lanes = u64::MAX >> (LANES_PER_WORD - count) << shift;
            for (site, green) in members(set).zip(&patterns.green) {
                let green = green[from / LANES_PER_WORD] >> (from % LANES_PER_WORD) << shift;
                self.sites[site].green[word] |= lanes & green;
                self.sites[site].red[word] |= lanes & !green;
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
