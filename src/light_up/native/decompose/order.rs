//! The binary tree in which a part's leaves are joined: what it will cost, and how to improve it.
//!
//! Every tree gives the same result, so nothing here can make an answer wrong, only slow. The
//! constants are estimates.
//!
//! A node stands for the leaves below it. Each link on its border multiplies the size of its table,
//! so a good tree keeps borders short. On a strip `a b c` in which only neighbours share links,
//! `((a, c), b)` carries all the links on the border of `(a, c)`, and `((a, b), c)` only those
//! between `b` and `c`. Turning the one into the other is a *rotation*. Simulated annealing tries
//! rotations at random, and at first keeps some that cost more, to get out of local minima.

use itertools::{EitherOrBoth, Itertools};
use rand::RngExt;

use super::part::{Kind, Leaf, Part};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::base::random::{Rng, seeded};
use crate::base::system::platform::discard;

/// The *growth* of a link is how many times it multiplies a table's entries when it is on the
/// border. That is less than its number of states, since not all combinations occur. An optional
/// run has three states.
const OPTIONAL_RUN_GROWTH: f32 = 2.6;
/// A required run has two, as it is never empty.
const REQUIRED_RUN_GROWTH: f32 = 1.9;
/// A clue mostly has two, and they largely follow from the runs through its sides.
const CLUE_GROWTH: f32 = 1.6;
/// A link that both children share and that stays on the border multiplies the pairs that lead to
/// one entry by this, since its bulb may come from either child.
const PAIRS_PER_SHARED_LINK: f64 = 1.6;
/// Storing an entry, and sorting it for the next join, costs as much as this many pairs.
const PAIRS_PER_STORED_ENTRY: f64 = 4.0;

/// A *pass* tries a rotation at every node. The first round of annealing has this many, and each
/// later round half as many again.
const FIRST_ROUND_PASSES: usize = 8;
/// A round is made only if the tree costs this much for each rotation in it. So annealing takes
/// time in proportion to what it can save. A cost counts only up to the reach, which bounds the time
/// that is lost on a part that stays beyond it.
const COST_PER_ROTATION: f64 = 48.0;
/// A tree that costs this many times the reach is not annealed. The factor halves with each round,
/// so a tree must keep getting nearer.
const HOPELESS_FACTOR: f64 = 40_000.0;
/// At the temperature `t`, a rotation that multiplies the cost of its two joins by `r > 1` is kept
/// with the probability `r^(-1/t)`. At first, that is about one in three of those that double it.
const FIRST_TEMPERATURE: f64 = 0.7;
/// The temperature falls geometrically, by this factor over a round.
const COOLING: f64 = 15.0;
/// The last passes of a round keep nothing that costs more, so that it ends near a local minimum.
const COLD_PASSES: usize = 2;

/// How much of a link is inside a node.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub link: u32,
    pub leaves: u16,
    pub candidates: u16,
}

impl Share {
    pub fn plus(self, other: Self) -> Self {
        Self {
            link: self.link,
            leaves: self.leaves + other.leaves,
            candidates: self.candidates + other.candidates,
        }
    }
}

/// Each link of two borders, in rising order, with its share on the one, the other or both.
pub(super) fn pair_up(a: &[Share], b: &[Share]) -> impl Iterator<Item = EitherOrBoth<Share>> {
    a.iter()
        .copied()
        .merge_join_by(b.iter().copied(), |a, b| a.link.cmp(&b.link))
}

#[derive(Clone)]
pub(super) struct Node {
    pub children: Option<[usize; 2]>,
    /// Sorted by link.
    pub border: Vec<Share>,
    /// Of joining its children.
    cost: f64,
}

/// What an estimate needs of a link, packed for the cache.
#[derive(Clone, Copy)]
struct LinkSize {
    leaves: u16,
    growth: f32,
}

/// The first nodes are the part's leaves, and the last is the root.
#[derive(Clone)]
pub(super) struct Order<'a> {
    pub part: &'a Part,
    pub nodes: Vec<Node>,
    sizes: Vec<LinkSize>,
}

impl<'a> Order<'a> {
    /// The leaves alone. [`Order::add_parent`] makes a tree of them.
    pub fn unjoined(part: &'a Part, budget: &Budget) -> Result<Self, Stop> {
        let sizes = part.links.iter().map(|link| LinkSize {
            leaves: link.leaves.len() as u16,
            growth: match link.kind {
                Kind::OptionalRun => OPTIONAL_RUN_GROWTH,
                Kind::RequiredRun => REQUIRED_RUN_GROWTH,
                Kind::Clue(_) => CLUE_GROWTH,
            },
        });
        let mut order = Self {
            part,
            nodes: Vec::new(),
            sizes: sizes.collect(),
        };
        let mut pacer = Pacer::default();
        for leaf in &part.leaves {
            pacer.charge_clock(Work::items(1), budget)?;
            order.nodes.push(Node {
                children: None,
                border: border_of_leaf(part, leaf),
                cost: 0.0,
            });
        }
        Ok(order)
    }

    /// Joins two subtrees, and gives the new node.
    pub fn add_parent(&mut self, a: usize, b: usize) -> usize {
        let mut border = Vec::new();
        let cost = self.estimate_join(&self.nodes[a].border, &self.nodes[b].border, &mut border);
        self.nodes.push(Node {
            children: Some([a, b]),
            border,
            cost,
        });
        self.nodes.len() - 1
    }

    pub fn growth(&self, share: Share) -> f32 {
        self.sizes[share.link as usize].growth
    }

    /// An estimate of the work of all the joins.
    pub fn cost(&self) -> f64 {
        self.nodes.iter().map(|node| node.cost).sum()
    }

    /// Gives the cost of joining two nodes with these borders, and fills in their parent's.
    pub fn estimate_join(&self, a: &[Share], b: &[Share], border: &mut Vec<Share>) -> f64 {
        let mut entries = 1.0;
        let mut pairs_per_entry = 1.0;
        border.clear();
        for shares in pair_up(a, b) {
            let is_shared = shares.is_both();
            let share = shares.reduce(Share::plus);
            let LinkSize { leaves, growth } = self.sizes[share.link as usize];
            if share.leaves < leaves {
                border.push(share);
                entries *= f64::from(growth);
                pairs_per_entry *= if is_shared {
                    PAIRS_PER_SHARED_LINK
                } else {
                    1.0
                };
            } else {
                // The link leaves the border, so all its states lead to the same entry.
                pairs_per_entry *= f64::from(growth);
            }
        }
        entries * (pairs_per_entry + PAIRS_PER_STORED_ENTRY)
    }

    /// Improves the tree in ever longer rounds, each from the best so far, while that seems to pay.
    pub fn anneal(&mut self, reach: f64, budget: &Budget) -> Result<(), Stop> {
        let mut passes = FIRST_ROUND_PASSES;
        let mut hopeless_cost = reach * HOPELESS_FACTOR;
        // Most parts are too small for any round, and do not pay for seeding.
        let mut annealer = None;
        loop {
            let cost = self.cost();
            let rotations = (passes * self.nodes.len()) as f64;
            let pays = rotations * COST_PER_ROTATION < cost.min(reach);
            if !pays || cost >= hopeless_cost.max(reach) {
                return Ok(());
            }
            let annealer = annealer.get_or_insert_with(Annealer::new);
            let mut trial = self.clone();
            for pass in 0..passes {
                annealer.pass(&mut trial, temperature(pass, passes), budget)?;
            }
            if trial.cost() < cost {
                *self = trial;
            }
            passes += passes / 2;
            hopeless_cost /= 2.0;
        }
    }
}

/// Freeing millions of small lists must not delay a run that has been stopped.
impl Drop for Order<'_> {
    fn drop(&mut self) {
        discard(std::mem::take(&mut self.nodes));
    }
}

fn border_of_leaf(part: &Part, leaf: &Leaf) -> Vec<Share> {
    let mut border = Vec::new();
    for link in leaf.links() {
        if part.links[link].leaves.len() > 1 {
            border.push(Share {
                link: link as u32,
                leaves: 1,
                candidates: leaf.is_candidate.into(),
            });
        }
    }
    border.sort_unstable_by_key(|share| share.link);
    border
}

fn temperature(pass: usize, passes: usize) -> f64 {
    if pass + COLD_PASSES >= passes {
        return 0.0;
    }
    let progress = (pass + 1) as f64 / passes as f64;
    FIRST_TEMPERATURE * COOLING.powf(-progress)
}

/// Turns `upper = (lower, incoming)` with `lower = (staying, outgoing)` into
/// `upper = (lower, outgoing)` with `lower = (staying, incoming)`. The leaves below `upper` stay
/// the same, so only the border of `lower` and the costs of the two change.
struct Rotation {
    upper: usize,
    lower: usize,
    staying: usize,
    incoming: usize,
    outgoing: usize,
}

impl Rotation {
    /// One of the rotations at a node, chosen by the two lowest bits of `random`. There is none if
    /// both children are leaves.
    fn at(nodes: &[Node], upper: usize, random: u32) -> Option<Self> {
        let children_by_bit = |node: usize, bit: u32| {
            let [a, b] = nodes[node].children?;
            Some(if random >> bit & 1 == 0 {
                [a, b]
            } else {
                [b, a]
            })
        };
        let [mut lower, mut incoming] = children_by_bit(upper, 0)?;
        if nodes[lower].children.is_none() {
            std::mem::swap(&mut lower, &mut incoming);
        }
        let [staying, outgoing] = children_by_bit(lower, 1)?;
        Some(Self {
            upper,
            lower,
            staying,
            incoming,
            outgoing,
        })
    }
}

struct Annealer {
    /// Its seed is fixed, so a board gets the same tree on every run.
    rng: Rng,
    pacer: Pacer,
    /// Room for the borders of a rotation that is being tried.
    lower_border: Vec<Share>,
    upper_border: Vec<Share>,
}

impl Annealer {
    fn new() -> Self {
        Self {
            rng: seeded(0, 0),
            pacer: Pacer::default(),
            lower_border: Vec::new(),
            upper_border: Vec::new(),
        }
    }

    fn pass(&mut self, order: &mut Order, temperature: f64, budget: &Budget) -> Result<(), Stop> {
        for upper in (order.part.leaves.len()..order.nodes.len()).rev() {
            self.pacer.charge(Work::items(1), budget)?;
            let random: u32 = self.rng.random();
            if let Some(rotation) = Rotation::at(&order.nodes, upper, random) {
                // The bits that have not chosen the rotation make a number above 0 and up to 1.
                let chance = f64::from(random | 0b11) / f64::from(u32::MAX);
                self.try_rotation(order, rotation, temperature, chance);
            }
        }
        Ok(())
    }

    fn try_rotation(
        &mut self,
        order: &mut Order,
        rotation: Rotation,
        temperature: f64,
        chance: f64,
    ) {
        let Rotation {
            upper,
            lower,
            staying,
            incoming,
            outgoing,
        } = rotation;
        let border = |node: usize| order.nodes[node].border.as_slice();
        let lower_cost =
            order.estimate_join(border(staying), border(incoming), &mut self.lower_border);
        let upper_cost =
            order.estimate_join(&self.lower_border, border(outgoing), &mut self.upper_border);

        let nodes = &mut order.nodes;
        let ratio = (lower_cost + upper_cost) / (nodes[lower].cost + nodes[upper].cost);
        if ratio <= 1.0 || ratio.ln() < -temperature * chance.ln() {
            std::mem::swap(&mut nodes[lower].border, &mut self.lower_border);
            nodes[lower].children = Some([staying, incoming]);
            nodes[lower].cost = lower_cost;
            nodes[upper].children = Some([lower, outgoing]);
            nodes[upper].cost = upper_cost;
        }
    }
}
