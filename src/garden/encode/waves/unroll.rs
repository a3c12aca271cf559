//! Plays the garden out once for all colourings of the used sites, with waves in place of colours.
//!
//! A cell may be offered waves at several seconds, since an early one can be dead in some
//! colourings. The waves that it was offered before are its *blockers*.
//!
//! The invariant: under every colouring, a cell is still unreached exactly when all its blockers
//! are dead, and the wave that it emits at a second is the colour that it takes at that second.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::algebra::{Algebra, Pair, Set, Shape, Wave};
use super::sub_model::{Seed, SubModel};
use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::Garden;

pub(super) enum Unrolled {
    Whole(SubModel),
    /// The waves passed the cap. Pinning the seed at this position should help most.
    TooMany {
        pin: usize,
    },
}

pub(super) fn unroll(
    garden: &Garden,
    seeds: &[Seed],
    cap: usize,
    budget: &Budget,
) -> Result<Unrolled, Stop> {
    let mut play = Play::new(garden, seeds);
    let site_waves = play.algebra.shapes().len();
    // A symbolic front can circle a lake for ever, but a real one takes new land every second.
    for _ in 0..garden.land() {
        budget.check()?;
        if play.front.is_empty() {
            break;
        }
        if play.algebra.shapes().len() - site_waves > cap
            && let Some(pin) = seed_to_pin(&play.algebra, seeds)
        {
            return Ok(Unrolled::TooMany { pin });
        }
        play.make_offers();
        play.take_offers();
    }
    Ok(Unrolled::Whole(SubModel {
        algebra: play.algebra,
        flowers: play.flowers,
    }))
}

/// The different waves that a cell's neighbours offer it in one second, in order.
type Offer = [Option<Wave>; 4];

/// What a cell with certain blockers does with a certain offer.
#[derive(Clone, Copy)]
struct Reaction {
    flowers_if: Option<Pair>,
    emits: Option<Wave>,
    /// `None` once the cell is reached for certain.
    blockers: Option<Set>,
}

impl Reaction {
    fn new(algebra: &mut Algebra, blockers: Set, offer: Offer) -> Self {
        let offer = algebra.set(offer.into_iter().flatten().collect());
        let offer = algebra.restrict_all(offer, blockers);
        let parents = algebra.absorb(offer);
        let pair = Pair { blockers, parents };
        // A site among the parents closes the cell, and then its blockers need no tidying.
        let blockers = if algebra.holds_a_site(parents) {
            None
        } else {
            Some(algebra.join_blockers(blockers, parents))
        };
        Self {
            flowers_if: (algebra.members(parents).len() > 1).then_some(pair),
            emits: algebra.build(pair),
            blockers: blockers.filter(|&blockers| !algebra.holds_a_site(blockers)),
        }
    }
}

struct Play<'a> {
    garden: &'a Garden,
    algebra: Algebra,
    /// For each cell that may still be unreached.
    blockers: Vec<Option<Set>>,
    /// The cells that emitted a wave a second ago.
    front: Vec<(usize, Wave)>,
    /// The cells that are offered a wave in this second.
    offers: Vec<(usize, Wave)>,
    /// Whole regions react alike, so each reaction is worked out once.
    reactions: FxHashMap<(Set, Offer), Reaction>,
    flowers: BTreeMap<Pair, u32>,
}

impl<'a> Play<'a> {
    fn new(garden: &'a Garden, seeds: &[Seed]) -> Self {
        let mut algebra = Algebra::new();
        let mut blockers: Vec<_> = (0..garden.size.area())
            .map(|cell| garden.is_land(cell).then_some(Set::EMPTY))
            .collect();
        let mut front = Vec::new();
        for (position, seed) in seeds.iter().enumerate() {
            let shape = seed.pin.map_or(Shape::Site(position), Shape::Pinned);
            front.push((seed.cell, algebra.wave(shape)));
            blockers[seed.cell] = None;
        }
        Self {
            garden,
            algebra,
            blockers,
            front,
            offers: Vec::new(),
            reactions: FxHashMap::default(),
            flowers: BTreeMap::new(),
        }
    }

    fn make_offers(&mut self) {
        self.offers.clear();
        for (cell, wave) in self.front.drain(..) {
            let sides = self.garden.size.neighbours(cell);
            let open = sides.filter(|&side| self.blockers[side].is_some());
            self.offers.extend(open.map(|side| (side, wave)));
        }
        self.offers.sort_unstable();
        self.offers.dedup();
    }

    fn take_offers(&mut self) {
        for to_one_cell in self.offers.chunk_by(|a, b| a.0 == b.0) {
            let (cell, _) = to_one_cell[0];
            let Some(blockers) = self.blockers[cell] else {
                continue;
            };
            let offer = std::array::from_fn(|side| to_one_cell.get(side).map(|&(_, wave)| wave));
            let reaction = *self
                .reactions
                .entry((blockers, offer))
                .or_insert_with(|| Reaction::new(&mut self.algebra, blockers, offer));
            if let Some(condition) = reaction.flowers_if {
                *self.flowers.entry(condition).or_insert(0) += 1;
            }
            if let Some(wave) = reaction.emits {
                self.front.push((cell, wave));
            }
            self.blockers[cell] = reaction.blockers;
        }
    }
}

/// The open seed behind the most blockers with several parents. Those can be dead, which is what
/// makes waves multiply.
fn seed_to_pin(algebra: &Algebra, seeds: &[Seed]) -> Option<usize> {
    let ancestors = ancestors(algebra);
    let has_several_parents = |wave| match algebra.shape(wave) {
        Shape::Pair(pair) => algebra.members(pair.parents).len() > 1,
        Shape::Site(_) | Shape::Pinned(_) => false,
    };
    let mut points = vec![0_usize; seeds.len()];
    for &shape in algebra.shapes() {
        let Shape::Pair(pair) = shape else { continue };
        for &blocker in algebra.members(pair.blockers).iter() {
            if has_several_parents(blocker) {
                for position in members(ancestors[blocker.index()]) {
                    points[position] += 1;
                }
            }
        }
    }
    (0..seeds.len())
        .filter(|&position| seeds[position].pin.is_none())
        .max_by_key(|&position| points[position])
}

/// For each wave, the set of open seeds from which it may have its colour.
fn ancestors(algebra: &Algebra) -> Vec<u64> {
    let mut ancestors = Vec::new();
    for &shape in algebra.shapes() {
        let seeds = match shape {
            Shape::Site(position) => 1 << position,
            Shape::Pinned(_) => 0,
            Shape::Pair(pair) => algebra
                .members(pair.parents)
                .iter()
                .fold(0, |all, wave| all | ancestors[wave.index()]),
        };
        ancestors.push(seeds);
    }
    ancestors
}
