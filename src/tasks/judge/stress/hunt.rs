//! Generates cases from small to large, compares on each, and shrinks the first that fails.
//!
//! A case depends only on the seed and its number, and the failure with the lowest number is the
//! one reported. So, time-outs aside, the result is the same for any number of threads.
//!
//! The first case on which a program is late, and any shrinking of it, tends to lie just past the
//! limit, where another run may pass. So lateness is confirmed, and shrunk, under a longer limit. A
//! case that passes under that one is *borderline*, and is reported only if no other fails.

use std::sync::Mutex;
use std::time::Duration;

use super::audits::{first_fault, run_audited};
use super::cases::{Cases, varied};
use super::failure::Failure;
use super::shrink::shrink;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::random::seeded;
use crate::base::system::platform::lock;
use crate::base::system::queue::Queue;
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::{Solver, Workspace};
use crate::tasks::compare::{Comparison, Trial, Verdict};

/// No new candidate is tried once shrinking has taken this long.
const SHRINK_TIME: Duration = Duration::from_secs(60);
/// Clearly too slow is late by twice the time limit, or by this much.
const CLEAR_DELAY: Duration = Duration::from_secs(30);
/// The search for a clear failure ends after this many borderline ones.
const BORDERLINE_CASES: usize = 20;

/// The search for one failure.
pub(super) struct Hunt<'a> {
    pub cases: &'a Cases,
    pub seed: u64,
    pub count: u64,
    pub contenders: &'a Comparison,
    /// Whether each case adds a built-in model, and perhaps an objective or a count.
    pub varies: bool,
    pub budget: &'a Budget,
}

/// What a hunt finds.
pub(super) struct Catch {
    /// How many were run, up to any failure.
    pub cases: u64,
    /// The indexes of the cases on which a contender did not finish.
    pub undecided: Vec<u64>,
    pub failure: Option<Failure>,
}

/// An input file, and what the contenders made of it.
struct Case {
    index: u64,
    file: Vec<Puzzle>,
    comparison: Comparison,
    trial: Trial,
    is_borderline: bool,
}

/// What the threads have seen so far.
#[derive(Default)]
struct Tally {
    passed: u64,
    undecided: Vec<u64>,
    borderline: Vec<Case>,
}

/// A case that ends the hunt: it failed, or could not be run.
struct Ending {
    index: u64,
    case: Result<Case, Error>,
}

impl Hunt<'_> {
    pub fn run(&self, threads: usize) -> Result<Finding<Catch>, Error> {
        self.budget.begin_stage("searching");
        let queue = Queue::new(self.count);
        let tally = Mutex::new(Tally::default());
        let endings = queue.share_out(threads, self.budget, || self.search(&queue, &tally));
        let tally = std::mem::take(&mut *lock(&tally));

        let first = endings.into_iter().flatten().min_by_key(|end| end.index);
        let failed = match first {
            Some(ending) => Some(ending.case?),
            None => slowest(tally.borderline),
        };
        let mut catch = Catch {
            cases: tally.passed,
            undecided: tally.undecided,
            failure: None,
        };
        if let Some(case) = failed {
            catch.cases = case.index + 1;
            // Other threads may have run ahead.
            catch.undecided.retain(|&index| index <= case.index);
            catch.failure = Some(self.failure_of(case)?);
        }
        let has_passed_all = catch.failure.is_none() && catch.cases == self.count;
        let stop = self.budget.check().err().filter(|_| !has_passed_all);
        Ok(Finding { value: catch, stop })
    }

    /// One thread's share of the cases.
    fn search(&self, queue: &Queue, tally: &Mutex<Tally>) -> Option<Ending> {
        let mut workspace = Workspace::default();
        for index in queue.jobs() {
            self.budget.check().ok()?;
            match self.try_case(index, &mut workspace) {
                Ok(case) if case.is_borderline => {
                    let mut tally = lock(tally);
                    tally.borderline.push(case);
                    if tally.borderline.len() >= BORDERLINE_CASES {
                        queue.close_at(index);
                    }
                }
                Ok(case) if !has_verdict(&case.trial, Verdict::Disagree) => {
                    if has_verdict(&case.trial, Verdict::Undecided) {
                        // A case that was interrupted does not count.
                        self.budget.check_clock().ok()?;
                        lock(tally).undecided.push(index);
                    }
                    self.count_as_passed(tally);
                }
                case => {
                    queue.close_at(index);
                    return Some(Ending { index, case });
                }
            }
        }
        None
    }

    fn count_as_passed(&self, tally: &Mutex<Tally>) {
        let mut tally = lock(tally);
        let progress = tally.passed as f64 / self.count as f64;
        tally.passed += 1;
        // The observer of a handle is the user's code, and may be slow.
        drop(tally);
        self.budget.report_progress(progress);
    }

    fn try_case(&self, index: u64, workspace: &mut Workspace) -> Result<Case, Error> {
        let rng = &mut seeded(self.seed, index);
        let file = self.cases.file(rng, index);
        let comparison = if self.varies {
            varied(rng, self.contenders, &file[0])
        } else {
            self.contenders.clone()
        };
        let mut trial = self.run_file(&comparison, &file, workspace)?;
        let mut is_borderline = false;
        if is_late(&trial) {
            let retrial = self.run_file(&patient(&comparison), &file, workspace)?;
            if has_verdict(&retrial, Verdict::Disagree) {
                trial = retrial;
            } else if self.budget.check_clock().is_ok() {
                is_borderline = true;
                copy_cpu_times(&retrial, &mut trial);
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

    /// The built-in models that take turns are audited by our own tests, and only compared here.
    fn run_file(
        &self,
        comparison: &Comparison,
        file: &[Puzzle],
        workspace: &mut Workspace,
    ) -> Result<Trial, Error> {
        if self.varies || comparison.models.is_empty() {
            comparison.run_file(file, workspace)
        } else {
            run_audited(comparison, file, workspace)
        }
    }

    fn failure_of(&self, mut case: Case) -> Result<Failure, Error> {
        if !case.is_borderline {
            self.shrink(&mut case)?;
        }
        let mut failure = Failure::new(case.index + 1, case.file, case.trial, case.comparison);
        failure.is_borderline = case.is_borderline;
        let puzzle = &failure.puzzles[failure.place];
        if !self.varies
            && let Some(audit) = first_fault(&failure.comparison, puzzle)?
        {
            failure.explain_by(audit)?;
        }
        Ok(failure)
    }

    fn shrink(&self, case: &mut Case) -> Result<(), Error> {
        self.budget.begin_stage("shrinking");
        let limits = &case.comparison.settings.limits;
        let budget = limits.clone().time(Some(SHRINK_TIME)).start();
        let solver = Solver::new().limits(limits.clone());
        let was_late = is_late(&case.trial);
        let comparison = if was_late {
            patient(&case.comparison)
        } else {
            case.comparison.clone()
        };
        let workspace = &mut Workspace::default();
        let still_fails = |candidate: &[Puzzle]| {
            if !self.is_legal(candidate, &solver, workspace)? {
                return Ok(false);
            }
            let retrial = self.run_file(&comparison, candidate, workspace)?;
            // A wrong answer must not be traded for a late one, which may be chance.
            let is_newly_late = is_late(&retrial) && !was_late;
            if is_newly_late || !has_verdict(&retrial, Verdict::Disagree) {
                return Ok(false);
            }
            case.trial = retrial;
            Ok(true)
        };
        case.file = shrink(case.file.clone(), &budget, still_fails)?;
        Ok(())
    }

    /// Shrinking keeps all of the judge's promises, except that a board has a solution.
    fn is_legal(
        &self,
        file: &[Puzzle],
        solver: &Solver,
        workspace: &mut Workspace,
    ) -> Result<bool, Error> {
        if self.cases.may_be_unsolvable || self.cases.puzzle == PuzzleKind::Garden {
            return Ok(true);
        }
        for board in file {
            if solver.solve_in(board, workspace)?.status != Status::Solved {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn has_verdict(trial: &Trial, verdict: Verdict) -> bool {
    trial.reports.iter().any(|report| report.verdict == verdict)
}

fn is_late(trial: &Trial) -> bool {
    trial.outputs.iter().flatten().any(|run| run.is_late)
}

/// The run that finished tells how long a late program needs.
fn copy_cpu_times(finished: &Trial, late: &mut Trial) {
    let finished = finished.outputs.iter().flatten();
    for (late, finished) in late.outputs.iter_mut().flatten().zip(finished) {
        late.cpu_time = finished.cpu_time;
    }
}

fn slowest(cases: Vec<Case>) -> Option<Case> {
    cases.into_iter().max_by_key(|case| {
        let runs = case.trial.outputs.iter().flatten();
        (runs.map(|run| run.cpu_time).max(), case.index)
    })
}

/// The comparison with a limit that only a program that is clearly too slow misses.
fn patient(comparison: &Comparison) -> Comparison {
    let limits = &comparison.settings.limits;
    let longer = limits.time.map(|limit| {
        let delay = limit.saturating_mul(2).min(CLEAR_DELAY);
        limit.saturating_add(delay)
    });
    comparison.clone().limits(limits.clone().time(longer))
}
