//! One contender's results, added up.

use serde::Serialize;

/// PAR-2, the score of the SAT competitions, charges twice the limit for an unsolved puzzle.
const PENALTY: f64 = 2.0;

/// What one contender spent on one puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spent {
    pub seconds: f64,
    pub time_limit: Option<f64>,
    pub cpu_seconds: Option<f64>,
    pub variables: Option<usize>,
    pub constraints: Option<usize>,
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
    /// The outside SAT solver that it ran on, if any.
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
            variables: mean(scores, |score| Some(score.spent.variables? as f64)),
            constraints: mean(scores, |score| Some(score.spent.constraints? as f64)),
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

/// The mean of a figure, over the scores that have it.
fn mean(scores: &[Score], figure: fn(&Score) -> Option<f64>) -> Option<f64> {
    let known: Vec<_> = scores.iter().filter_map(figure).collect();
    (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
}

fn median(sorted: &[f64]) -> Option<f64> {
    let last = sorted.len().checked_sub(1)?;
    Some((sorted[last / 2] + sorted[last.div_ceil(2)]) / 2.0)
}
