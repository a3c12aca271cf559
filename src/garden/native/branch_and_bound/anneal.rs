//! Finds a good placement to start from, by swapping the doses of two sites at random.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::random::seeded;
use crate::garden::native::play::single::{Doses, Player};

/// The first temperature, as a share of the most flowers so far.
const HEAT: f64 = 0.05;

pub(super) fn first_of(sites: &[usize], [greens, reds]: [usize; 2]) -> Doses {
    let set = |sites: &[usize]| sites.iter().map(|site| 1 << site).sum();
    Doses {
        green: set(&sites[..greens]),
        red: set(&sites[greens..greens + reds]),
    }
}

/// One run, which keeps mostly to the `preferred` sites if there are enough of those.
pub(super) fn improve(
    best: &mut (usize, Doses),
    player: &mut Player,
    (all, preferred): (u64, u64),
    (seed, plays): (u64, usize),
    budget: &Budget,
) -> Result<(), Stop> {
    let (mut rng, counts) = (
        seeded(0, seed),
        [best.1.green, best.1.red].map(|set| set.count_ones() as usize),
    );
    let preferred = if (preferred.count_ones() as usize) < counts[0] + counts[1] {
        all
    } else {
        preferred
    };
    let (mut often, seldom): (Vec<_>, Vec<_>) =
        (members(preferred).collect(), members(all).collect());
    often.shuffle(&mut rng);
    let mut current = (0, first_of(&often, counts));
    for left in (0..plays).rev() {
        if left % 16 == 0 {
            budget.check()?;
        }
        let Doses { green, red } = current.1;
        let from = members(green | red).nth(rng.random_range(0..counts[0] + counts[1]));
        let to = if rng.random_ratio(1, 8) {
            &seldom
        } else {
            &often
        }
        .choose(&mut rng);
        let pair = from.zip(to).map_or(0, |(from, to)| 1 << from | 1 << to);
        let swapped = |set: u64| {
            if (set & pair).count_ones() == 1 && pair.count_ones() == 2 {
                set ^ pair
            } else {
                set
            }
        };
        let doses = Doses {
            green: swapped(green),
            red: swapped(red),
        };
        if doses == current.1 {
            continue;
        }
        let (flowers, temperature) = (
            player.flowers(doses),
            HEAT * (best.0 * left) as f64 / plays as f64,
        );
        if flowers as f64 >= current.0 as f64 + rng.random_range(1e-4..1.0f64).ln() * temperature {
            current = (flowers, doses);
        }
        if flowers > best.0 {
            *best = (flowers, doses);
        }
    }
    Ok(())
}
