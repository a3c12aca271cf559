//! Generates cases from small to large, compares on each, and shrinks the first that fails.
//!
//! A case depends only on the seed and its number, and the failure with the lowest number is the one
//! reported, so the result is the same for any number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::shrink::{Probe, shrink};
use crate::base::platform::on_threads;

use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::garden::families as gardens;
use crate::light_up::Objective;
use crate::light_up::families as boards;
use crate::models::Engine;
use crate::models::Model;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::solve::Status;
use crate::solve::Workspace;
use crate::tasks::compare::{Comparison, Trial, Verdict};

const JUDGE_BOARDS_PER_FILE: usize = 30;
const JUDGE_SITES: usize = 10;
/// No new candidate is tried once shrinking has taken this long.
const SHRINK_TIME: Duration = Duration::from_secs(60);
/// The most land on which `timeline` takes part, as SAT and as ILP.
const TIMELINE_LAND: [(Engine, usize); 2] = [(Engine::Sat, 48), (Engine::Ilp, 12)];

pub(crate) struct Stress {
    pub puzzle: PuzzleKind,
    pub seed: u64,
    pub cases: u64,
    pub max_side: usize,
    pub may_be_unsolvable: bool,
    pub comparison: Comparison,
    /// Whether each case also takes one more built-in model, an objective and a count, in turn.
    pub rotates: bool,
    pub threads: usize,
}

#[derive(Default)]
pub(crate) struct Summary {
    /// The cases that were run, up to any failure.
    pub cases: u64,
    pub undecided: u64,
    pub failure: Option<Failure>,
}

pub(crate) struct Failure {
    /// Counted from 1.
    pub number: u64,
    pub file: Vec<Puzzle>,
    pub trial: Trial,
    pub comparison: Comparison,
}

impl Trial {
    fn has(&self, verdict: Verdict) -> bool {
        self.reports.iter().any(|report| report.verdict == verdict)
    }

    /// The place of the first puzzle with a disagreement, and of the contender most likely at fault.
    pub fn culprit(&self) -> (usize, usize) {
        let case = self.reports.iter().position(|report| report.verdict == Verdict::Disagree).unwrap_or(0);
        let program = self.outputs.iter().position(Option::is_some);
        (case, self.reports[case].wrong.first().copied().or(program).unwrap_or(self.outputs.len() - 1))
    }
}

impl Stress {
    /// The judge's limit on a side.
    pub fn judge_side(puzzle: PuzzleKind) -> usize {
        match puzzle {
            PuzzleKind::LightUp => 7,
            PuzzleKind::Garden => 50,
        }
    }

    pub fn run(&self) -> Result<Summary, Error> {
        let budget = self.comparison.settings.limits.clone().time(None).start();
        let (next, end, passed, undecided) =
            (AtomicU64::new(0), AtomicU64::new(self.cases), AtomicU64::new(0), AtomicU64::new(0));
        let work = || {
            let mut workspace = Workspace::default();
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= end.load(Relaxed) || budget.check().is_err() {
                    return None;
                }
                let (file, comparison) = self.case(index);
                match comparison.run_file(&file, &mut workspace) {
                    Ok(trial) if !trial.has(Verdict::Disagree) => {
                        undecided.fetch_add(u64::from(trial.has(Verdict::Undecided)), Relaxed);
                        budget.report_progress(passed.fetch_add(1, Relaxed) as f64 / self.cases as f64);
                    }
                    failed => {
                        end.fetch_min(index, Relaxed);
                        return Some((
                            index,
                            failed.map(|trial| Failure { number: index + 1, file, trial, comparison }),
                        ));
                    }
                }
            }
        };
        let first = on_threads(self.threads, work).into_iter().flatten().min_by_key(|&(index, _)| index);
        let Some((index, failure)) = first else {
            return Ok(Summary { cases: passed.into_inner(), undecided: undecided.into_inner(), failure: None });
        };
        Ok(Summary { cases: index + 1, undecided: 0, failure: Some(self.shrink(failure?)?) })
    }

    fn shrink(&self, Failure { number, file, mut trial, comparison }: Failure) -> Result<Failure, Error> {
        let budget = comparison.settings.limits.clone().time(Some(SHRINK_TIME)).start();
        let workspace = &mut Workspace::default();
        let file = shrink(file, |candidate| {
            if budget.check().is_err() {
                return Ok(Probe::Stop);
            }
            for puzzle in candidate.iter().filter(|_| !self.may_be_unsolvable && self.puzzle == PuzzleKind::LightUp) {
                if comparison.settings.solve_in(puzzle, workspace)?.status != Status::Solved {
                    return Ok(Probe::Passes);
                }
            }
            let retrial = comparison.run_file(candidate, workspace)?;
            if !retrial.has(Verdict::Disagree) {
                return Ok(Probe::Passes);
            }
            trial = retrial;
            Ok::<_, Error>(Probe::Fails)
        })?;
        Ok(Failure { number, file, trial, comparison })
    }

    fn case(&self, index: u64) -> (Vec<Puzzle>, Comparison) {
        let rng = &mut seeded(self.seed, index);
        let file = match self.puzzle {
            PuzzleKind::LightUp => self.boards(rng, index),
            PuzzleKind::Garden => vec![self.garden(rng, index)],
        };
        let comparison = if self.rotates { self.rotated(rng, &file[0]) } else { self.comparison.clone() };
        (file, comparison)
    }

    /// The largest side so far. It reaches the limit after a few hundred cases.
    fn side_at(&self, index: u64, smallest: usize) -> usize {
        const RAMP: u64 = 240;
        smallest + (self.max_side.saturating_sub(smallest) as u64 * index.min(RAMP)).div_ceil(RAMP) as usize
    }

    fn boards(&self, rng: &mut Rng, index: u64) -> Vec<Puzzle> {
        let largest = self.side_at(index, 1);
        // Only a program sees the file as a whole, and can carry state from one case into the next.
        let count = match index % 8 {
            _ if self.comparison.programs.is_empty() => 1,
            3 => rng.random_range(2..=JUDGE_BOARDS_PER_FILE),
            7 => JUDGE_BOARDS_PER_FILE,
            _ => 1,
        };
        let mut board = || {
            let side = rng.random_range(1..=largest).max(rng.random_range(1..=largest));
            boards::any_family(rng, Size::new(side, side), self.may_be_unsolvable).into()
        };
        (0..count).map(|_| board()).collect()
    }

    fn garden(&self, rng: &mut Rng, index: u64) -> Puzzle {
        // Most faults show on small gardens, which are also far quicker.
        const SMALL: usize = 14;
        let largest = self.side_at(index, 2);
        let side = match rng.random_range(0..10) {
            0 => largest,
            1 => rng.random_range(2..=largest),
            _ => rng.random_range(2..=largest.min(SMALL)),
        };
        gardens::any_family(rng, side, JUDGE_SITES).into()
    }

    fn rotated(&self, rng: &mut Rng, puzzle: &Puzzle) -> Comparison {
        let is_quick = |model: &Model| match puzzle {
            Puzzle::Garden(garden) if model.is_one_formula() => {
                TIMELINE_LAND.iter().any(|&(engine, land)| model.engine() == engine && garden.land() <= land)
            }
            _ => true,
        };
        let mut models = Model::built_in();
        models.retain(|model| model.applies_to(puzzle) && is_quick(model) && !model.is_default());
        let comparison = models.choose(rng).cloned().into_iter().fold(self.comparison.clone(), Comparison::model);
        let is_small_board =
            puzzle.kind() == PuzzleKind::LightUp && puzzle.size().rows <= Self::judge_side(PuzzleKind::LightUp);
        match rng.random_range(0..4) {
            0 if is_small_board => comparison.objective(Objective::Fewest),
            1 if is_small_board => comparison.objective(Objective::Most),
            2 => comparison.count_up_to(rng.random_range(2..=8)),
            _ => comparison,
        }
    }
}
