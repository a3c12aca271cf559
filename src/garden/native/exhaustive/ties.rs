//! Bounds the flowers of a set of used sites, whatever their colours, by counting its *ties*.
//!
//! A tie is a cell whose two nearest used sites are equally far, and only a tie can flower
//! ([`Distances`] says why). In the row `A . . . B . . C`, the middle of the first gap is the one
//! tie of the three sites, so no colouring of them grows two flowers.

use fearless_simd::{Level, dispatch};
use itertools::izip;

use crate::base::bits::members;
use crate::garden::native::play::{Distances, UNREACHED};

/// For each cell, the distances to the nearest and the second nearest of some sites.
#[derive(Clone)]
struct Nearest {
    first: Vec<u16>,
    second: Vec<u16>,
}

impl Nearest {
    /// Becomes `before` with one more site, which has these distances.
    #[inline(always)]
    fn set_to(&mut self, before: &Self, distances: &[u16]) {
        let old = izip!(distances, &before.first, &before.second);
        let new = izip!(&mut self.first, &mut self.second);
        for ((&distance, &first, &second), (new_first, new_second)) in old.zip(new) {
            [*new_first, *new_second] = two_smallest(first, second, distance);
        }
    }

    /// The ties that there would be with one more site.
    #[inline(always)]
    fn ties_with(&self, distances: &[u16]) -> usize {
        let mut ties = 0_u32;
        for (&distance, &first, &second) in izip!(distances, &self.first, &self.second) {
            let [first, second] = two_smallest(first, second, distance);
            ties += u32::from((first == second) & (first != UNREACHED));
        }
        ties as usize
    }
}

/// Of three distances, of which the first two are in order.
#[inline(always)]
fn two_smallest(first: u16, second: u16, third: u16) -> [u16; 2] {
    [first.min(third), second.min(first.max(third))]
}

/// Counts ties for one set after another, reusing the work for the highest sites that they share.
pub(super) struct TieCounter<'a> {
    level: Level,
    distances: &'a Distances,
    /// The sites of the last set but its lowest, from the highest down.
    chosen: Vec<usize>,
    /// Entry `n` covers the first `n` of `chosen`.
    stack: Vec<Nearest>,
}

impl<'a> TieCounter<'a> {
    pub fn new(level: Level, distances: &'a Distances, set_size: usize) -> Self {
        let nowhere = vec![UNREACHED; distances.of_site(0).len()];
        let no_sites = Nearest {
            first: nowhere.clone(),
            second: nowhere,
        };
        Self {
            level,
            distances,
            chosen: Vec::new(),
            stack: vec![no_sites; set_size],
        }
    }

    pub fn count(&mut self, set: u64) -> usize {
        let lowest = set.trailing_zeros() as usize;
        let others = set & !(1 << lowest);
        let highest_first = members(others.reverse_bits()).map(|bit| u64::BITS as usize - 1 - bit);
        for (depth, site) in highest_first.enumerate() {
            if self.chosen.get(depth) != Some(&site) {
                self.choose(depth, site);
            }
        }
        let nearest = &self.stack[self.chosen.len()];
        let distances = self.distances.of_site(lowest);
        dispatch!(self.level, _ => nearest.ties_with(distances))
    }

    /// Makes `site` the one at `depth`, and forgets those after it.
    fn choose(&mut self, depth: usize, site: usize) {
        self.chosen.truncate(depth);
        self.chosen.push(site);
        let distances = self.distances.of_site(site);
        let (done, rest) = self.stack.split_at_mut(depth + 1);
        dispatch!(self.level, _ => rest[0].set_to(&done[depth], distances));
    }
}
