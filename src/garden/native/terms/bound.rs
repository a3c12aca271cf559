//! Bounds the terms that the placements below a node can meet, for eight colourings of its picks at a time.
//!
//! Complete words count in full, less what the next pick kills. Any other word is credited to its missing sites: wholly
//! to a single one, by halves to a green and a red one, or else in equal shares. A site's *score* for a colour is its
//! credit, with only as many halves as there are doses left of the other colour. So a placement meets no more terms
//! than the complete ones and the scores of its further sites.

use fearless_simd::{Select, Simd, SimdBase, SimdFrom, SimdMask, i32x8};

use super::words::{Live, Words};
use crate::base::bits::members;

/// The most doses. Their colourings would outgrow the memory soon after.
pub(super) const MOST_DOSES: usize = 20;
/// A term's weight, so that halves and shares lose little by rounding up.
const UNIT: i32 = 4;
/// The score of a site that is not there. All doses can have it without an overflow.
const ABSENT: i32 = i32::MIN / 64;
const LANES: usize = 8;
/// What puts a site before all others in the order.
const FIRST: i32 = 1 << 24;

/// A set of picks, with the colourings of it that may still win.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub picks: Vec<u8>,
    /// The sites that may follow.
    pub candidates: u64,
    /// Bit n is set if the nth pick is green.
    pub colourings: Vec<u32>,
}

/// The placements whose first `count` picks are among `sites`, and that beat `floor`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub doses: [usize; 2],
    pub sites: u64,
    pub count: usize,
    pub floor: usize,
}

#[derive(Clone, Copy, Default)]
struct Credit {
    weight: i32,
    asked: u32,
    green: u32,
    site: u32,
}

/// Memory for one bound after another.
pub(super) struct Bounder {
    complete: Vec<Credit>,
    /// What a site kills of a complete word.
    losses: Vec<Credit>,
    /// Words that miss one site, with the colours that they ask for if it is green.
    singles: Vec<Credit>,
    shares: [i32; 64],
    halves: Box<[[i32; 64]; 64]>,
    /// The largest half of each site, the second largest, and so on.
    ranked: [[i32; 64]; MOST_DOSES],
    /// For each vector of colourings, the lanes in which each site may come next.
    survivors: Vec<[u16; 64]>,
}

impl Bounder {
    pub fn new() -> Self {
        let (complete, losses, singles, survivors) = Default::default();
        Self {
            complete,
            losses,
            singles,
            survivors,
            shares: [0; 64],
            halves: Box::new([[0; 64]; 64]),
            ranked: [[0; 64]; MOST_DOSES],
        }
    }

    /// The nodes with one more pick that may reach the goal, the likeliest first. Each may use only later sites.
    #[inline(always)]
    pub fn children<S: Simd>(&mut self, simd: S, words: &Words, live: &[Live], node: &Node, goal: Goal) -> Vec<Node> {
        let (depth, [greens, reds]) = (node.picks.len(), goal.doses);
        let left = greens + reds - depth;
        let (mut sites, count) = ([0; 64], node.candidates.count_ones() as usize);
        sites.iter_mut().zip(members(node.candidates)).for_each(|(place, site)| *place = site);
        let sites = &sites[..count];
        let ranks = (left - 1).min(greens.max(reds));
        let mut keys = self.credit(words, live, sites, ranks > 0);
        self.rank_halves(simd, sites.len(), ranks);
        for (place, &site) in sites.iter().enumerate() {
            keys[place] += self.shares[place]
                + self.ranked[..ranks.min(left.div_ceil(2))].iter().map(|rank| rank[place]).sum::<i32>();
            keys[place] =
                keys[place].min(FIRST - 1) + FIRST * i32::from(depth < goal.count && goal.sites >> site & 1 == 1);
        }
        // Counting the larger keys takes no branches, which makes it quicker than a sort.
        let mut order = [0; 64];
        keys.iter_mut().zip(0..).take(count).for_each(|(key, place)| *key = *key << 6 | place);
        for (place, &key) in keys[..count].iter().enumerate() {
            let mut larger = i32x8::splat(simd, 0);
            for others in keys[..count.next_multiple_of(LANES)].chunks_exact(LANES) {
                larger +=
                    i32x8::from_slice(simd, others).simd_gt(key).select(i32x8::splat(simd, 1), i32x8::splat(simd, 0));
            }
            order[larger.as_slice().iter().sum::<i32>() as usize % 64] = place;
        }
        let (order, mut useful) = (&order[..count], 0u64);
        self.survivors.clear();
        for colourings in node.colourings.chunks(LANES) {
            let (next, ever) = self.survivors(simd, colourings, order, (depth, ranks), goal);
            useful |= members(ever).map(|place| 1 << sites[place]).sum::<u64>();
            self.survivors.push(next);
        }
        let allowed = if depth == 0 && greens == reds { 0xff } else { !0 };
        let (mut candidates, mut children) = (useful, Vec::new());
        for &place in order {
            let site = sites[place];
            if depth + ((candidates & goal.sites).count_ones() as usize) < goal.count
                || (candidates.count_ones() as usize) < left
            {
                break;
            }
            candidates &= !(1 << site);
            if useful >> site & 1 == 0 {
                continue;
            }
            let mut colourings = Vec::new();
            for (next, before) in self.survivors.iter().zip(node.colourings.chunks(LANES)) {
                for bit in members((next[place] & allowed).into()) {
                    colourings.push(before[bit % LANES] | u32::from(bit < LANES) << depth);
                }
            }
            if !colourings.is_empty() {
                children.push(Node { picks: [&node.picks[..], &[site as u8]].concat(), candidates, colourings });
            }
        }
        children
    }

    /// Sorts the words by what they miss. A site is known by its place among `sites`. Gives each one's single words.
    #[inline(always)]
    fn credit(&mut self, words: &Words, live: &[Live], sites: &[usize], has_pairs: bool) -> [i32; 64] {
        let (mut places, mut singles) = ([0; 64], [0; 64]);
        for (place, &site) in sites.iter().enumerate() {
            places[site] = place;
            if has_pairs {
                self.halves[place] = [0; 64];
            }
        }
        let first = |set: u64| places[set.trailing_zeros() as usize % 64] % 64;
        [&mut self.complete, &mut self.losses, &mut self.singles].into_iter().for_each(Vec::clear);
        self.shares = [0; 64];
        for &Live { terms, missing, word, asked, green } in live {
            let (weight, greens) = (UNIT * terms.count_ones() as i32, missing & words.green[word as usize]);
            if missing == 0 {
                self.complete.push(Credit { weight, asked, green, site: 0 });
                let (killers, mut deadly) = (&words.killers[word as usize], 0);
                for &site in sites {
                    deadly |= u64::from(terms & killers[site % 64] != 0) << site;
                }
                let loss = |site: usize| UNIT * (terms & killers[site]).count_ones() as i32;
                for site in members(deadly) {
                    self.losses.push(Credit { weight: loss(site), asked, green, site: places[site] as u32 });
                }
            } else if missing & (missing - 1) == 0 {
                let green = if greens == 0 { green ^ asked } else { green };
                self.singles.push(Credit { weight, asked, green, site: first(missing) as u32 });
                singles[first(missing)] += weight;
            } else if greens != 0 && greens != missing {
                let (a, b) = (first(greens), first(missing ^ greens));
                self.halves[a][b] += weight / 2;
                self.halves[b][a] += weight / 2;
            } else {
                let share = (weight as u32).div_ceil(missing.count_ones()) as i32;
                members(missing).for_each(|site| self.shares[places[site]] += share);
            }
        }
        singles
    }

    #[inline(always)]
    fn rank_halves<S: Simd>(&mut self, simd: S, sites: usize, ranks: usize) {
        for start in (0..sites).step_by(LANES).filter(|_| ranks > 0) {
            let mut best = [i32x8::splat(simd, 0); MOST_DOSES];
            for halves in &self.halves[..sites] {
                insert(&mut best[..ranks], i32x8::from_slice(simd, &halves[start..start + LANES]));
            }
            for (ranked, best) in self.ranked.iter_mut().zip(&best[..ranks]) {
                ranked[start..start + LANES].copy_from_slice(best.as_slice());
            }
        }
    }

    /// For each site, the lanes in which it may come next in green, and above those in red. Then the sites that may
    /// come at all.
    #[inline(always)]
    fn survivors<S: Simd>(
        &self,
        simd: S,
        colourings: &[u32],
        order: &[usize],
        (depth, ranks): (usize, usize),
        goal: Goal,
    ) -> ([u16; 64], u64) {
        let (zero, left) = (i32x8::splat(simd, 0), goal.doses[0] + goal.doses[1] - depth);
        let lanes: [u32; LANES] = std::array::from_fn(|lane| *colourings.get(lane).unwrap_or(&colourings[0]));
        let colours = i32x8::simd_from(simd, lanes.map(|colouring| colouring as i32));
        let greens =
            i32x8::simd_from(simd, lanes.map(|colouring| goal.doses[0] as i32 - colouring.count_ones() as i32));
        // For each colour and n, all ones where more than n doses are left.
        let mut has = [[zero; MOST_DOSES + 1]; 2];
        for (has, doses) in has.iter_mut().zip([greens, zero + left as i32 - greens]) {
            for (n, has) in (0..).zip(&mut has[..=left]) {
                *has = doses.simd_gt(n).select(zero - 1, zero);
            }
        }
        let (mut scores, mut losses, mut base) = ([[zero; 2]; 64], [zero; 64], zero);
        for (place, scores) in scores[..order.len()].iter_mut().enumerate() {
            *scores = [zero + self.shares[place]; 2];
            for (rank, ranked) in self.ranked[..ranks].iter().enumerate() {
                *scores = [scores[0] + (has[1][rank] & ranked[place]), scores[1] + (has[0][rank] & ranked[place])];
            }
        }
        for credit in &self.complete {
            let [same, swapped] = credit.met(colours);
            base += same | swapped;
        }
        for credit in &self.losses {
            let [same, swapped] = credit.met(colours);
            losses[credit.site as usize % 64] += same | swapped;
        }
        for credit in &self.singles {
            let ([same, swapped], scores) = (credit.met(colours), &mut scores[credit.site as usize % 64]);
            *scores = [scores[0] + same, scores[1] + swapped];
        }

        let enough = zero + (UNIT * (goal.floor as i32 + 1) - 1);
        let mut best = [[zero + ABSENT; MOST_DOSES]; 2];
        // The most that the other doses can add, if a site is green or red.
        let mut others = [if left > 1 { zero + ABSENT } else { base }; 2];
        let mut next = [0; 64];
        for &place in order.iter().rev() {
            next[place] =
                winners(others, scores[place], enough + losses[place], &has) & (((1 << colourings.len()) - 1) * 0x101);
            if left == 1 {
                continue;
            }
            others = [base; 2];
            for colour in 0..2 {
                let best = &mut best[colour][..goal.doses[colour].min(left - 1)];
                insert(best, scores[place][colour]);
                for (rank, &score) in best.iter().enumerate() {
                    others[colour] += score & has[colour][rank + 1];
                    others[1 - colour] += score & has[colour][rank];
                }
            }
        }
        let mut ever = 0;
        if left == 1 {
            return (
                next,
                next[..order.len()].iter().enumerate().map(|(place, &next)| u64::from(next != 0) << place).sum(),
            );
        }
        for place in 0..order.len() {
            ever |= u64::from(winners(others, scores[place], enough + losses[place], &has) != 0) << place;
        }
        (next, ever)
    }
}

impl Credit {
    /// Its weight where the picks have its colours, and where they have their swap.
    #[inline(always)]
    fn met<S: Simd>(&self, colours: i32x8<S>) -> [i32x8<S>; 2] {
        let (zero, differ) = (i32x8::splat(colours.simd, 0), (colours ^ self.green as i32) & self.asked as i32);
        [
            differ.simd_eq(0).select(zero + self.weight, zero),
            differ.simd_eq(self.asked as i32).select(zero + self.weight, zero),
        ]
    }
}

/// The lanes in which a site beats `bar` in green, and above those in red.
#[inline(always)]
fn winners<S: Simd>(
    others: [i32x8<S>; 2],
    scores: [i32x8<S>; 2],
    bar: i32x8<S>,
    has: &[[i32x8<S>; MOST_DOSES + 1]; 2],
) -> u16 {
    let green = ((others[0] + scores[0]) & has[0][0]).simd_gt(bar).to_bitmask();
    let red = ((others[1] + scores[1]) & has[1][0]).simd_gt(bar).to_bitmask();
    (green | red << LANES) as u16
}

/// Keeps the largest values of each lane, in falling order.
#[inline(always)]
fn insert<S: Simd>(best: &mut [i32x8<S>], mut value: i32x8<S>) {
    for best in best {
        (*best, value) = (best.max(value), best.min(value));
    }
}
