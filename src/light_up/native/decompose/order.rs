//! Chooses the tree in which a part's leaves are joined. Any tree gives the same result, but not as
//! quickly.
//!
//! A node's *border* is the links with leaves both inside and outside it, and its table grows
//! exponentially with that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::{EitherOrBoth, Itertools};
use rand::RngExt;

use super::reduce::{Kind, Part};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::base::platform::discard;
use crate::base::random::{Rng, seeded};

/// The links that fit in a key.
pub(super) const MAX_BORDER: usize = 32;
/// No annealing brings a greedy tree with a longer border within reach.
const HOPELESS_BORDER: usize = 64;
/// Annealing goes on until it has made one move for this many rows of the best tree.
const ROWS_PER_MOVE: f64 = 12.0;
/// How much work a part may be away from its reach, and still get a longer annealing.
const HOPE: f64 = 200.0;
const MOVES_PER_POLL: usize = 1 << 14;

/// How much of a link is inside a node.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub link: u32,
    pub leaves: u16,
    pub candidates: u16,
}

#[derive(Clone)]
pub(super) struct Node {
    pub children: Option<[usize; 2]>,
    /// Sorted by link.
    pub border: Vec<Share>,
    cost: f64,
}

/// The first nodes are the part's leaves, and the last is the root.
#[derive(Clone)]
pub(super) struct Order<'a> {
    pub part: &'a Part,
    pub nodes: Vec<Node>,
    /// For each link, its leaves, and how many times it multiplies the rows of a table.
    links: Vec<(u16, f32)>,
}

impl<'a> Order<'a> {
    /// Joins the subtrees round the link that leaves the lightest border, again and again. `None`
    /// if that is hopeless.
    pub fn greedy(part: &'a Part, budget: &Budget) -> Result<Option<Self>, Stop> {
        let growth = |kind| match kind {
            Kind::Run => 2.6,
            Kind::Required => 1.9,
            Kind::Clue(_) => 1.6,
        };
        let links = part
            .links
            .iter()
            .map(|link| (link.leaves.len() as u16, growth(link.kind)))
            .collect();
        let mut order = Self {
            part,
            nodes: Vec::new(),
            links,
        };
        let mut pacer = Pacer::default();
        for leaf in &part.leaves {
            pacer.charge_clock(Work::items(1), budget)?;
            let shared = leaf
                .links
                .iter()
                .filter(|&&link| part.links[link].leaves.len() > 1)
                .sorted();
            let share = |&link| Share {
                link: link as u32,
                leaves: 1,
                candidates: leaf.is_candidate.into(),
            };
            order.nodes.push(Node {
                children: None,
                border: shared.map(share).collect(),
                cost: 0.0,
            });
        }
        let mut above: Vec<_> = (0..2 * part.leaves.len()).collect();
        let mut queue: BinaryHeap<_> = (0..part.links.len())
            .map(|link| Reverse((0, link)))
            .collect();
        for step in 1.. {
            let Some(Reverse((expected, link))) = queue.pop() else {
                break;
            };
            if step % 1024 == 0 {
                budget.check()?;
            }
            pacer.charge_clock(Work::items(part.links[link].leaves.len()), budget)?;
            let tops = part.links[link]
                .leaves
                .iter()
                .map(|&leaf| top(&mut above, leaf));
            let mut tops = tops.sorted_unstable().dedup().collect_vec();
            tops.sort_by_key(|&top| order.nodes[top].border.len());
            let mut joined = order.nodes[tops[0]].border.clone();
            for &top in &tops[1..] {
                let border = std::mem::take(&mut joined);
                order.join(&border, &order.nodes[top].border, &mut joined);
                if joined.len() > HOPELESS_BORDER {
                    break;
                }
            }
            let weight = joined
                .iter()
                .map(|share| (10.0 * order.links[share.link as usize].1.log2()) as u32)
                .sum();
            if weight > expected && tops.len() > 1 {
                queue.push(Reverse((weight, link)));
            } else if joined.len() > HOPELESS_BORDER {
                return Ok(None);
            } else {
                tops.into_iter().reduce(|a, b| {
                    let mut border = Vec::new();
                    let cost =
                        order.join(&order.nodes[a].border, &order.nodes[b].border, &mut border);
                    (above[a], above[b]) = (order.nodes.len(), order.nodes.len());
                    order.nodes.push(Node {
                        children: Some([a, b]),
                        border,
                        cost,
                    });
                    order.nodes.len() - 1
                });
            }
        }
        Ok(Some(order))
    }

    /// An estimate of the rows that the joins will visit.
    pub fn cost(&self) -> f64 {
        self.nodes.iter().map(|node| node.cost).sum()
    }

    /// Anneals in ever longer rounds, for a time in proportion to the cost.
    pub fn annealed(mut self, reach: f64, budget: &Budget) -> Result<Self, Stop> {
        let (mut sweeps, mut rng, mut moves) = (8, None, 0);
        // Past the reach, each round must bring the cost nearer than the last had to.
        let mut hope = reach * HOPE * HOPE;
        while (sweeps * self.nodes.len()) as f64 * ROWS_PER_MOVE < self.cost().min(reach / 4.0)
            && self.cost() < hope.max(reach)
        {
            let mut trial = self.clone();
            for sweep in 0..sweeps {
                let cooling = 15f64.powf(-((sweep + 1) as f64) / sweeps as f64);
                let temperature = if sweep + 2 < sweeps {
                    0.7 * cooling
                } else {
                    0.0
                };
                trial.sweep(
                    temperature,
                    rng.get_or_insert_with(|| seeded(0, 0)),
                    &mut moves,
                    budget,
                )?;
            }
            if trial.cost() < self.cost() {
                self = trial;
            }
            (sweeps, hope) = (sweeps + sweeps / 2, hope / 2.0);
        }
        Ok(self)
    }

    /// Tries to turn `((a, b), c)` into `((a, c), b)` at each node.
    fn sweep(
        &mut self,
        temperature: f64,
        rng: &mut Rng,
        moves: &mut usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut border, mut unused) = (Vec::new(), Vec::new());
        for upper in (self.part.leaves.len()..self.nodes.len()).rev() {
            *moves += 1;
            if moves.is_multiple_of(MOVES_PER_POLL) {
                budget.check()?;
            }
            let random: u32 = rng.random();
            let pick = |node: usize, bit: u32| {
                self.nodes[node].children.map(|[a, b]| {
                    if random >> bit & 1 == 0 {
                        [a, b]
                    } else {
                        [b, a]
                    }
                })
            };
            let Some([x, y]) = pick(upper, 0) else {
                continue;
            };
            let [lower, c] = if self.nodes[x].children.is_some() {
                [x, y]
            } else {
                [y, x]
            };
            let Some([a, b]) = pick(lower, 1) else {
                continue;
            };
            let lower_cost = self.join(&self.nodes[a].border, &self.nodes[c].border, &mut border);
            let upper_cost = self.join(&border, &self.nodes[b].border, &mut unused);
            let ratio =
                (lower_cost + upper_cost) / (self.nodes[lower].cost + self.nodes[upper].cost);
            if ratio <= 1.0
                || ratio.ln() < -temperature * (f64::from(random | 3) / f64::from(u32::MAX)).ln()
            {
                std::mem::swap(&mut self.nodes[lower].border, &mut border);
                (self.nodes[lower].children, self.nodes[lower].cost) = (Some([a, c]), lower_cost);
                (self.nodes[upper].children, self.nodes[upper].cost) =
                    (Some([lower, b]), upper_cost);
            }
        }
        Ok(())
    }

    /// Fills in the border of two nodes together, and gives the cost of joining them.
    fn join(&self, a: &[Share], b: &[Share], border: &mut Vec<Share>) -> f64 {
        let (mut rows, mut pairs) = (1.0, 1.0);
        border.clear();
        for shares in pair_up(a, b) {
            let (is_shared, share) = (shares.is_both(), shares.reduce(Share::plus));
            let (leaves, growth) = self.links[share.link as usize];
            if share.leaves < leaves {
                border.push(share);
                rows *= f64::from(growth);
                // Its bulb may be on either side.
                pairs *= if is_shared { 1.6 } else { 1.0 };
            } else {
                pairs *= f64::from(growth);
            }
        }
        rows * (pairs + 4.0)
    }
}

impl Drop for Order<'_> {
    fn drop(&mut self) {
        discard(std::mem::take(&mut self.nodes));
    }
}

impl Share {
    pub fn plus(self, other: Self) -> Self {
        Self {
            leaves: self.leaves + other.leaves,
            candidates: self.candidates + other.candidates,
            ..self
        }
    }
}

pub(super) fn pair_up(a: &[Share], b: &[Share]) -> impl Iterator<Item = EitherOrBoth<Share>> {
    a.iter()
        .copied()
        .merge_join_by(b.iter().copied(), |a, b| a.link.cmp(&b.link))
}

/// The root of the subtree that holds a node so far.
fn top(above: &mut [usize], mut node: usize) -> usize {
    while above[node] != node {
        above[node] = above[above[node]];
        node = above[node];
    }
    node
}
