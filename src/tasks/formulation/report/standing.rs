//! One contender's results, added up.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::grid::Size;
use crate::formats::results::Cost;

/// PAR-2, the score of the SAT competitions, charges twice the limit for an unsolved puzzle.
const PENALTY: f64 = 2.0;

/// What one contender spent on one puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent {
    pub seconds: f64,
    pub time_limit: Option<f64>,
    pub cpu_seconds: Option<f64>,
    pub cost: Option<Cost>,
    /// That of the puzzle, where the file has it.
    pub size: Option<Size>,
}

/// One contender on one puzzle, once the verdict is known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    pub spent: Spent,
    pub is_solved: bool,
    pub is_wrong: bool,
    pub is_disputed: bool,
}

impl Score {
    fn penalised_seconds(&self) -> f64 {
        if self.is_solved {
            self.spent.seconds
        } else {
            PENALTY * self.spent.time_limit.unwrap_or(self.spent.seconds)
        }
    }
}

/// One contender's results.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub contender: String,
    /// The outside solver that it ran on, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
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
    /// Its results for each size of puzzle, from the fewest cells up. Results without a size are
    /// left out.
    pub sizes: Vec<AtSize>,
    /// The times of the solved puzzles, in rising order.
    #[serde(skip)]
    pub times: Vec<f64>,
}

impl Standing {
    pub(super) fn of(contender: String, solver: Option<String>, scores: &[Score]) -> Self {
        let solved = scores.iter().filter(|score| score.is_solved);
        let mut times: Vec<_> = solved.map(|score| score.spent.seconds).collect();
        times.sort_by(f64::total_cmp);
        Self {
            contender,
            solver,
            puzzles: scores.len(),
            solved: times.len(),
            par2: mean(scores, |score| Some(score.penalised_seconds())).unwrap_or(0.0),
            median: median(&times),
            disagreements: scores.iter().filter(|score| score.is_disputed).count(),
            wrong: scores.iter().filter(|score| score.is_wrong).count(),
            cpu_seconds: mean(scores, |score| score.spent.cpu_seconds),
            variables: mean(scores, |score| Some(score.spent.cost?.variables as f64)),
            constraints: mean(scores, |score| Some(score.spent.cost?.constraints as f64)),
            sizes: AtSize::all(scores),
            times,
        }
    }

    /// Its name, with any outside solver.
    pub fn label(&self) -> String {
        match &self.solver {
            Some(solver) if !self.contender.ends_with(&format!("@{solver}")) => {
                format!("{} on {solver}", self.contender)
            }
            _ => self.contender.clone(),
        }
    }
}

/// One contender's results on the puzzles of one size.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AtSize {
    /// The rows of those puzzles.
    pub rows: usize,
    /// Their columns.
    pub columns: usize,
    /// How many it was given.
    pub puzzles: usize,
    /// How many it solved.
    pub solved: usize,
    /// The median time of those.
    pub median: Option<f64>,
    /// The median number of variables, for a model.
    pub variables: Option<f64>,
    /// The median number of constraints.
    pub constraints: Option<f64>,
    /// The median conflicts of a SAT solver that tells them.
    pub conflicts: Option<f64>,
    /// The median nodes of an ILP solver that tells them.
    pub nodes: Option<f64>,
}

impl AtSize {
    fn all(scores: &[Score]) -> Vec<Self> {
        let mut groups = BTreeMap::<_, Vec<Score>>::new();
        for score in scores {
            if let Some(Size { rows, columns }) = score.spent.size {
                let cells = rows.saturating_mul(columns);
                groups
                    .entry((cells, rows, columns))
                    .or_default()
                    .push(*score);
            }
        }
        let groups = groups.into_iter();
        groups
            .map(|((_, rows, columns), scores)| Self::of(rows, columns, &scores))
            .collect()
    }

    fn of(rows: usize, columns: usize, scores: &[Score]) -> Self {
        let median_of = |figure: fn(&Score) -> Option<f64>| {
            let mut known: Vec<_> = scores.iter().filter_map(figure).collect();
            known.sort_by(f64::total_cmp);
            median(&known)
        };
        Self {
            rows,
            columns,
            puzzles: scores.len(),
            solved: scores.iter().filter(|score| score.is_solved).count(),
            median: median_of(|score| score.is_solved.then_some(score.spent.seconds)),
            variables: median_of(|score| Some(score.spent.cost?.variables as f64)),
            constraints: median_of(|score| Some(score.spent.cost?.constraints as f64)),
            conflicts: median_of(|score| Some(score.spent.cost?.conflicts? as f64)),
            nodes: median_of(|score| Some(score.spent.cost?.nodes? as f64)),
        }
    }

    /// The size of the puzzles.
    pub fn size(&self) -> Size {
        Size::new(self.rows, self.columns)
    }
}

/// The mean of a figure, over the scores that have it.
fn mean(scores: &[Score], figure: fn(&Score) -> Option<f64>) -> Option<f64> {
    let known: Vec<_> = scores.iter().filter_map(figure).collect();
    (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
}

fn median(sorted: &[f64]) -> Option<f64> {
    let last = sorted.len().checked_sub(1)?;
    Some((sorted[last / 2] + sorted[last.div_ceil(2)]) / 2.0)
}
