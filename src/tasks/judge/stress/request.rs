//! The request for a stress test, and its result.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cases::Cases;
use super::failure::Failure;
use super::hunt::Hunt;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::garden::Garden;
use crate::light_up::Board;
use crate::puzzle::{PuzzleKind, judge};
use crate::tasks::compare::Comparison;

/// A garden's one formula grows with cells times seconds, so by default it gets no longer sides
/// than this.
const FORMULA_SIDE: usize = 12;
/// Of a program that can list solutions, so that a lost one shows.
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
    comparison: Option<Comparison>,
}

/// What a [`Stress`] test finds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StressResult {
    /// The cases that were run, up to any failure. With [`Stress::keep_going`], the most that one
    /// program got.
    pub cases: u64,
    /// Those on which a contender did not finish.
    pub undecided: u64,
    /// The first case that failed.
    pub failure: Option<Failure>,
    /// Every failure: that one, or with [`Stress::keep_going`] one for each program that failed, in
    /// their order.
    pub failures: Vec<Failure>,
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
            comparison: None,
        }
    }

    /// Tests these contenders. The limits that the test is run with replace the comparison's.
    #[must_use]
    pub fn comparison(self, comparison: Comparison) -> Self {
        Self {
            comparison: Some(comparison),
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

    /// Runs the cases, on all the threads of `limits`. The time limit is for each contender on each
    /// case.
    ///
    /// # Errors
    ///
    /// If the settings or the contenders do not fit the puzzle, if there is only one contender, or
    /// if a program cannot start.
    pub fn run(&self, limits: &Limits) -> Result<Finding<StressResult>, Error> {
        self.run_with(self.comparison.clone().unwrap_or_default(), limits)
    }

    /// `contenders` gets a model, an objective and a count in turn, unless the test has a
    /// comparison.
    pub(crate) fn run_with(
        &self,
        contenders: Comparison,
        limits: &Limits,
    ) -> Result<Finding<StressResult>, Error> {
        let max_side = self.max_side.unwrap_or(*judge::sides(self.puzzle).end());
        let has_one_formula = contenders.models.iter().any(|model| model.is_one_formula());
        let cap = if has_one_formula && self.max_side.is_none() {
            FORMULA_SIDE
        } else {
            max_side
        };
        match self.puzzle {
            PuzzleKind::LightUp => Board::checked_size(max_side, max_side)?,
            PuzzleKind::Garden if self.unsolvable => {
                return Err(Error::usage(
                    "--unsolvable is for Light Up; every garden has an answer",
                ));
            }
            PuzzleKind::Garden => Garden::checked_size(max_side, max_side)?,
        };
        let has_programs = contenders
            .programs
            .iter()
            .any(|program| !program.speaks_json);
        let may_be_unsolvable = self.unsolvable || !has_programs;
        let lists_solutions = contenders
            .programs
            .iter()
            .any(|program| program.speaks_json);
        let contenders = if lists_solutions && contenders.count_limit.is_none() {
            contenders.count_up_to(SOLUTIONS_ASKED)
        } else {
            contenders
        };
        let cases = Cases {
            puzzle: self.puzzle,
            max_side,
            cap,
            may_be_unsolvable,
            has_programs,
        };
        let (groups, budget) = (
            self.groups(contenders.limits(limits.for_a_step()))?,
            limits.clone().time(None).start(),
        );
        let (mut result, mut undecided, mut stop) =
            (StressResult::default(), BTreeSet::new(), None);
        for contenders in &groups {
            let (seed, count, rotates) = (self.seed, self.cases, self.comparison.is_none());
            let hunt = Hunt {
                cases: &cases,
                seed,
                count,
                contenders,
                rotates,
                budget: &budget,
            };
            let found = hunt.run(limits.threads)?;
            result.cases = result.cases.max(found.value.cases);
            result.failures.extend(found.value.failure);
            undecided.extend(found.value.undecided);
            stop = stop.or(found.stop);
        }
        result.undecided = undecided.len() as u64;
        result.failure = result
            .failures
            .iter()
            .min_by_key(|failure| failure.case)
            .cloned();
        Ok(Finding {
            value: result,
            stop,
        })
    }

    /// The comparisons that each get a search.
    fn groups(&self, all: Comparison) -> Result<Vec<Comparison>, Error> {
        all.programs
            .iter()
            .try_for_each(|program| program.require_found())?;
        let groups = if self.keep_going && !all.programs.is_empty() {
            let mut others = all.clone();
            std::mem::take(&mut others.programs)
                .into_iter()
                .map(|program| others.clone().program(program))
                .collect()
        } else {
            vec![all]
        };
        let Comparison {
            engines,
            models,
            programs,
            sat_solvers,
            ..
        } = &groups[0];
        // With a model for the other puzzle alone, the comparison has the better message.
        let fitting = models
            .iter()
            .filter(|model| model.puzzle().is_none_or(|kind| kind == self.puzzle))
            .count()
            .max(models.len().min(1));
        if engines.iter().map(ToString::to_string).unique().count()
            + fitting
            + programs.len()
            + sat_solvers.len().saturating_sub(1)
            < 2
        {
            return Err(Error::usage(
                "a stress test needs two contenders; add an engine, a model or a program",
            ));
        }
        Ok(groups)
    }
}
