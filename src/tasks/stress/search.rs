//! Generates cases from small to large, compares on each, and shrinks the first that fails.
//!
//! A case depends only on the seed and its number, and the failure with the lowest number is the one
//! reported, so the result is the same for any number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::cases::{Cases, judge_side, rotated};
use super::failure::Failure;
use super::shrink::{Probe, shrink};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::platform::on_threads;
use crate::base::random::seeded;
use crate::garden::Garden;
use crate::light_up::Board;
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::{Solver, Workspace};
use crate::tasks::compare::{Comparison, Trial, Verdict};

/// No new candidate is tried once shrinking has taken this long.
const SHRINK_TIME: Duration = Duration::from_secs(60);

/// Searches for a small case on which contenders disagree.
///
/// By default it tries 1000 cases of the judge's sizes from seed 1, and sets the built-in engines and
/// models against each other, with objectives and counts.
#[derive(Clone, Debug)]
pub struct Stress {
    puzzle: PuzzleKind,
    seed: u64,
    cases: u64,
    max_side: usize,
    unsolvable: bool,
    comparison: Option<Comparison>,
}

/// What a [`Stress`] test finds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StressResult {
    /// The cases that were run, up to any failure.
    pub cases: u64,
    /// Those on which a contender did not finish.
    pub undecided: u64,
    /// The first case that failed.
    pub failure: Option<Failure>,
}

impl Stress {
    /// A test of this puzzle, with the default settings.
    pub fn new(puzzle: PuzzleKind) -> Self {
        Self { puzzle, seed: 1, cases: 1000, max_side: judge_side(puzzle), unsolvable: false, comparison: None }
    }

    /// Tests these contenders. The limits that the test is run with replace the comparison's.
    #[must_use]
    pub fn comparison(self, comparison: Comparison) -> Self {
        Self { comparison: Some(comparison), ..self }
    }

    /// The same seed gives the same cases, within one version.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of input files to try.
    #[must_use]
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// The largest side, which is at least 2.
    #[must_use]
    pub fn max_side(self, max_side: usize) -> Self {
        Self { max_side: max_side.max(2), ..self }
    }

    /// Whether programs get unsolvable boards too, which the judge never gives them.
    #[must_use]
    pub fn unsolvable(self, unsolvable: bool) -> Self {
        Self { unsolvable, ..self }
    }

    /// Runs the cases, on all the threads of `limits`. The time limit is for each contender on each case.
    ///
    /// # Errors
    ///
    /// If the settings or the contenders do not fit the puzzle.
    pub fn run(&self, limits: &Limits) -> Result<Finding<StressResult>, Error> {
        self.run_with(self.comparison.clone().unwrap_or_default(), limits)
    }

    /// `contenders` gets a model, an objective and a count in turn, unless the test has a comparison.
    pub(crate) fn run_with(&self, contenders: Comparison, limits: &Limits) -> Result<Finding<StressResult>, Error> {
        match self.puzzle {
            PuzzleKind::LightUp => Board::checked_size(self.max_side, self.max_side)?,
            PuzzleKind::Garden if self.unsolvable => {
                return Err(Error::usage("--unsolvable is for Light Up; every garden has an answer"));
            }
            PuzzleKind::Garden => Garden::checked_size(self.max_side, self.max_side)?,
        };
        let (contenders, budget) = (contenders.limits(limits.clone().threads(1)), limits.clone().time(None).start());
        let has_programs = !contenders.programs.is_empty();
        let may_be_unsolvable = self.unsolvable || !has_programs;
        let cases = Cases { puzzle: self.puzzle, max_side: self.max_side, may_be_unsolvable, has_programs };
        let [next, end, passed, undecided] = [0, self.cases, 0, 0].map(AtomicU64::new);
        let work = || {
            let mut workspace = Workspace::default();
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= end.load(Relaxed) || budget.check().is_err() {
                    return None;
                }
                let rng = &mut seeded(self.seed, index);
                let file = cases.file(rng, index);
                let comparison = self
                    .comparison
                    .as_ref()
                    .map_or_else(|| rotated(rng, &contenders, &file[0]), |_| contenders.clone());
                match comparison.run_file(&file, &mut workspace) {
                    Ok(trial) if !has(&trial, Verdict::Disagree) => {
                        undecided.fetch_add(u64::from(has(&trial, Verdict::Undecided)), Relaxed);
                        budget.report_progress(passed.fetch_add(1, Relaxed) as f64 / self.cases as f64);
                    }
                    failed => {
                        end.fetch_min(index, Relaxed);
                        return Some((index, file, failed, comparison));
                    }
                }
            }
        };
        let first = on_threads(limits.threads, work).into_iter().flatten().min_by_key(|&(index, ..)| index);
        let Some((index, file, trial, comparison)) = first else {
            let result = StressResult { cases: passed.into_inner(), undecided: undecided.into_inner(), failure: None };
            return Ok(Finding { stop: budget.check().err().filter(|_| result.cases < self.cases), value: result });
        };
        let (file, trial) = shrunk(file, trial?, &comparison, &cases)?;
        let failure = Some(Failure::new(index + 1, file, trial, comparison));
        Ok(Finding::finished(StressResult { cases: index + 1, undecided: 0, failure }))
    }
}

fn has(trial: &Trial, verdict: Verdict) -> bool {
    trial.reports.iter().any(|report| report.verdict == verdict)
}

fn shrunk(
    file: Vec<Puzzle>,
    mut trial: Trial,
    comparison: &Comparison,
    cases: &Cases,
) -> Result<(Vec<Puzzle>, Trial), Error> {
    let limits = &comparison.settings.limits;
    let (budget, solver) = (limits.clone().time(Some(SHRINK_TIME)).start(), Solver::new().limits(limits.clone()));
    let workspace = &mut Workspace::default();
    let file = shrink(file, |candidate| {
        if budget.check().is_err() {
            return Ok(Probe::Stop);
        }
        for puzzle in candidate.iter().filter(|_| !cases.may_be_unsolvable && cases.puzzle == PuzzleKind::LightUp) {
            if solver.solve_in(puzzle, workspace)?.status != Status::Solved {
                return Ok(Probe::Passes);
            }
        }
        let retrial = comparison.run_file(candidate, workspace)?;
        if !has(&retrial, Verdict::Disagree) {
            return Ok(Probe::Passes);
        }
        trial = retrial;
        Ok::<_, Error>(Probe::Fails)
    })?;
    Ok((file, trial))
}
