//! The nodes of the search tree, and what the search looks for.
//!
//! A *pick* is a site that is chosen to be used. The tree branches on sites alone: a node carries
//! many colourings of its picks, which share the work that does not depend on colours.

use std::ops::Range;

/// A set of picks: bit n is the nth pick on the way down. A narrow set makes the bound quicker, so
/// the search is compiled for two widths.
pub(super) trait Picks: Copy + Default + Into<u64> + Send + Sync {
    /// The most picks that it can hold.
    const CAPACITY: usize;

    /// Drops the bits that it has no room for.
    fn from_bits(bits: u64) -> Self;

    #[inline(always)]
    fn bits(self) -> u64 {
        self.into()
    }
}

impl Picks for u16 {
    const CAPACITY: usize = 16;

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits as Self
    }
}

impl Picks for u64 {
    const CAPACITY: usize = 64;

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits
    }
}

/// Some picks, with the colourings of them that may still win. The walk remembers the sites.
#[derive(Clone, Copy)]
pub(super) struct Node<'a, P> {
    /// The number of picks.
    pub depth: usize,
    /// The sites that may still be picked.
    pub candidates: u64,
    /// Each colouring, as the set of its green picks.
    pub colourings: &'a [P],
}

/// A node, with the pick that leads to it from its parent.
#[derive(Clone, Copy)]
pub(super) struct Child<'a, P> {
    pub site: usize,
    pub node: Node<'a, P>,
}

/// The children of one node. They share one list of colourings, so that its memory can be reused.
#[derive(Default)]
pub(super) struct Children<P> {
    depth: usize,
    branches: Vec<Branch>,
    colourings: Vec<P>,
}

struct Branch {
    site: usize,
    candidates: u64,
    colourings: Range<usize>,
}

impl<P> Children<P> {
    /// A child with more colourings is cut into several, which keeps the memory small for any
    /// doses.
    const MOST_COLOURINGS: usize = 1024;

    /// Forgets all children, and takes new ones with `depth` picks.
    pub fn reset(&mut self, depth: usize) {
        self.depth = depth;
        self.branches.clear();
        self.colourings.clear();
    }

    /// Adds a colouring to the child that is being built.
    pub fn add_colouring(&mut self, colouring: P) {
        self.colourings.push(colouring);
    }

    /// Makes a child of the colourings that were added since the last one.
    pub fn finish_child(&mut self, site: usize, candidates: u64) {
        let start = self.branches.last().map_or(0, |last| last.colourings.end);
        self.branches.push(Branch {
            site,
            candidates,
            colourings: start..self.colourings.len(),
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = Child<'_, P>> {
        self.branches.iter().flat_map(move |branch| {
            let pieces = self.colourings[branch.colourings.clone()].chunks(Self::MOST_COLOURINGS);
            pieces.map(move |colourings| Child {
                site: branch.site,
                node: Node {
                    depth: self.depth,
                    candidates: branch.candidates,
                    colourings,
                },
            })
        })
    }
}

/// The placements that use at least `count` of `sites`. A walk picks those sites first.
#[derive(Clone, Copy)]
pub(super) struct Quorum {
    pub sites: u64,
    pub count: usize,
}

impl Quorum {
    /// Whether `site` goes before the other candidates of a node with `depth` picks.
    #[inline(always)]
    pub fn prefers(self, site: usize, depth: usize) -> bool {
        depth < self.count && self.sites >> site & 1 == 1
    }

    /// Whether it can be filled from `candidates`, after `depth` picks that it has preferred.
    pub fn is_within_reach(self, depth: usize, candidates: u64) -> bool {
        depth >= self.count || depth + (candidates & self.sites).count_ones() as usize >= self.count
    }
}

/// What a walk looks for: the placements of a quorum that grow more than `floor` flowers.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub greens: usize,
    pub reds: usize,
    pub quorum: Quorum,
    pub floor: usize,
}

impl Goal {
    /// The picks that are still to come after `depth` of them.
    #[inline(always)]
    pub fn picks_left(self, depth: usize) -> usize {
        self.greens + self.reds - depth
    }
}
