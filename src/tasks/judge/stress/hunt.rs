//! Generates cases from small to large, compares on each, and shrinks the first that fails.
//!
//! A case depends only on the seed and its number, and the failure with the lowest number is the
//! one reported, so, time-outs aside, the result is the same for any number of threads.
//!
//! The first case on which a program is late, and any shrinking of it, tends to lie just past the
//! limit, where another run may pass. So lateness is confirmed, and shrunk, under a longer limit.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::audits::{first_fault, run_audited};
use super::cases::{Cases, rotated};
use super::failure::Failure;
use super::shrink::shrink;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::platform::{lock, on_threads};
use crate::base::random::seeded;
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::{Solver, Workspace};
use crate::tasks::compare::{Comparison, Trial, Verdict};

/// No new candidate is tried once shrinking has taken this long.
const SHRINK_TIME: Duration = Duration::from_secs(60);
/// Clearly too slow is late by twice the time limit, or by this much.
const CLEAR_DELAY: Duration = Duration::from_secs(30);
/// The search for a clear failure ends after this many borderline ones.
const BORDERLINE_CASES: usize = 20;

pub(super) struct Hunt<'a> {
    pub cases: &'a Cases,
    pub seed: u64,
    pub count: u64,
    pub contenders: &'a Comparison,
    /// Whether each case adds a model, an objective or a count.
    pub rotates: bool,
    pub budget: &'a Budget,
}

pub(super) struct Catch {
    pub cases: u64,
    /// The indexes of the cases on which a contender did not finish.
    pub undecided: Vec<u64>,
    pub failure: Option<Failure>,
}

struct Case {
    index: u64,
    file: Vec<Puzzle>,
    comparison: Comparison,
    trial: Trial,
    is_borderline: bool,
}

impl Hunt<'_> {
    pub fn run(&self, threads: usize) -> Result<Finding<Catch>, Error> {
        self.budget.begin_stage("searching");
        let [next, end, passed] = [0, self.count, 0].map(AtomicU64::new);
        let (undecided, borderline) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        let work = || {
            let mut workspace = Workspace::default();
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= end.load(Relaxed) || self.budget.check().is_err() {
                    return None;
                }
                match self.try_case(index, &mut workspace) {
                    Ok(case) if case.is_borderline => {
                        let mut all = lock(&borderline);
                        all.push(case);
                        end.fetch_min(
                            if all.len() < BORDERLINE_CASES {
                                u64::MAX
                            } else {
                                index
                            },
                            Relaxed,
                        );
                    }
                    Ok(case) if !has(&case.trial, Verdict::Disagree) => {
                        let is_undecided = has(&case.trial, Verdict::Undecided);
                        if is_undecided && self.budget.check_clock().is_err() {
                            return None;
                        }
                        lock(&undecided).extend(is_undecided.then_some(index));
                        self.budget.report_progress(
                            passed.fetch_add(1, Relaxed) as f64 / self.count as f64,
                        );
                    }
                    failed => {
                        end.fetch_min(index, Relaxed);
                        return Some((index, failed));
                    }
                }
            }
        };
        let first = on_threads(threads, work)
            .into_iter()
            .flatten()
            .min_by_key(|&(index, _)| index);
        let slowest = || {
            std::mem::take(&mut *lock(&borderline))
                .into_iter()
                .max_by_key(|case| (cpu_time(case), case.index))
        };
        let failed = first.map(|(_, case)| case).transpose()?.or_else(slowest);
        let cases = failed
            .as_ref()
            .map_or(passed.into_inner(), |case| case.index + 1);
        let mut undecided = std::mem::take(&mut *lock(&undecided));
        undecided.retain(|&index| failed.is_none() || index < cases);
        let failure = failed.map(|case| self.shrunk(case)).transpose()?;
        let stop = self
            .budget
            .check()
            .err()
            .filter(|_| failure.is_some() || cases < self.count);
        Ok(Finding {
            value: Catch {
                cases,
                undecided,
                failure,
            },
            stop,
        })
    }

    fn try_case(&self, index: u64, workspace: &mut Workspace) -> Result<Case, Error> {
        let rng = &mut seeded(self.seed, index);
        let file = self.cases.file(rng, index);
        let comparison = if self.rotates {
            rotated(rng, self.contenders, &file[0])
        } else {
            self.contenders.clone()
        };
        let (mut trial, mut is_borderline) = (self.run_file(&comparison, &file, workspace)?, false);
        if is_late(&trial) {
            let retrial = self.run_file(&patient(&comparison), &file, workspace)?;
            if has(&retrial, Verdict::Disagree) {
                trial = retrial;
            } else if self.budget.check_clock().is_ok() {
                is_borderline = true;
                // The run that finished tells how long the program needs.
                for (late, finished) in trial
                    .outputs
                    .iter_mut()
                    .flatten()
                    .zip(retrial.outputs.iter().flatten())
                {
                    late.cpu_time = finished.cpu_time;
                }
            }
        }
        Ok(Case {
            index,
            file,
            comparison,
            trial,
            is_borderline,
        })
    }

    /// The built-in models that take turns are audited by the test suite, and are only compared
    /// here.
    fn run_file(
        &self,
        comparison: &Comparison,
        file: &[Puzzle],
        workspace: &mut Workspace,
    ) -> Result<Trial, Error> {
        if self.rotates || comparison.models.is_empty() {
            comparison.run_file(file, workspace)
        } else {
            run_audited(comparison, file, workspace)
        }
    }

    fn shrunk(&self, case: Case) -> Result<Failure, Error> {
        let Case {
            index,
            mut file,
            comparison,
            mut trial,
            is_borderline,
        } = case;
        if !is_borderline {
            self.budget.begin_stage("shrinking");
            let limits = &comparison.settings.limits;
            let (budget, solver) = (
                limits.clone().time(Some(SHRINK_TIME)).start(),
                Solver::new().limits(limits.clone()),
            );
            let needs_solutions =
                !self.cases.may_be_unsolvable && self.cases.puzzle == PuzzleKind::LightUp;
            let was_late = is_late(&trial);
            let judge = if was_late {
                patient(&comparison)
            } else {
                comparison.clone()
            };
            let workspace = &mut Workspace::default();
            file = shrink(file, &budget, |candidate| {
                for puzzle in candidate.iter().filter(|_| needs_solutions) {
                    if solver.solve_in(puzzle, workspace)?.status != Status::Solved {
                        return Ok(false);
                    }
                }
                let retrial = self.run_file(&judge, candidate, workspace)?;
                let fails = has(&retrial, Verdict::Disagree) && (was_late || !is_late(&retrial));
                if fails {
                    trial = retrial;
                }
                Ok::<_, Error>(fails)
            })?;
        }
        let failure = Failure {
            is_borderline,
            ..Failure::new(index + 1, file, trial, comparison)
        };
        let audit = if self.rotates {
            None
        } else {
            first_fault(&failure.comparison, &failure.puzzles[failure.place])?
        };
        audit.into_iter().try_fold(failure, Failure::explained_by)
    }
}

fn has(trial: &Trial, verdict: Verdict) -> bool {
    trial.reports.iter().any(|report| report.verdict == verdict)
}

fn is_late(trial: &Trial) -> bool {
    trial.outputs.iter().flatten().any(|run| run.is_late)
}

fn cpu_time(case: &Case) -> Option<Duration> {
    case.trial
        .outputs
        .iter()
        .flatten()
        .map(|run| run.cpu_time)
        .max()
}

/// The comparison with a limit that only a program that is clearly too slow misses.
fn patient(comparison: &Comparison) -> Comparison {
    let longer = |limit: Duration| limit.saturating_add(limit.saturating_mul(2).min(CLEAR_DELAY));
    let limits = &comparison.settings.limits;
    comparison
        .clone()
        .limits(limits.clone().time(limits.time.map(longer)))
}
