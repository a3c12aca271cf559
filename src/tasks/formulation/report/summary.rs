//! What a sweep comes to.

use serde::Serialize;

use crate::draw::cactus::{self, Curve};
use crate::formats::results::{Versioned, to_line};
use crate::tasks::compare::Verdict;

/// What a [`Sweep`](crate::Sweep) comes to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The verdict on each puzzle.
    pub verdicts: Vec<Verdict>,
    /// The contenders, in the order in which they first appear.
    pub standings: Vec<Standing>,
    /// Who said what, each after its puzzle's `file:line`.
    pub disagreements: Vec<String>,
    /// The shards without a single line, each as `K/N`.
    pub missing_shards: Vec<String>,
    /// Each shard with results that were there already, and how many. They count once.
    pub repeated_shards: Vec<(String, usize)>,
    /// The puzzles that have no result although later ones do.
    pub gaps: Vec<Gap>,
    /// How many puzzles could not be read when they were to be compared.
    pub unreadable: usize,
}

/// One contender's results.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub contender: String,
    /// The outside SAT solver that it ran on, if any.
    pub solver: Option<String>,
    /// The puzzles that it was given.
    pub puzzles: usize,
    /// Those that it decided, and was not shown to be wrong about.
    pub solved: usize,
    /// The mean time in seconds, with twice the limit for each puzzle that was not solved.
    pub par2: f64,
    /// The median time of the solved puzzles.
    pub median: Option<f64>,
    /// The disagreements in which it is wrong, or in which nothing shows who is.
    pub disagreements: usize,
    /// The puzzles on which the rules, a witness or the brute force shows that it erred.
    pub wrong: usize,
    /// The mean CPU time, where results have it.
    pub cpu_seconds: Option<f64>,
    /// The mean number of variables, for a model.
    pub variables: Option<f64>,
    /// The mean number of constraints, for a model.
    pub constraints: Option<f64>,
    /// The times of the solved puzzles, in rising order.
    pub times: Vec<f64>,
}

/// Puzzles of one input that have no result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// The input's name.
    pub source: String,
    /// How many there are.
    pub missing: u64,
    /// The places of the first few, from 1.
    pub first: Vec<u64>,
}

#[derive(Serialize)]
struct Record<'a> {
    puzzles: usize,
    agree: usize,
    disagree: usize,
    undecided: usize,
    contenders: Vec<Row<'a>>,
    missing_shards: &'a [String],
    missing_puzzles: u64,
    repeated_shards: Vec<&'a String>,
    disagreements: &'a [String],
}

#[derive(Serialize)]
struct Row<'a> {
    contender: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solver: Option<&'a str>,
    puzzles: usize,
    solved: usize,
    par2: f64,
    median: Option<f64>,
    disagreements: usize,
    wrong: usize,
    cpu_seconds: Option<f64>,
    variables: Option<f64>,
    constraints: Option<f64>,
}

impl Standing {
    /// Its name, with any outside solver.
    pub fn label(&self) -> String {
        self.solver
            .iter()
            .filter(|solver| !self.contender.ends_with(&format!("@{solver}")))
            .fold(self.contender.clone(), |name, solver| {
                format!("{name} on {solver}")
            })
    }

    fn row(&self) -> Row<'_> {
        let Self {
            ref contender,
            puzzles,
            solved,
            par2,
            median,
            disagreements,
            wrong,
            cpu_seconds,
            variables,
            constraints,
            ..
        } = *self;
        Row {
            contender,
            solver: self.solver.as_deref(),
            puzzles,
            solved,
            par2,
            median,
            disagreements,
            wrong,
            cpu_seconds,
            variables,
            constraints,
        }
    }

    fn curve(&self) -> Curve<'_> {
        Curve {
            name: self.label(),
            puzzles: self.puzzles,
            times: &self.times,
        }
    }
}

impl Summary {
    /// A cactus plot as SVG: for each contender, how many puzzles it solves within each time.
    pub fn plot(&self) -> String {
        cactus::plot(
            &self
                .standings
                .iter()
                .map(Standing::curve)
                .collect::<Vec<_>>(),
        )
    }

    /// The object of `report --json`.
    pub fn to_json(&self) -> String {
        let count = |wanted| {
            self.verdicts
                .iter()
                .filter(|&&verdict| verdict == wanted)
                .count()
        };
        to_line(&Versioned::new(Record {
            puzzles: self.verdicts.len(),
            agree: count(Verdict::Agree),
            disagree: count(Verdict::Disagree),
            undecided: count(Verdict::Undecided),
            contenders: self.standings.iter().map(Standing::row).collect(),
            missing_shards: &self.missing_shards,
            missing_puzzles: self
                .gaps
                .iter()
                .fold(0, |all, gap| gap.missing.saturating_add(all)),
            repeated_shards: self
                .repeated_shards
                .iter()
                .map(|(shard, _)| shard)
                .collect(),
            disagreements: &self.disagreements,
        }))
    }
}
