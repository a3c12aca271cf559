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

use super::audits::Audits;
use super::cases::{Cases, varied};
use super::failure::Failure;
use super::ladder::{CROWDED_AREA, Ladder, SLOW};
use super::shrink::shrink;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::random::{Rng, seeded};
use crate::base::system::platform::lock;
use crate::base::system::queue::Queue;
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::{Solver, Workspace};
use crate::tasks::compare::{Comparison, Trial, Verdict};

/// No new candidate is tried once shrinking has taken this long.
const SHRINK_TIME: Duration = Duration::from_secs(60);
/// How many crowded gardens are tried in place of a large one that fails, and for how long.
const FRESH_STARTS: usize = 500;
const FRESH_START_TIME: Duration = Duration::from_secs(15);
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
    pub audits: Audits,
    /// It takes the place of `cases`, where a garden's formulation is tested.
    pub ladder: Option<Ladder>,
    pub budget: &'a Budget,
}

/// What a hunt finds.
pub(super) struct Catch {
    /// How many were run, up to any failure.
    pub cases: u64,
    pub seen: Vec<Seen>,
    pub failure: Option<Failure>,
}

/// How far a case was settled.
pub(super) struct Seen {
    pub index: u64,
    pub is_decided: bool,
    pub tried: u64,
    pub cells: usize,
}

/// An input file, and what the contenders made of it.
struct Case {
    index: u64,
    file: Vec<Puzzle>,
    comparison: Comparison,
    trial: Trial,
    is_borderline: bool,
}

impl Case {
    fn seen(&self) -> Seen {
        Seen {
            index: self.index,
            is_decided: !has_verdict(&self.trial, Verdict::Undecided),
            tried: self.trial.tried,
            cells: self
                .file
                .iter()
                .map(|puzzle| puzzle.size().area())
                .fold(0, usize::max),
        }
    }
}

/// What the threads have seen so far.
#[derive(Default)]
struct Tally {
    passed: Vec<Seen>,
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
            cases: tally.passed.len() as u64,
            seen: tally.passed,
            failure: None,
        };
        if let Some(case) = failed {
            catch.cases = case.index + 1;
            // Other threads may have run ahead.
            catch.seen.retain(|seen| seen.index < case.index);
            catch.seen.push(case.seen());
            catch.failure = Some(self.failure_of(case)?);
        }
        let has_passed_all = catch.failure.is_none() && catch.cases == self.count;
        let stop = self.budget.check().err().filter(|_| !has_passed_all);
        Ok(Finding { value: catch, stop })
    }

    /// The failure on a file that is known to fail, unless it now passes.
    pub fn examine(
        &self,
        index: u64,
        file: &[Puzzle],
        shrinks: bool,
    ) -> Result<Option<Failure>, Error> {
        let mut case = Case {
            index,
            file: file.to_vec(),
            comparison: self.contenders.clone(),
            trial: self.run_file(self.contenders, file, &mut Workspace::default())?,
            is_borderline: false,
        };
        if !has_verdict(&case.trial, Verdict::Disagree) {
            return Ok(None);
        }
        if shrinks {
            self.shrink(&mut case)?;
        }
        Ok(Some(Failure::new(
            index + 1,
            case.file,
            case.trial,
            case.comparison,
        )))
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
                    }
                    self.count_as_passed(case.seen(), tally);
                }
                case => {
                    queue.close_at(index);
                    return Some(Ending { index, case });
                }
            }
        }
        None
    }

    fn count_as_passed(&self, seen: Seen, tally: &Mutex<Tally>) {
        let mut tally = lock(tally);
        let progress = tally.passed.len() as f64 / self.count as f64;
        tally.passed.push(seen);
        // The observer of a handle is the user's code, and may be slow.
        drop(tally);
        self.budget.report_progress(progress);
    }

    fn try_case(&self, index: u64, workspace: &mut Workspace) -> Result<Case, Error> {
        let rng = &mut seeded(self.seed, index);
        let (file, comparison, mut trial) = match &self.ladder {
            Some(ladder) => {
                let (file, trial) = self.climb(ladder, rng, index, workspace)?;
                (file, self.contenders.clone(), trial)
            }
            None => {
                let file = self.cases.file(rng, index);
                let comparison = if self.varies {
                    varied(rng, self.contenders, &file[0])
                } else {
                    self.contenders.clone()
                };
                let trial = self.run_file(&comparison, &file, workspace)?;
                (file, comparison, trial)
            }
        };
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

    /// Draws gardens until one is settled quickly, or is of the lowest rung.
    fn climb(
        &self,
        ladder: &Ladder,
        rng: &mut Rng,
        index: u64,
        workspace: &mut Workspace,
    ) -> Result<(Vec<Puzzle>, Trial), Error> {
        let hasty = hasty(self.contenders);
        loop {
            let (garden, rung) = ladder.draw(rng, index);
            let file = vec![garden.into()];
            let comparison = if rung == 0 { self.contenders } else { &hasty };
            let trial = self.run_file(comparison, &file, workspace)?;
            let is_slow = has_verdict(&trial, Verdict::Undecided) || is_late(&trial);
            if rung == 0 || !is_slow || self.budget.check_clock().is_err() {
                return Ok((file, trial));
            }
            ladder.give_up(rung);
        }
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
            self.audits.run(comparison, file, workspace)
        }
    }

    fn failure_of(&self, mut case: Case) -> Result<Failure, Error> {
        if !case.is_borderline {
            self.shrink(&mut case)?;
        }
        if self.ladder.is_some() && !is_late(&case.trial) {
            self.add_models_answers(&mut case)?;
        }
        let mut failure = Failure::new(case.index + 1, case.file, case.trial, case.comparison);
        failure.is_borderline = case.is_borderline;
        let puzzle = &failure.puzzles[failure.place];
        if !self.varies
            && let Some(audit) = self.audits.first_fault(&failure.comparison, puzzle)?
        {
            failure.explain_by(audit)?;
        }
        Ok(failure)
    }

    /// A model that was only audited has given no answer yet, and the failure is to show one.
    fn add_models_answers(&self, case: &mut Case) -> Result<(), Error> {
        let searched = hasty(&case.comparison).run_file(&case.file, &mut Workspace::default())?;
        let trial = self.audits.add_to(searched, &case.comparison, &case.file)?;
        if has_verdict(&trial, Verdict::Disagree) {
            case.trial = trial;
        }
        Ok(())
    }

    fn shrink(&self, case: &mut Case) -> Result<(), Error> {
        self.budget.begin_stage("shrinking");
        let limits = &case.comparison.settings.limits;
        let budget = limits.clone().time(Some(SHRINK_TIME)).start();
        let solver = Solver::new().limits(limits.clone());
        let was_late = is_late(&case.trial);
        let comparison = if was_late {
            patient(&case.comparison)
        } else if self.ladder.is_some() {
            hasty(&case.comparison)
        } else {
            case.comparison.clone()
        };
        let workspace = &mut Workspace::default();
        let mut still_fails = |candidate: &[Puzzle]| {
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
        case.file = shrink(case.file.clone(), &budget, &mut still_fails)?;

        // A garden that no single step makes smaller can still be far larger than it need be.
        let is_large = case.file[0].size().area() > CROWDED_AREA;
        let Some(ladder) = self.ladder.as_ref().filter(|_| is_large) else {
            return Ok(());
        };
        let fresh_start = limits.clone().time(Some(FRESH_START_TIME)).start();
        let gardens = ladder.crowded_gardens(self.seed).take(FRESH_STARTS);
        for garden in gardens.take_while(|_| fresh_start.check().is_ok()) {
            let file = vec![garden.into()];
            if still_fails(&file)? {
                case.file = shrink(file, &budget, still_fails)?;
                break;
            }
        }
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
    trial.outputs.iter().flatten().any(|run| run.is_late())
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

/// The comparison with a limit that a slow model misses.
fn hasty(comparison: &Comparison) -> Comparison {
    let limits = &comparison.settings.limits;
    let shorter = limits.time.unwrap_or(SLOW).min(SLOW);
    comparison
        .clone()
        .limits(limits.clone().time(Some(shorter)))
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
