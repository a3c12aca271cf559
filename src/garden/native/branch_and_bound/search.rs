//! The stages of the search: a good placement, the terms, and passes that each prove a bound.

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::node::Goal;
use super::walk::{Best, Tree};
use super::words::{Picks, Words};
use super::{anneal, cover, pockets};
use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Incumbent};
use crate::garden::native::play::single::{NEVER, Player};

use crate::garden::native::play::field::Field;
use crate::garden::{Garden, Placement, Planting};

/// A pass that looks only for this many times the best so far is quick, and leaves a bound in case
/// time runs out.
const FLOORS: [f64; 2] = [1.8, 1.0];
/// A run of annealing has this many plays for each site, but no more cells in all than the second.
const PLAYS_PER_SITE: usize = 40;
const MOST_ANNEALED: usize = 40_000_000;

/// Whether the seconds fit their type.
pub(in crate::garden::native) fn applies_to(garden: &Garden) -> bool {
    garden.land() < usize::from(NEVER - 1)
}

pub(in crate::garden::native) fn solve(
    level: Level,
    garden: &Garden,
    threads: usize,
    budget: &Budget,
) -> Planting {
    solve_after(
        PLAYS_PER_SITE * garden.sites.len(),
        level,
        garden,
        threads,
        budget,
    )
}

/// Searches after runs of annealing with so many plays.
pub(crate) fn solve_after(
    plays: usize,
    level: Level,
    garden: &Garden,
    threads: usize,
    budget: &Budget,
) -> Planting {
    let search = if garden.greens + garden.reds <= u16::MOST {
        search::<u16>
    } else {
        search::<u64>
    };
    search(plays, level, garden, threads, budget)
}

fn search<P: Picks>(
    plays: usize,
    level: Level,
    garden: &Garden,
    threads: usize,
    budget: &Budget,
) -> Planting {
    let (mut field, doses) = (Field::new(garden), [garden.greens, garden.reds]);
    pockets::flood(&mut field);
    let (mut player, sites) = (Player::new(&field), (0..garden.sites.len()).collect_vec());
    // Only sites on one colour of a checkerboard can be equally far from a cell, so good placements
    // keep to one.
    let parity = |site: usize| garden.size.position(garden.sites[site]);
    let odd: u64 = sites
        .iter()
        .filter(|&&site| (parity(site).0 + parity(site).1) % 2 == 1)
        .map(|site| 1 << site)
        .sum();
    let all = !0 >> (64 - sites.len());
    let common = if 2 * odd.count_ones() as usize >= sites.len() {
        odd
    } else {
        all ^ odd
    };

    let first = anneal::first_of(&sites, doses);
    let finding = Finding::starting_with(
        ((player.flowers(first), first), None),
        |(best, bound): &mut (Best, _)| {
            for (seed, preferred) in (0..).zip([common, all ^ common, common, all ^ common]) {
                let plays = plays.min(MOST_ANNEALED / field.is_land.len());
                anneal::improve(best, &mut player, (all, preferred), (seed, plays), budget)?;
            }
            let terms = cover::terms(&field, doses, threads, budget)?;
            let most = *bound.insert(terms.iter().filter(|terms| !terms.is_empty()).count());
            let tree = Tree {
                field: &field,
                words: &Words::<P>::new(terms, sites.len()),
                budget,
                threads,
            };

            let (picks, start) = (doses[0] + doses[1], best.0);
            for floor in FLOORS
                .map(|times| (start as f64 * times) as usize)
                .into_iter()
                .dedup()
                .filter(|&floor| floor < most)
            {
                let mut halves = [(common, picks.div_ceil(2)), (all ^ common, picks / 2 + 1)];
                // The half with the best placement so far is the likelier to have a better one.
                halves.sort_by_key(|&(sites, count)| {
                    (((best.1.green | best.1.red) & sites).count_ones() as usize) < count
                });
                for (sites, count) in halves {
                    dispatch!(level, simd => tree.search(simd, all, Goal { doses, sites, count, floor }, best))?;
                }
                *bound = Some(floor.max(best.0));
                if best.0 >= floor {
                    break;
                }
            }
            Ok(())
        },
    );
    let (((flowers, placed), bound), stop) = (finding.value, finding.stop);
    let cells = |set| members(set).map(|site| garden.sites[site]).collect();
    let best = Some((
        flowers,
        Placement {
            green: cells(placed.green),
            red: cells(placed.red),
        },
    ));
    Finding {
        value: Incumbent {
            best,
            bound: bound.filter(|_| stop.is_some()),
        },
        stop,
    }
}
