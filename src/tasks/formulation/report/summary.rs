//! What a sweep comes to.

use serde::{Serialize, Serializer};

use super::coverage::{Gap, Repeat};
use super::standing::{AtSize, Standing};
use super::table::{self, TableFormat};
use crate::draw::plot::{cactus, growth};
use crate::formats::results::{Versioned, to_line};
use crate::tasks::compare::{Totals, Verdict};

/// What a [`Sweep`](crate::Sweep) comes to.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The verdict on each puzzle.
    #[serde(skip)]
    pub verdicts: Vec<Verdict>,
    /// How many puzzles have each verdict.
    #[serde(flatten)]
    pub totals: Totals,
    /// The contenders, in the order in which they first appear.
    #[serde(rename = "contenders")]
    pub standings: Vec<Standing>,
    /// The shards without a single line, each as `K/N`.
    pub missing_shards: Vec<String>,
    /// The puzzles that have no result although later ones do. They serialise as their number.
    #[serde(rename = "missing_puzzles", serialize_with = "as_total")]
    pub gaps: Vec<Gap>,
    /// The shards with results that were there already.
    pub repeated_shards: Vec<Repeat>,
    /// Who said what, each after its puzzle's `file:line`.
    pub disagreements: Vec<String>,
    /// How many puzzles could not be read when they were to be compared.
    #[serde(skip)]
    pub unreadable: usize,
}

fn as_total<S: Serializer>(gaps: &[Gap], serializer: S) -> Result<S::Ok, S::Error> {
    let missing = gaps.iter().map(|gap| gap.missing);
    serializer.serialize_u64(missing.fold(0, u64::saturating_add))
}

impl Summary {
    /// Whether every puzzle has its result, as far as the files show.
    pub fn is_whole(&self) -> bool {
        self.missing_shards.is_empty() && self.gaps.is_empty() && self.unreadable == 0
    }

    /// A row for each contender, with its times and its mean size.
    pub fn table(&self, format: TableFormat) -> String {
        table::write(&self.standings, format)
    }

    /// A cactus plot as SVG: for each contender, how many puzzles it solves within each time.
    pub fn plot(&self) -> String {
        let curves = self.standings.iter().map(|standing| cactus::Curve {
            name: standing.label(),
            puzzles: standing.puzzles,
            times: &standing.times,
        });
        cactus::plot(&curves.collect::<Vec<_>>())
    }

    /// Whether the results say how large their puzzles are.
    pub fn has_sizes(&self) -> bool {
        self.standings
            .iter()
            .any(|standing| !standing.sizes.is_empty())
    }

    /// A row for each contender and size of puzzle, with its medians there.
    pub fn table_by_size(&self, format: TableFormat) -> String {
        table::write_by_size(&self.standings, format)
    }

    /// A plot as SVG: for each contender, its median time against the size of the puzzles.
    pub fn plot_by_size(&self) -> String {
        let point = |at: &AtSize| growth::Point {
            size: at.size(),
            seconds: at.median,
            are_all_solved: at.solved == at.puzzles,
        };
        let curves = self.standings.iter().map(|standing| growth::Curve {
            name: standing.label(),
            points: standing.sizes.iter().map(point).collect(),
        });
        growth::plot(&curves.collect::<Vec<_>>())
    }

    /// The object of `report --json`.
    pub fn to_json(&self) -> String {
        to_line(&Versioned::new(self))
    }
}
