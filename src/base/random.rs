//! Seeded random numbers, the same on every machine.

use rand::SeedableRng;

pub(crate) type Rng = rand::rngs::ChaCha8Rng;

/// The random numbers for item `index` of a seed. Items are independent, so any thread can make
/// any.
pub(crate) fn seeded(seed: u64, index: u64) -> Rng {
    let mut rng = Rng::seed_from_u64(seed);
    rng.set_stream(index);
    rng
}
