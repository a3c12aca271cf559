//! The audit of each case, for the models under test.
//!
//! A comparison sees one answer of a model, and so misses a lost solution that was not the last. An
//! audit fixes the decisions. Where a garden is one formula, it tries every placement, which settles
//! the optimum too and is far quicker than a search for it.

use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::models::Model;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::solve::Workspace;
use crate::tasks::compare::{Comparison, Trial};
use crate::tasks::formulation::audit::{Audit, AuditResult};

/// The solutions or placements that the audit of one case tries, where they can be too many.
const TRIES: u64 = 24;

#[derive(Clone, Copy)]
pub(super) struct Audits {
    pub is_up_to_symmetry: bool,
}

impl Audits {
    /// The comparison, with a disagreement for each fault that an audit finds.
    pub fn run(
        self,
        comparison: &Comparison,
        file: &[Puzzle],
        workspace: &mut Workspace,
    ) -> Result<Trial, Error> {
        let mut quick = comparison.clone();
        quick
            .models
            .retain(|model| !is_tried_whole(model, &file[0]));
        // Outside solvers are under test too, and only a search tests them.
        let has_solvers = !quick.sat_solvers.is_empty() || !quick.ilp_solvers.is_empty();
        let has_lost_all = quick.models.is_empty() && quick.engines.is_empty();
        let searching = if has_solvers || has_lost_all {
            comparison
        } else {
            &quick
        };
        let trial = searching.run_file(file, workspace)?;
        self.add_to(trial, comparison, file)
    }

    pub fn add_to(
        self,
        mut trial: Trial,
        comparison: &Comparison,
        file: &[Puzzle],
    ) -> Result<Trial, Error> {
        for (puzzle, report) in file.iter().zip(&mut trial.reports) {
            for audited in self.of(comparison, puzzle, false) {
                let Finding {
                    value: result,
                    stop,
                } = audited?;
                trial.tried += result.tried;
                match (result.describe(), stop) {
                    (Some(fault), _) => report.dispute(fault),
                    (
                        None,
                        Some(stop @ (Stop::Failed(_) | Stop::Malformed(_) | Stop::Invalid(_))),
                    ) => {
                        report.dispute(format!("{} failed in its audit: {stop}", result.contender))
                    }
                    (None, Some(_)) => report.doubt(),
                    (None, None) => {}
                }
            }
        }
        Ok(trial)
    }

    /// The first fault of a model on this puzzle, with its guilty constraints.
    pub fn first_fault(
        self,
        comparison: &Comparison,
        puzzle: &Puzzle,
    ) -> Result<Option<AuditResult>, Error> {
        for audited in self.of(comparison, puzzle, true) {
            let result = audited?.into_value();
            if result.fault.is_some() {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn of(
        self,
        comparison: &Comparison,
        puzzle: &Puzzle,
        explains: bool,
    ) -> impl Iterator<Item = Result<Finding<AuditResult>, Error>> {
        let audit = move |model: &Model| {
            Audit::new(model.clone())
                .most_tries(if is_tried_whole(model, puzzle) {
                    u64::MAX
                } else {
                    TRIES
                })
                .up_to_symmetry(self.is_up_to_symmetry)
                .explaining(explains)
                .attempt(puzzle, &comparison.settings.limits)
        };
        let models = comparison.models.iter();
        models.filter(|model| model.applies_to(puzzle)).map(audit)
    }
}

fn is_tried_whole(model: &Model, puzzle: &Puzzle) -> bool {
    puzzle.kind() == PuzzleKind::Garden && model.is_one_formula() && model.applies_to(puzzle)
}
