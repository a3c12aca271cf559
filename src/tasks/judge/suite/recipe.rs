//! How the input of one test is made.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::random::Rng;
use crate::garden::Garden;
use crate::light_up::Board;
use crate::puzzle::Puzzle;

/// What a test is about, and what makes its input. Its place in its list picks its random numbers.
pub(super) type Recipe<T> = (&'static str, fn(&mut Draw) -> Result<T, Stop>);

/// What one input file holds: several boards, or one garden.
pub(super) trait Input {
    fn into_puzzles(self) -> Vec<Puzzle>;
}

impl Input for Vec<Board> {
    fn into_puzzles(self) -> Vec<Puzzle> {
        self.into_iter().map(Puzzle::from).collect()
    }
}

impl Input for Garden {
    fn into_puzzles(self) -> Vec<Puzzle> {
        vec![self.into()]
    }
}

/// The random numbers and the budget of one test.
pub(super) struct Draw {
    pub rng: Rng,
    pub budget: Budget,
}

impl Draw {
    /// Makes `tries` candidates, and keeps the last of those with the highest score.
    pub fn best_of<T, Score: Ord>(
        &mut self,
        tries: usize,
        make: impl Fn(&mut Rng) -> T,
        score: impl Fn(&T, &Budget) -> Result<Score, Stop>,
    ) -> Result<T, Stop> {
        self.budget.check()?;
        let mut best = make(&mut self.rng);
        let mut highest = score(&best, &self.budget)?;
        for _ in 1..tries {
            self.budget.check()?;
            let candidate = make(&mut self.rng);
            let its_score = score(&candidate, &self.budget)?;
            if its_score >= highest {
                best = candidate;
                highest = its_score;
            }
        }
        Ok(best)
    }
}
