//! What the contenders said about one puzzle.

use std::collections::HashMap;
use std::time::Duration;

use serde::Serialize;

use super::program::Transcript;
use super::testimony::Testimony;
use super::verdict::{self, Verdict};
use crate::base::grid::Size;
use crate::formats::results::{About, Compared, Contended, Shard, Source, to_line};
use crate::light_up::Objective;
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::Outcome;

/// The reports on one input file.
pub(crate) struct Trial {
    pub reports: Vec<Report>,
    /// What each contender wrote, if it is a program.
    pub outputs: Vec<Option<Transcript>>,
    /// The solutions or placements that audits have put to the models.
    pub tried: u64,
}

/// What each contender said about one puzzle, and whether they agree.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(into = "Compared")]
pub struct Report {
    pub(crate) verdict: Verdict,
    pub(super) outcomes: Vec<(String, Outcome)>,
    pub(super) disagreements: Vec<String>,
    pub(super) notes: Vec<String>,
    /// The command behind each short name.
    pub(super) commands: HashMap<String, String>,
    pub(super) time_limit: Option<Duration>,
    pub(super) count_limit: Option<u64>,
    pub(super) shard: Shard,
    pub(super) size: Option<Size>,
    /// The places of the contenders that are shown to be wrong.
    pub(crate) wrong: Vec<usize>,
}

impl Report {
    /// Whether the contenders agree.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Each contender's name and outcome.
    pub fn outcomes(&self) -> impl Iterator<Item = (&str, &Outcome)> {
        self.outcomes
            .iter()
            .map(|(name, outcome)| (name.as_str(), outcome))
    }

    /// The outcome of the first contender that has finished and is not shown to be wrong.
    pub(crate) fn trusted(&self) -> Option<&Outcome> {
        let standing = self
            .outcomes()
            .enumerate()
            .filter(|(place, _)| !self.wrong.contains(place));
        standing
            .map(|(_, (_, outcome))| outcome)
            .find(|outcome| outcome.status != Status::Unknown)
    }

    /// Who said what and, where a valid solution settles it, who is wrong. The wording may change.
    pub fn disagreements(&self) -> &[String] {
        &self.disagreements
    }

    /// Adds a fault that was found by other means.
    pub(crate) fn dispute(&mut self, fault: String) {
        self.verdict = Verdict::Disagree;
        self.disagreements.push(fault);
    }

    /// Notes that other means did not finish.
    pub(crate) fn doubt(&mut self) {
        if self.verdict == Verdict::Agree {
            self.verdict = Verdict::Undecided;
        }
    }

    /// What was not tested: a claim with one voice, or a count that a contender cannot give.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Says which shard of a sweep it belongs to.
    #[must_use]
    pub fn in_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// A line of a result file, which a [`Sweep`](crate::Sweep) reads. `source` names the input
    /// that holds `puzzle`, and `index` is its place there, from 1.
    pub fn to_json(&self, puzzle: &Puzzle, source: &str, index: u64) -> String {
        let source = Source {
            name: source.to_owned(),
            index,
            line: None,
        };
        to_line(&About::new(puzzle, source, self))
    }

    pub(super) fn reach_verdict(&mut self, puzzle: PuzzleKind, objective: Objective) {
        let testimonies: Vec<_> = self.results().iter().map(Testimony::of).collect();
        let is_counting = self.count_limit.is_some() && puzzle == PuzzleKind::LightUp;
        let agreement = verdict::rule(&testimonies, puzzle, objective, is_counting);
        self.verdict = agreement.verdict;
        self.disagreements = agreement.disagreements;
        self.notes = agreement.notes;
        self.wrong = agreement.wrong;
    }

    fn results(&self) -> Vec<Contended> {
        let result = |(name, outcome): (&str, &Outcome)| {
            let names = [outcome.solver.as_deref(), outcome.model(), Some(name)];
            let command = names.into_iter().find_map(|name| self.commands.get(name?));
            Contended {
                contender: name.to_owned(),
                command: command.cloned(),
                formulation: outcome.formulation.clone(),
                is_outside: outcome.has_outside_solver,
                solved: outcome.clone().into(),
                cost: outcome.cost(),
            }
        };
        self.outcomes().map(result).collect()
    }
}

impl From<Report> for Compared {
    fn from(report: Report) -> Self {
        Self {
            verdict: report.verdict.to_string(),
            rows: report.size.map(|size| size.rows),
            columns: report.size.map(|size| size.columns),
            time_limit: Some(report.time_limit.unwrap_or_default().as_secs_f64()),
            limit: report.count_limit,
            shard: Some(report.shard),
            results: report.results(),
            disagreements: report.disagreements,
            notes: report.notes,
        }
    }
}
