//! The legal placements that the audit of a garden tries.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::random::{Rng, seeded};
use crate::garden::rules::{every_placement, placements};
use crate::garden::{Garden, Placement, native};

/// Past this many placements they are drawn at random, and an audit never ends in `exact`.
const MOST_LISTED: f64 = 1e6;

/// Each placement once, up to a swap of the colours; or if there are too many, endless random ones.
/// So they end only if all were given.
pub(super) fn to_try<'a>(
    garden: &'a Garden,
    budget: &Budget,
) -> Result<Box<dyn Iterator<Item = Placement> + 'a>, Stop> {
    let mut rng = seeded(0, 0);
    if placements(garden) > MOST_LISTED {
        return Ok(Box::new(std::iter::repeat_with(move || {
            random(garden, &mut rng)
        })));
    }
    let mut all = list(garden, budget)?;
    all.shuffle(&mut rng);
    // An optimal placement comes first, since a fault there changes the model's answer.
    if let Some((_, best)) = native::solve(garden, 1, budget).complete()?.best
        && let Some(place) = all.iter().position(|placement| *placement == best)
    {
        all.swap(0, place);
    }
    Ok(Box::new(all.into_iter()))
}

fn random(garden: &Garden, rng: &mut Rng) -> Placement {
    let doses = garden.greens + garden.reds;
    let mut used = garden.sites.sample(rng, doses).copied().collect_vec();
    used.shuffle(rng);
    let (green, red) = used.split_at(garden.greens);
    Placement {
        green: green.iter().copied().sorted().collect(),
        red: red.iter().copied().sorted().collect(),
    }
}

/// Of a placement and its colour swap, it lists the one whose first dose is green.
fn list(garden: &Garden, budget: &Budget) -> Result<Vec<Placement>, Stop> {
    let mut all = Vec::new();
    for placement in every_placement(garden) {
        budget.check_clock()?;
        if garden.greens != garden.reds || placement.green[0] < placement.red[0] {
            all.push(placement);
        }
    }
    Ok(all)
}
