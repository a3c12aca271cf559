//! Builds a first tree for a part, which annealing may then improve.
//!
//! At first each leaf is a subtree. To *close* a link is to join all the subtrees that have its
//! leaves, which takes it off the border. The link whose closing leaves the smallest table is
//! closed next, as in the minimum-degree order for eliminating variables. A part is connected, so
//! one tree is left when all are closed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::order::{Order, Share};
use super::part::Part;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

/// No annealing brings a tree with a longer border within reach. It is twice what a key can hold.
const HOPELESS_BORDER: usize = 64;
/// A border's *weight* is the logarithm of its table's size, in whole tenths of a bit.
const WEIGHT_PER_BIT: f32 = 10.0;
/// Weighing a link merges a few borders.
const WORK_PER_WEIGHING: Work = Work::items(16);

/// `None` if the part is hopeless for a tree.
pub(super) fn order<'a>(part: &'a Part, budget: &Budget) -> Result<Option<Order<'a>>, Stop> {
    let mut forest = Forest {
        order: Order::unjoined(part, budget)?,
        above: (0..2 * part.leaves.len()).collect(),
    };
    // A link waits with the weight that it had when it was last looked at. If it has grown heavier
    // by its turn, it goes back.
    let unweighed = (0..part.links.len()).map(|link| Reverse((0, link)));
    let mut waiting: BinaryHeap<_> = unweighed.collect();
    let mut pacer = Pacer::default();
    // A long run takes long to weigh, which must not use up a quota of polls.
    let mut clock_pacer = Pacer::default();
    while let Some(Reverse((last_weight, link))) = waiting.pop() {
        let leaves = &part.links[link].leaves;
        pacer.charge(WORK_PER_WEIGHING, budget)?;
        clock_pacer.charge_clock(Work::items(leaves.len()), budget)?;
        let roots = forest.roots_of(leaves);
        let border = forest.border_of(&roots);
        let weight = forest.weight(&border);
        if weight > last_weight && roots.len() > 1 {
            waiting.push(Reverse((weight, link)));
        } else if border.len() > HOPELESS_BORDER {
            return Ok(None);
        } else {
            forest.join(&roots);
        }
    }
    Ok(Some(forest.order))
}

/// The subtrees so far.
struct Forest<'a> {
    order: Order<'a>,
    /// For each node an ancestor, or itself if it is a root: a union-find structure.
    above: Vec<usize>,
}

impl Forest<'_> {
    fn root_of(&mut self, mut node: usize) -> usize {
        while self.above[node] != node {
            self.above[node] = self.above[self.above[node]];
            node = self.above[node];
        }
        node
    }

    /// The subtrees that have these leaves, with the shortest border first.
    fn roots_of(&mut self, leaves: &[usize]) -> Vec<usize> {
        let mut roots = Vec::with_capacity(leaves.len());
        for &leaf in leaves {
            roots.push(self.root_of(leaf));
        }
        roots.sort_unstable();
        roots.dedup();
        roots.sort_by_key(|&root| self.order.nodes[root].border.len());
        roots
    }

    /// The border of these subtrees together, or the first hopeless one on the way to it.
    fn border_of(&self, roots: &[usize]) -> Vec<Share> {
        let order = &self.order;
        let mut border = order.nodes[roots[0]].border.clone();
        for &root in &roots[1..] {
            let so_far = std::mem::take(&mut border);
            order.estimate_join(&so_far, &order.nodes[root].border, &mut border);
            if border.len() > HOPELESS_BORDER {
                break;
            }
        }
        border
    }

    fn weight(&self, border: &[Share]) -> u32 {
        let weight = |&share: &Share| (WEIGHT_PER_BIT * self.order.growth(share).log2()) as u32;
        border.iter().map(weight).sum()
    }

    fn join(&mut self, roots: &[usize]) {
        let mut joined = roots[0];
        for &root in &roots[1..] {
            let parent = self.order.add_parent(joined, root);
            self.above[joined] = parent;
            self.above[root] = parent;
            joined = parent;
        }
    }
}
