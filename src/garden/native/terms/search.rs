//! The depth-first search, shared out among threads.
//!
//! The subtrees below one first pick all start from the same best placement, and their results are taken in order. So
//! the answer does not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::bound::{Bounder, Goal, MOST_DOSES, Node};
use super::play::{Doses, NEVER, Player};
use super::words::{Live, Words};
use super::{anneal, cover, pockets};
use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::base::platform::on_threads;
use crate::garden::native::field::Field;
use crate::garden::{Garden, Placement, Planting};

/// A pass that looks only for this many times the best so far is quick, and leaves a bound in case time runs out.
const FLOORS: [f64; 3] = [2.0, 1.6, 1.0];
/// A run of annealing has this many plays for each site, but no more cells in all than the second.
const PLAYS_PER_SITE: usize = 40;
const MOST_ANNEALED: usize = 40_000_000;
/// The work between two polls, in live words.
const WORDS_PER_POLL: usize = 1 << 15;

type Best = (usize, Doses);

/// Whether the colourings fit the memory, and the seconds their type.
pub(in crate::garden::native) fn applies_to(garden: &Garden) -> bool {
    garden.greens + garden.reds <= MOST_DOSES && garden.land() < usize::from(NEVER - 1)
}

pub(in crate::garden::native) fn solve(level: Level, garden: &Garden, threads: usize, budget: &Budget) -> Planting {
    solve_after(PLAYS_PER_SITE * garden.sites.len(), level, garden, threads, budget)
}

/// Searches after runs of annealing with so many plays.
pub(super) fn solve_after(plays: usize, level: Level, garden: &Garden, threads: usize, budget: &Budget) -> Planting {
    let (mut field, doses) = (Field::new(garden), [garden.greens, garden.reds]);
    pockets::flood(&mut field);
    let (mut player, sites) = (Player::new(&field), (0..garden.sites.len()).collect_vec());
    // Only sites on one colour of a checkerboard can be equally far from a cell, so good placements keep to one.
    let parity = |site: usize| garden.size.position(garden.sites[site]);
    let odd: u64 = sites.iter().filter(|&&site| (parity(site).0 + parity(site).1) % 2 == 1).map(|site| 1 << site).sum();
    let all = !0 >> (64 - sites.len());
    let common = if 2 * odd.count_ones() as usize >= sites.len() { odd } else { all ^ odd };

    let first = anneal::first_of(&sites, doses);
    let finding = Finding::starting_with(((player.flowers(first), first), None), |(best, bound)| {
        for (seed, preferred) in (0..).zip([common, all ^ common, common, all ^ common]) {
            let plays = plays.min(MOST_ANNEALED / field.is_land.len());
            anneal::improve(best, &mut player, (all, preferred), (seed, plays), budget)?;
        }
        let terms = cover::terms(&field, doses, budget)?;
        let most = *bound.insert(terms.iter().filter(|terms| !terms.is_empty()).count());
        let tree = Tree { level, field: &field, words: &Words::new(terms, sites.len()), budget };
        let (picks, start) = (doses[0] + doses[1], best.0);
        for floor in
            FLOORS.map(|times| (start as f64 * times) as usize).into_iter().dedup().filter(|&floor| floor < most)
        {
            for (sites, count) in [(common, picks.div_ceil(2)), (all ^ common, picks / 2 + 1)] {
                tree.search(all, Goal { doses, sites, count, floor }, threads, best)?;
            }
            *bound = Some(floor.max(best.0));
            if best.0 >= floor {
                break;
            }
        }
        Ok(())
    });
    let (((flowers, Doses { green, red }), bound), stop) = (finding.value, finding.stop);
    let cells = |set| members(set).map(|site| garden.sites[site]).collect();
    let best = Some((flowers, Placement { green: cells(green), red: cells(red) }));
    Finding { value: Incumbent { best, bound: bound.filter(|_| stop.is_some()) }, stop }
}

#[derive(Clone, Copy)]
struct Tree<'a> {
    level: Level,
    field: &'a Field,
    words: &'a Words,
    budget: &'a Budget,
}

impl<'a> Tree<'a> {
    fn search(self, all: u64, goal: Goal, threads: usize, best: &mut Best) -> Result<(), Stop> {
        let root = Node { picks: Vec::new(), candidates: all, colourings: vec![0] };
        let (mut top, mut buffer) = (self.walker(goal, *best), Vec::new());
        let firsts = top.children(&root, &self.words.all);
        for (done, first) in firsts.iter().enumerate() {
            self.budget.check()?;
            self.budget.report_progress(done as f64 / firsts.len() as f64);
            top.best = *best;
            let live = top.pick(first, &self.words.all, &mut buffer);
            let (seconds, next) = (top.children(first, live), AtomicUsize::new(0));
            let work = || {
                let mut walker = self.walker(goal, top.best);
                let jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < seconds.len());
                let run = |job: usize| {
                    walker.best = top.best;
                    (job, walker.visit(&seconds[job], live), walker.best)
                };
                jobs.map(run).take_while_inclusive(|(_, ended, _)| ended.is_ok()).collect_vec()
            };
            let results = on_threads(threads.min(seconds.len()), || self.budget.metered(work));
            let mut ended = Ok(());
            for (_, its_end, found) in results.into_iter().flatten().sorted_by_key(|&(job, ..)| job) {
                *best = if found.0 > best.0 { found } else { *best };
                ended = ended.and(its_end);
            }
            ended?;
        }
        Ok(())
    }

    fn walker(self, goal: Goal, best: Best) -> Walker<'a> {
        Walker {
            tree: self,
            goal,
            best,
            bounder: Bounder::new(),
            player: Player::new(self.field),
            spare: Vec::new(),
            work: 0,
        }
    }
}

struct Walker<'a> {
    tree: Tree<'a>,
    goal: Goal,
    best: Best,
    bounder: Bounder,
    player: Player<'a>,
    spare: Vec<Vec<Live>>,
    /// Since the last poll.
    work: usize,
}

impl Walker<'_> {
    fn left(&self, node: &Node) -> usize {
        self.goal.doses[0] + self.goal.doses[1] - node.picks.len()
    }

    fn pick<'b>(&self, node: &Node, before: &[Live], after: &'b mut Vec<Live>) -> &'b [Live] {
        let (depth, rest) = (node.picks.len() - 1, (self.left(node), node.candidates));
        dispatch!(self.tree.level, _ => self.tree.words.pick(before, (node.picks[depth].into(), depth), rest, after))
    }

    fn children(&mut self, node: &Node, live: &[Live]) -> Vec<Node> {
        let goal = Goal { floor: self.goal.floor.max(self.best.0), ..self.goal };
        dispatch!(self.tree.level, simd => self.bounder.children(simd, self.tree.words, live, node, goal))
    }

    fn charge(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work > WORDS_PER_POLL {
            self.work = 0;
            self.tree.budget.check()?;
        }
        Ok(())
    }

    fn visit(&mut self, node: &Node, above: &[Live]) -> Result<(), Stop> {
        if self.left(node) == 0 {
            return node.colourings.iter().try_for_each(|&colouring| self.play(&node.picks, colouring));
        }
        self.charge(above.len() + 64 * node.colourings.len())?;
        let mut buffer = self.spare.pop().unwrap_or_default();
        let live = self.pick(node, above, &mut buffer);
        self.children(node, live).iter().try_for_each(|child| self.visit(child, live))?;
        self.spare.push(buffer);
        Ok(())
    }

    fn play(&mut self, picks: &[u8], colouring: u32) -> Result<(), Stop> {
        let coloured =
            |colouring: u32| (0..).zip(picks).map(|(pick, site)| u64::from(colouring >> pick & 1) << site).sum();
        let doses = Doses { green: coloured(colouring), red: coloured(!colouring) };
        let flowers = self.player.flowers(doses);
        if flowers > self.best.0 {
            self.best = (flowers, doses);
        }
        self.charge(self.tree.field.is_land.len())
    }
}
