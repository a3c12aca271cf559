//! How one test is made.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::random::Rng;

/// What a test is about, and what makes its input.
pub(super) type Recipe<T> = (&'static str, fn(&mut Draw) -> Result<T, Stop>);

/// The random numbers and the budget of one test.
pub(super) struct Draw {
    pub rng: Rng,
    pub budget: Budget,
}

impl Draw {
    /// The candidate with the highest score, of `tries` that `make` gives.
    pub fn best_of<T, Score: Ord>(
        &mut self,
        tries: usize,
        make: impl Fn(&mut Rng) -> T,
        score: impl Fn(&T, &Budget) -> Result<Score, Stop>,
    ) -> Result<T, Stop> {
        let mut candidate = || {
            self.budget.check()?;
            let candidate = make(&mut self.rng);
            Ok::<_, Stop>((score(&candidate, &self.budget)?, candidate))
        };
        let mut best = candidate()?;
        for _ in 1..tries {
            best = std::cmp::max_by(best, candidate()?, |a, b| a.0.cmp(&b.0));
        }
        Ok(best.1)
    }
}
