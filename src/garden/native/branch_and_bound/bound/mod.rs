//! Bounds the terms that the placements below a node can meet, for sixteen colourings of its picks
//! at a time.
//!
//! Complete words count in full, less what the next pick kills. Any other word is credited to its
//! missing sites: wholly to a single one, by halves to a green and a red one, or else in equal
//! shares. A site's *score* for a colour is its credit, with only as many halves as there are doses
//! left of the other colour. So a placement meets no more terms than the complete ones and the
//! scores of its further sites.
//!
//! Sums stop at the largest `i16`, and a sum that has stopped beats every bar, so an overflow only
//! weakens the bound.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};

use super::node::{Children, Goal, Node};
use super::words::{Live, Picks, Words};
use crate::base::bits::members;

/// A term's weight, so that halves and shares lose little by rounding up.
const UNIT: i16 = 4;
const LANES: usize = 16;
/// What puts a site before all others in the order.
const FIRST: i32 = 1 << 24;

type Lanes<S> = i16x16<S>;

#[derive(Clone, Copy, Default)]
struct Credit<P> {
    weight: i16,
    site: u8,
    asked: P,
    green: P,
}

/// The vectors that one bound works on.
struct Scratch<S: Simd> {
    /// For each colour and n, all ones where more than n doses are left.
    has: [[Lanes<S>; 65]; 2],
    scores: [[Lanes<S>; 2]; 64],
    bars: [Lanes<S>; 64],
    /// The largest values of each lane, in falling order, for each colour.
    best: [[Lanes<S>; 64]; 2],
}

/// Memory for one bound after another. A site is known by its place among the candidates.
pub(super) struct Bounder<S: Simd, P> {
    simd: S,
    complete: Vec<Credit<P>>,
    /// What a site kills of a complete word.
    losses: Vec<Credit<P>>,
    /// Words that miss one site, with the colours that they ask for if it is green.
    singles: Vec<Credit<P>>,
    shares: [i32; 64],
    halves: [[i16; 64]; 64],
    /// The largest half of each site, the second largest, and so on.
    ranked: [[i16; 64]; 64],
    /// For each vector of colourings and each site, the lanes in which it may come next in green,
    /// and then in red.
    survivors: Vec<u32>,
    scratch: Scratch<S>,
}

impl<S: Simd, P: Picks> Bounder<S, P> {
    pub fn new(simd: S) -> Self {
        let (zero, (complete, losses, singles, survivors)) =
            (Lanes::splat(simd, 0), Default::default());
        let scratch = Scratch {
            has: [[zero; 65]; 2],
            scores: [[zero; 2]; 64],
            bars: [zero; 64],
            best: [[zero; 64]; 2],
        };
        let (shares, halves, ranked) = ([0; 64], [[0; 64]; 64], [[0; 64]; 64]);
        Self {
            simd,
            complete,
            losses,
            singles,
            shares,
            halves,
            ranked,
            survivors,
            scratch,
        }
    }

    /// Finds the nodes with one more pick that may reach the goal, the likeliest first. Each may
    /// use only later sites.
    #[inline(always)]
    pub fn branch(
        &mut self,
        words: &Words<P>,
        live: &[Live<P>],
        node: Node<P>,
        goal: Goal,
        below: &mut Children<P>,
    ) {
        let (depth, [greens, reds]) = (node.depth, goal.doses);
        let left = greens + reds - depth;
        let (mut sites, count) = ([0; 64], node.candidates.count_ones() as usize);
        sites
            .iter_mut()
            .zip(members(node.candidates))
            .for_each(|(place, site)| *place = site as u8);
        let (sites, ranks) = (&sites[..count], (left - 1).min(greens.max(reds)));
        let mut keys = self.credit(words, live, sites, ranks > 0);
        self.rank_halves(count, ranks);
        for (place, &site) in sites.iter().enumerate() {
            let halves = self.ranked[..ranks.min(left.div_ceil(2))]
                .iter()
                .map(|rank| i32::from(rank[place]));
            let key = (keys[place] + self.shares[place] + halves.sum::<i32>()).min(FIRST - 1);
            keys[place] =
                (key + FIRST * i32::from(depth < goal.count && goal.sites >> site & 1 == 1)) << 6
                    | place as i32;
        }
        let order = &self.falling_order(&keys, count)[..count];
        self.survivors.clear();
        self.survivors
            .resize(node.colourings.len().div_ceil(LANES) * count, 0);
        let (mut useful, mut any) = (0, 0);
        for (vector, colourings) in node.colourings.chunks(LANES).enumerate() {
            let base = self.score(colourings, count, (depth, ranks), goal);
            let next = &mut self.survivors[vector * count..][..count];
            let (as_next, at_all) =
                self.scratch
                    .sift(base, order, (left, goal.doses), colourings.len(), next);
            (any, useful) = (any | as_next, useful | at_all);
        }
        below.list.clear();
        below.colourings.clear();
        below.depth = depth + 1;
        let allowed = if depth == 0 && greens == reds {
            0xffff
        } else {
            !0
        };
        let mut candidates: u64 = members(if any == 0 { 0 } else { useful })
            .map(|place| 1 << sites[place])
            .sum();
        for place in order.iter().map(|&place| usize::from(place)) {
            let (all, first) = (
                candidates.count_ones() as usize,
                (candidates & goal.sites).count_ones() as usize,
            );
            if depth + first < goal.count || all < left {
                break;
            }
            candidates &= !(1 << sites[place]);
            if any >> place & 1 == 1 {
                let start = below.colourings.len();
                for (next, before) in self
                    .survivors
                    .chunks_exact(count)
                    .zip(node.colourings.chunks(LANES))
                {
                    let extended = |bit: usize| {
                        P::of(before[bit % LANES].into() | u64::from(bit < LANES) << depth)
                    };
                    below
                        .colourings
                        .extend(members((next[place] & allowed).into()).map(extended));
                }
                below.list.push((
                    sites[place].into(),
                    candidates,
                    start..below.colourings.len(),
                ));
            }
        }
    }

    /// Counting the larger keys takes no branches, which makes it quicker than a sort.
    #[inline(always)]
    fn falling_order(&self, keys: &[i32; 64], count: usize) -> [u8; 64] {
        let mut order = [0; 64];
        for (place, &key) in (0..).zip(&keys[..count]) {
            let mut larger = 0;
            for others in keys[..count.next_multiple_of(8)].chunks_exact(8) {
                larger += i32x8::from_slice(self.simd, others)
                    .simd_gt(key)
                    .to_bitmask()
                    .count_ones();
            }
            order[larger as usize % 64] = place;
        }
        order
    }

    /// Sorts the words by what they miss. Gives the weight of each site's single words.
    #[inline(always)]
    fn credit(
        &mut self,
        words: &Words<P>,
        live: &[Live<P>],
        sites: &[u8],
        has_pairs: bool,
    ) -> [i32; 64] {
        let (mut places, mut singles) = ([0u8; 64], [0; 64]);
        for (place, &site) in sites.iter().enumerate() {
            places[usize::from(site) % 64] = place as u8;
            if has_pairs {
                self.halves[place] = [0; 64];
            }
        }
        let first = |set: u64| usize::from(places[set.trailing_zeros() as usize % 64]) % 64;
        [&mut self.complete, &mut self.losses, &mut self.singles]
            .into_iter()
            .for_each(Vec::clear);
        self.shares = [0; 64];
        for &Live {
            terms,
            missing,
            word,
            asked,
            green,
        } in live
        {
            let (weight, greens) = (
                UNIT * terms.count_ones() as i16,
                missing & words.green[word as usize],
            );
            if missing == 0 {
                self.complete.push(Credit {
                    weight,
                    asked,
                    green,
                    site: 0,
                });
                let (killers, mut count) = (&words.killers[word as usize], self.losses.len());
                self.losses.resize(count + sites.len(), Credit::default());
                for (place, &site) in (0..).zip(sites) {
                    let weight =
                        UNIT * (terms & killers[usize::from(site) % 64]).count_ones() as i16;
                    self.losses[count] = Credit {
                        weight,
                        asked,
                        green,
                        site: place,
                    };
                    count += usize::from(weight != 0);
                }
                self.losses.truncate(count);
            } else if missing & (missing - 1) == 0 {
                let green = if greens == 0 {
                    P::of(green.into() ^ asked.into())
                } else {
                    green
                };
                self.singles.push(Credit {
                    weight,
                    asked,
                    green,
                    site: first(missing) as u8,
                });
                singles[first(missing)] += i32::from(weight);
            } else if greens != 0 && greens != missing {
                let (a, b) = (first(greens), first(missing ^ greens));
                self.halves[a][b] = self.halves[a][b].saturating_add(weight / 2);
                self.halves[b][a] = self.halves[a][b];
            } else {
                let share = (weight as u32).div_ceil(missing.count_ones()) as i32;
                members(missing).for_each(|site| self.shares[first(1 << site)] += share);
            }
        }
        singles
    }

    #[inline(always)]
    fn rank_halves(&mut self, sites: usize, ranks: usize) {
        let best = &mut self.scratch.best[0][..ranks];
        for start in (0..sites).step_by(LANES).filter(|_| ranks > 0) {
            best.fill(Lanes::splat(self.simd, 0));
            for halves in &self.halves[..sites] {
                insert(
                    best,
                    Lanes::from_slice(self.simd, &halves[start..start + LANES]),
                );
            }
            for (ranked, best) in self.ranked.iter_mut().zip(&*best) {
                best.store_slice(&mut ranked[start..start + LANES]);
            }
        }
    }

    /// Works out each site's scores and the bar that it must beat. Gives the weight of the complete
    /// words.
    #[inline(always)]
    fn score(
        &mut self,
        colourings: &[P],
        sites: usize,
        (depth, ranks): (usize, usize),
        goal: Goal,
    ) -> Lanes<S> {
        let (
            simd,
            Scratch {
                has, scores, bars, ..
            },
        ) = (self.simd, &mut self.scratch);
        let (zero, left) = (Lanes::splat(simd, 0), goal.doses[0] + goal.doses[1] - depth);
        let (mut quarters, mut greens) = ([[0; LANES]; 4], [goal.doses[0] as i16; LANES]);
        for (lane, &colouring) in colourings.iter().enumerate().take(LANES) {
            (0..P::MOST / 16)
                .for_each(|quarter| quarters[quarter][lane] = quarter_of(colouring, quarter));
            greens[lane] -= colouring.into().count_ones() as i16;
        }
        let (greens, mut colours) = (Lanes::simd_from(simd, greens), [zero; 4]);
        for quarter in 0..P::MOST / 16 {
            colours[quarter] = Lanes::simd_from(simd, quarters[quarter]);
        }
        for (has, doses) in has.iter_mut().zip([greens, zero + left as i16 - greens]) {
            for (n, has) in (0..).zip(&mut has[..=left]) {
                *has = doses.simd_gt(n).select(zero - 1, zero);
            }
        }
        let enough = (UNIT as usize * (goal.floor + 1) - 1).min(i16::MAX as usize) as i16;
        for place in 0..sites.min(64) {
            let [mut green, mut red] = [zero + self.shares[place].min(i16::MAX.into()) as i16; 2];
            for (rank, ranked) in self.ranked[..ranks].iter().enumerate() {
                green = green.saturating_add(has[1][rank] & ranked[place]);
                red = red.saturating_add(has[0][rank] & ranked[place]);
            }
            (scores[place], bars[place]) = ([green, red], zero + enough);
        }
        let mut base = zero;
        for credit in &self.complete {
            let [same, swapped] = credit.met(&colours);
            base = base.saturating_add(same | swapped);
        }
        for credit in &self.losses {
            let ([same, swapped], bar) = (
                credit.met(&colours),
                &mut bars[usize::from(credit.site) % 64],
            );
            *bar = bar.saturating_add(same | swapped);
        }
        for credit in &self.singles {
            let ([same, swapped], scores) = (
                credit.met(&colours),
                &mut scores[usize::from(credit.site) % 64],
            );
            *scores = [
                scores[0].saturating_add(same),
                scores[1].saturating_add(swapped),
            ];
        }
        base
    }
}

impl<S: Simd> Scratch<S> {
    /// Sets the lanes in which each site may come `next`. Gives the sites with any, and those that
    /// may come at all.
    #[inline(always)]
    fn sift(
        &mut self,
        base: Lanes<S>,
        order: &[u8],
        (left, doses): (usize, [usize; 2]),
        lanes: usize,
        next: &mut [u32],
    ) -> (u64, u64) {
        let (used, ranks) = (
            ((1 << lanes) - 1) * 0x1_0001,
            doses.map(|doses| doses.min(left - 1)),
        );
        for (best, ranks) in self.best.iter_mut().zip(ranks) {
            best[..ranks].fill(Lanes::splat(base.simd, 0));
        }
        // The most that the other doses can add, if a site is green or red.
        let (mut others, mut as_next) = ([base; 2], 0);
        for (later, place) in order
            .iter()
            .rev()
            .map(|&place| usize::from(place) % 64)
            .enumerate()
        {
            if later + 1 >= left {
                next[place] = self.winners(others, place) & used;
                as_next |= u64::from(next[place] != 0) << place;
            }
            others = [base; 2];
            for colour in 0..2 {
                let (mut score, has) = (self.scores[place][colour], &self.has[colour]);
                for (rank, best) in self.best[colour][..ranks[colour]].iter_mut().enumerate() {
                    (*best, score) = (best.max(score), best.min(score));
                    others[colour] = others[colour].saturating_add(*best & has[rank + 1]);
                    others[1 - colour] = others[1 - colour].saturating_add(*best & has[rank]);
                }
            }
        }
        let mut at_all = as_next;
        for place in (0..order.len().min(64)).filter(|_| left > 1) {
            at_all |= u64::from(self.winners(others, place) & used != 0) << place;
        }
        (as_next, at_all)
    }

    /// The lanes in which a site beats its bar in green, and above those in red.
    #[inline(always)]
    fn winners(&self, others: [Lanes<S>; 2], place: usize) -> u32 {
        let ([green, red], bar) = (self.scores[place], self.bars[place].min(i16::MAX - 1));
        let green = (others[0].saturating_add(green) & self.has[0][0])
            .simd_gt(bar)
            .to_bitmask();
        let red = (others[1].saturating_add(red) & self.has[1][0])
            .simd_gt(bar)
            .to_bitmask();
        (green | red << LANES) as u32
    }
}

impl<P: Picks> Credit<P> {
    /// Its weight where the picks have its colours, and where they have their swap.
    #[inline(always)]
    fn met<S: Simd>(&self, colours: &[Lanes<S>; 4]) -> [Lanes<S>; 2] {
        let zero = Lanes::splat(colours[0].simd, 0);
        let [mut same, mut swapped] = [zero + self.weight; 2];
        for (quarter, &colours) in colours[..P::MOST / 16].iter().enumerate() {
            let asked = quarter_of(self.asked, quarter);
            let differ = (colours ^ quarter_of(self.green, quarter)) & asked;
            same &= differ.simd_eq(0).select(zero - 1, zero);
            swapped &= differ.simd_eq(asked).select(zero - 1, zero);
        }
        [same, swapped]
    }
}

#[inline(always)]
fn quarter_of(picks: impl Picks, quarter: usize) -> i16 {
    (picks.into() >> (16 * quarter)) as i16
}

/// Keeps the largest values of each lane, in falling order.
#[inline(always)]
fn insert<S: Simd>(best: &mut [Lanes<S>], mut value: Lanes<S>) {
    for best in best {
        (*best, value) = (best.max(value), best.min(value));
    }
}
