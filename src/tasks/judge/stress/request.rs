//! The request for a stress test, and its run.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::audits::Audits;
use super::cases::Cases;
use super::failure::Failure;
use super::hunt::{Catch, Hunt};
use super::ladder::Ladder;
use super::result::StressResult;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::garden::Garden;
use crate::light_up::Board;
use crate::models::Model;
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind, judge};
use crate::tasks::compare::{Comparison, Verdict};

/// A garden's one formula may grow with cells times seconds, so by default it gets no longer sides
/// than this.
const FORMULA_SIDE: usize = 12;
/// A program that can list solutions is asked for this many, so that a lost one shows.
const SOLUTIONS_ASKED: u64 = 24;

/// Searches for a small case on which contenders disagree. It also audits each model that it is
/// given.
///
/// By default it tries 1000 cases of the judge's sizes from seed 1, and sets the built-in engines
/// and models against each other, with objectives and counts.
#[derive(Clone, Debug)]
pub struct Stress {
    puzzle: PuzzleKind,
    seed: u64,
    cases: u64,
    max_side: Option<usize>,
    unsolvable: bool,
    keep_going: bool,
    is_up_to_symmetry: bool,
    comparison: Option<Comparison>,
    vary: Option<bool>,
    limits: Limits,
}

impl Stress {
    /// A test of this puzzle, with the default settings.
    pub fn new(puzzle: PuzzleKind) -> Self {
        Self {
            puzzle,
            seed: 1,
            cases: 1000,
            max_side: None,
            unsolvable: false,
            keep_going: false,
            is_up_to_symmetry: false,
            comparison: None,
            vary: None,
            limits: Limits::new(),
        }
    }

    /// Tests these contenders. The limits of the test replace the comparison's.
    #[must_use]
    pub fn comparison(self, comparison: Comparison) -> Self {
        Self {
            comparison: Some(comparison),
            ..self
        }
    }

    /// Whether each case adds a built-in model, and perhaps an objective or a count. Models are
    /// then compared, but not audited. By default this is on unless a comparison is given.
    #[must_use]
    pub fn vary(self, vary: bool) -> Self {
        Self {
            vary: Some(vary),
            ..self
        }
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
        Self {
            max_side: Some(max_side.max(2)),
            ..self
        }
    }

    /// Whether programs get unsolvable boards too, which the judge never gives them.
    #[must_use]
    pub fn unsolvable(self, unsolvable: bool) -> Self {
        Self { unsolvable, ..self }
    }

    /// Whether each program is tested apart from the others, so that each gets a failure of its
    /// own.
    #[must_use]
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Whether a model may break symmetries; see [`Audit::up_to_symmetry`](crate::Audit::up_to_symmetry).
    #[must_use]
    pub fn up_to_symmetry(self, is_up_to_symmetry: bool) -> Self {
        Self {
            is_up_to_symmetry,
            ..self
        }
    }

    /// The threads share the cases. The time limit is for each contender on each case.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Runs the cases.
    ///
    /// # Errors
    ///
    /// If the settings or the contenders do not fit the puzzle, if there is only one contender, or
    /// if a program cannot start.
    pub fn run(&self) -> Result<Finding<StressResult>, Error> {
        let contenders = self.contenders();
        let cases = self.cases_for(&contenders)?;
        for program in &contenders.programs {
            program.require_found()?;
        }
        let groups = self.groups(&contenders);
        self.require_two_contenders(&groups[0])?;

        let budget = self.limits.clone().time(None).start();
        let mut catches = Vec::new();
        for group in &groups {
            let hunt = self.hunt(&cases, group, &budget);
            catches.push(hunt.run(self.limits.threads)?);
        }
        Ok(self.sum_up(catches, &contenders, &cases))
    }

    /// What fails on the puzzles of an input file that has this number, from 1.
    pub(in crate::tasks::judge) fn failure_on(
        &self,
        number: u64,
        file: &[Puzzle],
        shrinks: bool,
    ) -> Result<Option<Failure>, Error> {
        let contenders = self.contenders();
        let cases = self.cases_for(&contenders)?;
        let budget = self.limits.clone().time(None).start();
        self.hunt(&cases, &contenders, &budget)
            .examine(number - 1, file, shrinks)
    }

    fn hunt<'a>(
        &self,
        cases: &'a Cases,
        contenders: &'a Comparison,
        budget: &'a Budget,
    ) -> Hunt<'a> {
        Hunt {
            cases,
            seed: self.seed,
            count: self.cases,
            contenders,
            varies: self.varies(),
            audits: Audits {
                is_up_to_symmetry: self.is_up_to_symmetry,
            },
            ladder: cases
                .are_for_formulation
                .then(|| Ladder::new(cases.max_side)),
            budget,
        }
    }

    fn varies(&self) -> bool {
        self.vary.unwrap_or(self.comparison.is_none())
    }

    fn contenders(&self) -> Comparison {
        let given = self.comparison.clone().unwrap_or_default();
        let contenders = given.limits(self.limits.for_a_step());
        let lists_solutions = contenders.programs.iter().any(Program::speaks_json);
        if lists_solutions && contenders.count_limit.is_none() {
            contenders.count_up_to(SOLUTIONS_ASKED)
        } else {
            contenders
        }
    }

    fn cases_for(&self, contenders: &Comparison) -> Result<Cases, Error> {
        let max_side = self.max_side.unwrap_or(*judge::sides(self.puzzle).end());
        match self.puzzle {
            PuzzleKind::LightUp => Board::checked_size(max_side, max_side)?,
            PuzzleKind::Garden if self.unsolvable => {
                return Err(Error::usage(
                    "--unsolvable is for Light Up; every garden has an answer",
                ));
            }
            PuzzleKind::Garden => Garden::checked_size(max_side, max_side)?,
        };
        let is_users_garden = self.puzzle == PuzzleKind::Garden && !self.varies();
        let has_one_formula =
            is_users_garden && contenders.models.iter().any(Model::is_one_formula);
        let has_tool = is_users_garden && contenders.programs.iter().any(Program::speaks_json);
        let are_read_as_files = !contenders.programs.iter().all(Program::speaks_json);
        Ok(Cases {
            puzzle: self.puzzle,
            max_side: if has_one_formula {
                self.max_side.unwrap_or(FORMULA_SIDE)
            } else {
                max_side
            },
            are_for_formulation: has_one_formula || has_tool,
            may_be_unsolvable: self.unsolvable || !are_read_as_files,
            are_read_as_files,
        })
    }

    /// The comparisons that each get a hunt. There is at least one.
    fn groups(&self, all: &Comparison) -> Vec<Comparison> {
        if !self.keep_going || all.programs.is_empty() {
            return vec![all.clone()];
        }
        let with_only = |program: &Program| {
            let mut group = all.clone();
            group.programs = vec![program.clone()];
            group
        };
        all.programs.iter().map(with_only).collect()
    }

    fn require_two_contenders(&self, group: &Comparison) -> Result<(), Error> {
        let engines = group.engines.iter().map(ToString::to_string).unique();
        let fitting_models = group
            .models
            .iter()
            .filter(|model| model.puzzle().is_none_or(|kind| kind == self.puzzle))
            .count();
        // If all are for the other puzzle, one counts, since the comparison has the better message.
        let models = fitting_models.max(group.models.len().min(1));
        // The first outside solver of a kind only takes the place of ours.
        let more_solvers = group
            .sat_solvers
            .len()
            .max(group.ilp_solvers.len())
            .saturating_sub(1);
        if engines.count() + models + group.programs.len() + more_solvers < 2 {
            return Err(Error::usage(
                "a stress test needs two contenders; add an engine, a model or a program",
            ));
        }
        Ok(())
    }

    fn sum_up(
        &self,
        catches: Vec<Finding<Catch>>,
        contenders: &Comparison,
        kind: &Cases,
    ) -> Finding<StressResult> {
        let mut cases = 0;
        let mut undecided = BTreeSet::new();
        let mut tried = 0;
        let mut most_cells = 0;
        let mut failures = Vec::new();
        let mut stop = None;
        for catch in catches {
            cases = cases.max(catch.value.cases);
            for seen in catch.value.seen {
                tried += seen.tried;
                if seen.is_decided {
                    most_cells = most_cells.max(seen.cells);
                } else {
                    undecided.insert(seen.index);
                }
            }
            failures.extend(catch.value.failure);
            stop = stop.or(catch.stop);
        }
        let undecided = undecided.len() as u64;
        // Some cases are too much for almost any formulation of the garden.
        let is_decided = undecided == 0 || kind.are_for_formulation && 2 * undecided < cases;
        let verdict = if !failures.is_empty() {
            Verdict::Disagree
        } else if cases > 0 && is_decided && stop.is_none() {
            Verdict::Agree
        } else {
            Verdict::Undecided
        };
        let is_audited = !self.varies() && !contenders.models.is_empty();
        let passed = if self.keep_going && stop.is_none() {
            without_failure(&contenders.programs, &failures)
        } else {
            Vec::new()
        };
        let value = StressResult {
            puzzle: self.puzzle,
            seed: self.seed,
            cases,
            decided: cases - undecided,
            undecided,
            placements: (is_audited && self.puzzle == PuzzleKind::Garden).then_some(tried),
            most_cells,
            verdict,
            failures,
            passed,
        };
        Finding { value, stop }
    }
}

fn without_failure(programs: &[Program], failures: &[Failure]) -> Vec<Program> {
    let mut passed = programs.to_vec();
    for failure in failures {
        for failed in &failure.comparison.programs {
            passed.retain(|program| program.line != failed.line);
        }
    }
    passed
}
