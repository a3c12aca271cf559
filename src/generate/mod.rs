//! Seeded puzzles: rough families for stress tests, and finished Light Up puzzles for people.

pub(crate) mod boards;
pub(crate) mod gardens;
pub(crate) mod setter;

use rand::SeedableRng;

pub(crate) type Rng = rand_chacha::ChaCha8Rng;

/// The random numbers for item `index` of a seed. Items are independent, so any thread can make any.
pub(crate) fn seeded(seed: u64, index: u64) -> Rng {
    let mut rng = Rng::seed_from_u64(seed);
    rng.set_stream(index);
    rng
}
