//! The audit of each case, for the models under test.
//!
//! A comparison sees one answer of a model, and so misses a lost solution that was not the last. An
//! audit fixes the decisions, which is also far quicker than a search where a garden is one
//! formula.

use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::models::Model;
use crate::puzzle::Puzzle;
use crate::solve::Workspace;
use crate::tasks::compare::{Comparison, Trial};
use crate::tasks::formulation::audit::{Audit, AuditResult};

/// The solutions or placements that the audit of one case tries.
const TRIES: u64 = 24;
/// The most land on which a garden's one formula is solved as well as audited.
const LAND_TO_SOLVE: usize = 14;

/// The comparison, with a disagreement for each fault that an audit finds.
pub(super) fn run_audited(
    comparison: &Comparison,
    file: &[Puzzle],
    workspace: &mut Workspace,
) -> Result<Trial, Error> {
    let is_quick = |model: &Model| match &file[0] {
        Puzzle::Garden(garden) => {
            !model.is_one_formula() || garden.land() <= LAND_TO_SOLVE || !model.applies_to(&file[0])
        }
        Puzzle::LightUp(_) => true,
    };
    let mut quick = comparison.clone();
    quick.models.retain(is_quick);
    let has_lost_all = quick.models.is_empty() && quick.engines.is_empty();
    let mut trial = if has_lost_all { comparison } else { &quick }.run_file(file, workspace)?;
    for (puzzle, report) in file.iter().zip(&mut trial.reports) {
        for audited in audits(comparison, puzzle, false) {
            let Finding {
                value: result,
                stop,
            } = audited?;
            match (result.describe(), stop) {
                (Some(fault), _) => report.dispute(fault),
                (None, Some(stop @ (Stop::Failed(_) | Stop::Malformed(_) | Stop::Invalid(_)))) => {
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
pub(super) fn first_fault(
    comparison: &Comparison,
    puzzle: &Puzzle,
) -> Result<Option<AuditResult>, Error> {
    audits(comparison, puzzle, true)
        .map(|audited| audited.map(Finding::into_value))
        .find(|audited| !matches!(audited, Ok(AuditResult { fault: None, .. })))
        .transpose()
}

fn audits(
    comparison: &Comparison,
    puzzle: &Puzzle,
    explains: bool,
) -> impl Iterator<Item = Result<Finding<AuditResult>, Error>> {
    comparison
        .models
        .iter()
        .filter(|model| model.applies_to(puzzle))
        .map(move |model| {
            Audit::new(model.clone())
                .most_tries(TRIES)
                .explaining(explains)
                .attempt(puzzle, &comparison.settings.limits)
        })
}
