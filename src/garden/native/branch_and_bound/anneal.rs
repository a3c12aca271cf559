//! Finds a good placement to start from, by simulated annealing.
//!
//! A move swaps what two sites hold. One that loses flowers is taken now and then, and ever more
//! rarely as the run cools. The constants are guesses, and only the speed of the search rests on
//! them.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::Pacer;
use crate::base::random::{Rng, seeded};
use crate::garden::native::play::{Field, Placed, Played, Player};

/// The first temperature, as a share of the most flowers so far.
const HEAT: f64 = 0.05;
/// One move in this many may go to any site, preferred or not.
const MOVES_PER_STRAY: u32 = 8;
/// The least chance that is drawn, which keeps its logarithm finite.
const LEAST_CHANCE: f64 = 1e-4;

pub(super) struct Run {
    pub seed: u64,
    pub plays: usize,
    /// The sites to which it mostly keeps, if they are enough for all doses.
    pub preferred: u64,
}

impl Run {
    pub fn improve(&self, best: &mut Played, field: &Field, budget: &Budget) -> Result<(), Stop> {
        let mut rng = seeded(0, self.seed);
        let all = members(field.all_sites()).collect_vec();
        let mut preferred = members(self.preferred).collect_vec();
        if preferred.len() < field.doses() {
            preferred.clone_from(&all);
        }
        preferred.shuffle(&mut rng);

        let mut player = Player::new(field);
        let mut pacer = Pacer::default();
        // The start is not played out, so the first move is always taken.
        let mut current = Played {
            placed: Placed::first_of(&preferred, field),
            flowers: 0,
        };
        for plays_left in (0..self.plays).rev() {
            pacer.charge(player.work(), budget)?;
            let moved = random_move(&mut rng, current.placed, &preferred, &all);
            if moved == current.placed {
                continue;
            }
            let played = player.play(moved);
            let temperature = HEAT * (best.flowers * plays_left) as f64 / self.plays as f64;
            let bearable_loss = -rng.random_range(LEAST_CHANCE..1.0).ln() * temperature;
            if played.flowers as f64 >= current.flowers as f64 - bearable_loss {
                current = played;
            }
            if played.flowers > best.flowers {
                *best = played;
            }
        }
        Ok(())
    }
}

/// Swaps what a used site and some other site hold. That may change nothing.
fn random_move(rng: &mut Rng, placed: Placed, preferred: &[usize], all: &[usize]) -> Placed {
    let doses = placed.used().count_ones() as usize;
    let from = members(placed.used()).nth(rng.random_range(0..doses));
    let strays = rng.random_ratio(1, MOVES_PER_STRAY);
    let targets = if strays { all } else { preferred };
    let (Some(from), Some(&to)) = (from, targets.choose(rng)) else {
        return placed;
    };
    let swapped = |set: u64| {
        let differ = (set >> from ^ set >> to) & 1;
        set ^ (differ << from | differ << to)
    };
    Placed {
        green: swapped(placed.green),
        red: swapped(placed.red),
    }
}
