//! Sums up several runs of one contender on one puzzle.

use std::time::Duration;

use crate::formula::Effort;
use crate::light_up::Objective;
use crate::puzzle::Status;
use crate::solve::Outcome;

/// The first run with the median times, and then any run that says something else. That one counts
/// as a contender of its own, so that a fault which comes and goes is not missed.
pub(super) fn summarise(
    mut runs: Vec<Outcome>,
    objective: Objective,
) -> (Outcome, Option<Outcome>) {
    let median =
        |times: Vec<Duration>| itertools::sorted(times.iter().copied()).nth(times.len() / 2);
    let elapsed = median(runs.iter().map(|run| run.elapsed).collect()).unwrap_or_default();
    let solving = median(
        runs.iter()
            .filter_map(|run| Some(run.effort?.solving))
            .collect(),
    )
    .unwrap_or_default();
    let encoding = median(
        runs.iter()
            .filter_map(|run| Some(run.effort?.encoding))
            .collect(),
    )
    .unwrap_or_default();
    let cpu_time = median(runs.iter().filter_map(|run| run.cpu_time).collect());
    let claim = |run: &Outcome| {
        (
            run.status,
            run.answer
                .as_ref()
                .map(|solution| solution.merit(objective)),
            run.count,
        )
    };
    let mut first = runs.remove(0);
    let other = runs
        .into_iter()
        .filter(|run| claim(run) != claim(&first))
        .min_by_key(|run| run.status == Status::Unknown);
    first.effort = first.effort.map(|effort| Effort {
        encoding,
        solving,
        ..effort
    });
    (first.elapsed, first.cpu_time) = (elapsed, cpu_time);
    (first, other)
}
