//! Bounds the terms that the placements below a node can meet, and so finds the node's children.
//!
//! # The bound
//!
//! Fix one colouring of the node's picks. A term is *live* if a placement below may still meet it.
//! Each live term is counted in one of four ways, by the sites that it still misses (`credits`).
//!
//! | It misses | It is called | It is credited |
//! |---|---|---|
//! | nothing | complete | to the node's *base*, if the picks have its colours |
//! | one site | a single | to that site, in the colour that would meet it |
//! | sites of both colours | a pair | by *halves*, to one green and one red site of those |
//! | any other sites | shared | in equal *shares* to all of those |
//!
//! A candidate's *score* in a colour is its singles, its shares, and its largest halves: one for
//! each dose that is left of the other colour (`halves`). Its *loss* is the part of the base that
//! it kills. With g green and r red doses left, a placement that uses the candidate X in green
//! meets at most
//!
//! ```text
//! base - loss of X + green score of X + the g - 1 best green scores + the r best red scores
//! ```
//!
//! terms, and likewise in red. The best scores are those of the other candidates. X may be picked
//! only where that beats the *floor*, the flowers that the pass wants to exceed (`scores`).
//!
//! # Why it is a bound
//!
//! Take a term that such a placement meets. If it is complete, it is in the base, and X does not
//! kill it. Otherwise the placement uses all its missing sites, and their credits add up to the
//! whole term. The two sites of a pair then differ in colour, so a site collects halves from no
//! more partners than there are doses of the other colour. Hence the scores of the placement's own
//! sites pay for all these terms, and the best scores are no smaller.
//!
//! Every shortcut errs upwards. Shares are rounded up, kills by other sites than X are ignored, and
//! one site may be among the best in both colours. Sums stop at the largest `i16`, and a sum that
//! has stopped beats every floor.
//!
//! # An example
//!
//! One green and one red dose are left, and the base is 10.
//!
//! ```text
//! candidate   green score   red score   loss
//! X           6             1           2
//! Y           3             4           0
//! Z           2             3           0
//! ```
//!
//! With X green a placement meets at most 10 - 2 + 6 + 4 = 18 terms, and with X red at most
//! 10 - 2 + 1 + 3 = 12. If the floor is 15, the child that picks X has it only in green.
//!
//! # The children
//!
//! The candidates are put in order, the most promising first (`order`). A child picks one, and
//! keeps only later ones as its own candidates. So each set of sites is reached in just one way,
//! and the best scores above need only be taken among the sites after X. A site that fails in all
//! colourings even with the best scores of all candidates is in no winning placement, and no child
//! keeps it.
//!
//! Sixteen colourings are bounded at a time, one in each lane of a vector (`row`).

mod credits;
mod halves;
mod order;
mod row;
mod scores;

use fearless_simd::Level;

use super::node::{Children, Goal, Node, Picks};
use super::words::{Live, Words};
use crate::base::bits::members;
use credits::Credits;
use order::Order;
use row::LANES;
use scores::{Scores, Survivors, Verdict};

/// Memory for one bound after another.
pub(super) struct Bounder<P> {
    level: Level,
    /// The node's candidates, lowest first. A candidate's index here is its *slot*, by which all
    /// other tables know it.
    sites: Vec<u8>,
    credits: Credits<P>,
    order: Order,
    scores: Scores,
    /// For each group of [`LANES`] colourings, and in that for each slot.
    survivors: Vec<Survivors>,
}

impl<P: Picks> Bounder<P> {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            sites: Vec::new(),
            credits: Credits::new(),
            order: Order::new(),
            scores: Scores::new(),
            survivors: Vec::new(),
        }
    }

    /// Finds the children of `node` that may reach the goal, the likeliest first.
    pub fn branch(
        &mut self,
        words: &Words<P>,
        live: &[Live<P>],
        node: Node<P>,
        goal: Goal,
        children: &mut Children<P>,
    ) {
        self.sites.clear();
        self.sites
            .extend(members(node.candidates).map(|site| site as u8));
        let most_partners = (goal.picks_left(node.depth) - 1).min(goal.greens.max(goal.reds));
        self.credits
            .gather(self.level, words, live, &self.sites, most_partners);
        self.order.arrange(
            self.level,
            &self.credits.sums,
            &self.sites,
            node.depth,
            goal,
        );
        let verdict = self.sift(node, goal);
        children.reset(node.depth + 1);
        if verdict.may_come_next != 0 {
            self.list_children(node, goal, verdict, children);
        }
    }

    /// Bounds every candidate in every colouring, and notes the survivors.
    fn sift(&mut self, node: Node<P>, goal: Goal) -> Verdict {
        let slots = self.sites.len();
        let groups = node.colourings.chunks(LANES);
        self.survivors.clear();
        self.survivors.resize(groups.len() * slots, Survivors::NONE);
        let mut verdict = Verdict::default();
        for (group, colourings) in groups.enumerate() {
            let survivors = &mut self.survivors[group * slots..][..slots];
            self.scores
                .work_out(self.level, &self.credits, colourings, node.depth, goal);
            verdict |= self.scores.sift(self.level, self.order.slots(), survivors);
        }
        verdict
    }

    fn list_children(
        &self,
        node: Node<P>,
        goal: Goal,
        verdict: Verdict,
        children: &mut Children<P>,
    ) {
        let mut candidates: u64 = members(verdict.may_be_used)
            .map(|slot| 1 << self.sites[slot])
            .sum();
        // With equal doses a placement's swap grows the same flowers, so one of the two is enough.
        let must_be_green = node.depth == 0 && goal.greens == goal.reds;
        for &slot in self.order.slots() {
            let slot = usize::from(slot);
            let site = usize::from(self.sites[slot]);
            if verdict.may_come_next >> slot & 1 == 0 {
                candidates &= !(1 << site);
                continue;
            }
            let has_enough = candidates.count_ones() as usize >= goal.picks_left(node.depth);
            if !has_enough || !goal.quorum.is_within_reach(node.depth, candidates) {
                break;
            }
            candidates &= !(1 << site);
            for (group, colourings) in node.colourings.chunks(LANES).enumerate() {
                let survivors = self.survivors[group * self.sites.len() + slot];
                for lane in members(survivors.green.into()) {
                    children.add_colouring(P::from_bits(colourings[lane].bits() | 1 << node.depth));
                }
                if !must_be_green {
                    for lane in members(survivors.red.into()) {
                        children.add_colouring(colourings[lane]);
                    }
                }
            }
            children.finish_child(site, candidates);
        }
    }
}
