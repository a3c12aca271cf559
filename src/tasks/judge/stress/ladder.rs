//! The gardens on which a formulation is tested.
//!
//! Most faults of a formulation show only where ties meet other ties, and only on a few placements.
//! So most gardens are small and crowded, and all have so few placements that each can be tried.
//!
//! Their sizes are the *rungs* of a ladder. If a model is slow on a rung, that one and those above
//! it are given up, and the case is drawn again from a lower one. Only the lowest is waited for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use itertools::izip;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::base::random::{Rng, seeded};
use crate::garden::rules::{Bloom, every_placement, grow, placements};
use crate::garden::{Garden, Placement, families};
use crate::puzzle::judge;

/// A model that takes longer on one case is slow.
pub(super) const SLOW: Duration = Duration::from_secs(2);
/// The first cases keep to the crowded rungs, so that a fault which shows there is found there.
const CROWDED_START: u64 = 100;
const CROWDED_RUNGS: usize = 3;
pub(super) const CROWDED_AREA: usize = RUNGS[CROWDED_RUNGS - 1].area;
const CROWDED_SITES: usize = 8;
/// Of so many gardens, a case is the one with the most shadowed ties, or with the latest flower.
const CANDIDATES: usize = 40;

struct Rung {
    area: usize,
    placements: f64,
    /// Its share of the cases.
    weight: u32,
}

const RUNGS: [Rung; 6] = [
    Rung {
        area: 9,
        placements: 30.0,
        weight: 5,
    },
    Rung {
        area: 12,
        placements: 40.0,
        weight: 5,
    },
    Rung {
        area: 16,
        placements: 70.0,
        weight: 5,
    },
    Rung {
        area: 36,
        placements: 70.0,
        weight: 2,
    },
    Rung {
        area: 64,
        placements: 130.0,
        weight: 1,
    },
    Rung {
        area: usize::MAX,
        placements: 260.0,
        weight: 2,
    },
];

pub(super) struct Ladder {
    max_side: usize,
    /// How many rungs are still in use.
    height: AtomicUsize,
}

impl Ladder {
    pub fn new(max_side: usize) -> Self {
        Self {
            max_side,
            height: RUNGS.len().into(),
        }
    }

    /// A garden for the case of this number, and its rung.
    pub fn draw(&self, rng: &mut Rng, index: u64) -> (Garden, usize) {
        let mut height = self.height.load(Relaxed);
        if index < CROWDED_START {
            height = height.min(CROWDED_RUNGS);
        }
        let rungs: Vec<_> = (0..height).collect();
        let chosen = rungs.choose_weighted(rng, |&rung| RUNGS[rung].weight);
        let place = *chosen.expect("the lowest rung stays");
        let mut gardens = std::iter::repeat_with(|| self.garden_on(place, rng));
        // Some cases are as they come, so that no kind of garden is missed.
        let garden = match index % 4 {
            0 | 2 if place < CROWDED_RUNGS => gardens.take(CANDIDATES).max_by_key(shadowed_ties),
            1 if place < CROWDED_RUNGS => gardens.take(CANDIDATES).max_by_key(latest_flower),
            _ => gardens.next(),
        };
        (garden.expect("they never end"), place)
    }

    /// Endless small gardens, which go on from the first cases.
    pub fn crowded_gardens(&self, seed: u64) -> impl Iterator<Item = Garden> {
        (CROWDED_START..)
            .map(move |index| self.draw(&mut seeded(seed, index), index % CROWDED_START).0)
    }

    fn garden_on(&self, place: usize, rng: &mut Rng) -> Garden {
        let rung = &RUNGS[place];
        loop {
            // The other families have the winding ways on which colours arrive late.
            let garden = if place < CROWDED_RUNGS && rng.random_ratio(3, 4) {
                families::crowded(rng, rung.area, CROWDED_SITES)
            } else {
                families::any_family(rng, rung.area.isqrt().min(self.max_side), judge::SITES)
            };
            if placements(&garden) <= rung.placements && garden.size.fits(self.max_side) {
                return garden;
            }
        }
    }

    pub fn give_up(&self, rung: usize) {
        self.height.fetch_min(rung.max(1), Relaxed);
    }
}

/// The most cells, in any placement, that are equally far from both colours and yet do not flower,
/// because an earlier flower is in the way.
fn shadowed_ties(garden: &Garden) -> usize {
    let alone = |doses: &[usize]| {
        let green = doses.to_vec();
        grow(
            garden,
            &Placement {
                green,
                red: Vec::new(),
            },
        )
        .0
    };
    let shadowed = |placement: Placement| {
        let by_both = grow(garden, &placement).0;
        let cells = izip!(alone(&placement.green), alone(&placement.red), by_both);
        let is_shadowed = |(green, red, both): &(Reach, Reach, Reach)| {
            green.is_some() && green == red && flowering(*both).is_none()
        };
        cells.filter(is_shadowed).count()
    };
    every_placement(garden).map(shadowed).fold(0, usize::max)
}

/// The last second in which any placement grows a flower.
fn latest_flower(garden: &Garden) -> Option<u32> {
    let cells = every_placement(garden).flat_map(|placement| grow(garden, &placement).0);
    cells.filter_map(flowering).max()
}

/// When a cell was reached, and what it became.
type Reach = Option<(u32, Bloom)>;

fn flowering(reach: Reach) -> Option<u32> {
    let (second, bloom) = reach?;
    (bloom == Bloom::Flower).then_some(second)
}
