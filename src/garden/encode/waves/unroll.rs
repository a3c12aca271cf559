//! Plays the garden out once for all colourings of the used sites, with waves in place of colours.
//!
//! The invariant: under every colouring, a cell is still unreached exactly when all its blockers
//! are dead, and the wave that it emits at a second is the colour that it takes at that second.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::algebra::{Algebra, Pair, Set, Shape, Wave};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::Garden;

/// A used site, and whether it is pinned green (`true`), pinned red, or open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub cell: usize,
    pub pin: Option<bool>,
}

pub(super) enum Unrolled {
    /// How many cells flower under each condition: all blockers dead, and both colours among the
    /// parents.
    Flowers(Algebra, BTreeMap<Pair, u32>),
    /// The waves passed the cap. Pinning the seed at this position should help most.
    TooMany { pin: usize },
}

/// What a cell with certain blockers does with a certain offer.
#[derive(Clone, Copy)]
struct Step {
    flower: Option<Pair>,
    emits: Option<Wave>,
    /// `None` once the cell is reached for certain.
    blockers: Option<Set>,
}

fn step(algebra: &mut Algebra, blockers: Set, offer: Set) -> Step {
    let offer = algebra.restrict_all(offer, blockers);
    let parents = algebra.absorb(offer);
    let pair = Pair { blockers, parents };
    // A site among the parents closes the cell, and then its blockers need no tidying.
    let blockers =
        (!algebra.holds_a_site(parents)).then(|| algebra.join_blockers(blockers, parents));
    Step {
        flower: (algebra.members(parents).len() > 1).then_some(pair),
        emits: algebra.build(pair),
        blockers: blockers.filter(|&blockers| !algebra.holds_a_site(blockers)),
    }
}

pub(super) fn unroll(
    garden: &Garden,
    seeds: &[Seed],
    cap: usize,
    budget: &Budget,
) -> Result<Unrolled, Stop> {
    let mut algebra = Algebra::new();
    let mut open: Vec<_> = (0..garden.size.area())
        .map(|cell| garden.is_land(cell).then_some(Set::EMPTY))
        .collect();
    let mut front = Vec::new();
    for (position, seed) in seeds.iter().enumerate() {
        open[seed.cell] = None;
        front.push((
            seed.cell,
            algebra.wave(seed.pin.map_or(Shape::Site(position), Shape::Pinned)),
        ));
    }
    let site_waves = algebra.shapes().len();
    let mut steps = FxHashMap::<(Set, [Option<Wave>; 4]), Step>::default();
    let mut flowers = BTreeMap::new();
    let mut offers = Vec::new();
    // A symbolic front can circle a lake for ever, but a real one takes new land every second.
    for _ in 0..garden.land() {
        budget.check()?;
        if front.is_empty() {
            break;
        } else if algebra.shapes().len() - site_waves > cap
            && let Some(pin) = seed_to_pin(&algebra, seeds)
        {
            return Ok(Unrolled::TooMany { pin });
        }
        offers.clear();
        for (cell, wave) in front.drain(..) {
            offers.extend(
                garden
                    .size
                    .neighbours(cell)
                    .filter(|&side| open[side].is_some())
                    .map(|side| (side, wave)),
            );
        }
        offers.sort_unstable();
        offers.dedup();
        for offer in offers.chunk_by(|a, b| a.0 == b.0) {
            let cell = offer[0].0;
            let Some(blockers) = open[cell] else { continue };
            let waves = std::array::from_fn(|index| offer.get(index).map(|&(_, wave)| wave));
            let step = *steps.entry((blockers, waves)).or_insert_with(|| {
                let offer = algebra.set(waves.into_iter().flatten().collect());
                step(&mut algebra, blockers, offer)
            });
            if let Some(condition) = step.flower {
                *flowers.entry(condition).or_insert(0) += 1;
            }
            front.extend(step.emits.map(|wave| (cell, wave)));
            open[cell] = step.blockers;
        }
    }
    Ok(Unrolled::Flowers(algebra, flowers))
}

/// The open seed behind the most uncertain blockers, which are what makes waves multiply.
fn seed_to_pin(algebra: &Algebra, seeds: &[Seed]) -> Option<usize> {
    let mut ancestors = Vec::<u64>::new();
    let mut points = vec![0_usize; seeds.len()];
    for &shape in algebra.shapes() {
        ancestors.push(match shape {
            Shape::Site(position) => 1 << position,
            Shape::Pinned(_) => 0,
            Shape::Pair(pair) => algebra
                .members(pair.parents)
                .iter()
                .fold(0, |all, wave| all | ancestors[wave.0 as usize]),
        });
        let Shape::Pair(pair) = shape else { continue };
        for &blocker in algebra.members(pair.blockers).iter() {
            if matches!(algebra.shape(blocker), Shape::Pair(inner) if algebra.members(inner.parents).len() > 1)
            {
                for (position, points) in points.iter_mut().enumerate() {
                    *points += (ancestors[blocker.0 as usize] >> position & 1) as usize;
                }
            }
        }
    }
    (0..seeds.len())
        .filter(|&position| seeds[position].pin.is_none())
        .max_by_key(|&position| points[position])
}
