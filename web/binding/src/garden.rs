//! Making gardens, and watching them grow.

use bulbs::{GardenGenerator, Limits, Puzzle};
use serde::Deserialize;
use serde_json::json;

use crate::puzzles::{Reply, cell, first_of};

#[derive(Deserialize)]
pub struct Wish {
    rows: usize,
    columns: usize,
    sites: usize,
    green: usize,
    red: usize,
    seed: u64,
}

impl Wish {
    pub fn grant(self, limits: &Limits) -> Reply {
        let generator = GardenGenerator::new(self.rows, self.columns)
            .sites(self.sites)
            .greens(self.green)
            .reds(self.red);
        first_of(generator.series(self.seed, 1, limits)?)
    }
}

pub fn spread(puzzle: &Puzzle, green: &[[usize; 2]], red: &[[usize; 2]]) -> Reply {
    let Puzzle::Garden(garden) = puzzle else {
        return Err("this is not a garden".into());
    };
    let [green, red] =
        [green, red].map(|doses| doses.iter().copied().map(cell).collect::<Vec<_>>());
    Ok(json!(garden.spread(&green, &red)?))
}
