//! A case on which the contenders disagree.

use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::base::error::Error;
use crate::draw::{Highlight, Picture};
use crate::formats::{answer, judge};
use crate::light_up::Marks;
use crate::light_up::rules::Referee;
use crate::puzzle::{Puzzle, Solution, Status};
use crate::solve::Outcome;
use crate::tasks::compare::{Comparison, Report, Trial, Verdict};
use crate::tasks::formulation::audit::AuditResult;
use crate::tasks::judge::verdict::ContestVerdict;

/// A shrunk case on which the contenders disagree.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The number of the case that it was shrunk from, counted from 1.
    pub case: u64,
    /// The name of the *culprit*: the contender most likely at fault.
    pub contender: String,
    /// One garden, or the boards of one input file.
    #[serde(skip)]
    pub puzzles: Vec<Puzzle>,
    /// The puzzles as the judge's input.
    #[serde(serialize_with = "as_text")]
    pub input: Vec<u8>,
    /// The place among them of the first with a disagreement, from 0.
    #[serde(skip)]
    pub place: usize,
    /// What the contenders said about that one.
    #[serde(rename = "disagreements", serialize_with = "as_disagreements")]
    pub report: Report,
    /// The comparison that shows it again.
    #[serde(skip)]
    pub comparison: Comparison,
    /// Right answers, as the judge's output. It is empty if no contender finished without a fault.
    #[serde(skip)]
    pub expected: Vec<u8>,
    /// The culprit's output.
    #[serde(skip)]
    pub got: Vec<u8>,
    /// What it wrote on standard error, if it is a program. The middle of a long text is left out.
    #[serde(skip)]
    pub errors: Vec<u8>,
    /// Whether it is a program that gave no answer to any of the puzzles, so that `place` means
    /// nothing.
    #[serde(skip)]
    pub is_of_whole_file: bool,
    /// Whether it is a program that missed the time limit only narrowly, so that another run may
    /// pass.
    #[serde(rename = "borderline")]
    pub is_borderline: bool,
    /// The CPU time that it used, if it is a program.
    #[serde(rename = "cpu_seconds", serialize_with = "as_seconds")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_time: Option<Duration>,
    /// What a contest would say of a program that fails so.
    #[serde(skip)]
    pub verdict: ContestVerdict,
    /// What an audit finds wrong with a model on this case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit: Option<AuditResult>,
}

impl Failure {
    pub(super) fn new(
        case: u64,
        puzzles: Vec<Puzzle>,
        mut trial: Trial,
        comparison: Comparison,
    ) -> Self {
        let disagrees = |report: &Report| report.verdict == Verdict::Disagree;
        let place = trial.reports.iter().position(disagrees).unwrap_or(0);
        let culprit = culprit(&trial, place);
        let expected = right_answers(&puzzles, &trial.reports);
        let run = trial.outputs[culprit].take();
        let got = match &run {
            Some(run) => run.output.clone(),
            None => answers_of(culprit, &puzzles, &trial.reports),
        };
        let report = trial.reports.swap_remove(place);
        let (name, outcome) = report.outcomes().nth(culprit).unzip();
        let has_no_answer = outcome.is_some_and(|outcome| outcome.status == Status::Failed);
        Self {
            case,
            contender: name.unwrap_or_default().to_owned(),
            input: judge::input_file(&puzzles),
            puzzles,
            place,
            report,
            comparison,
            expected,
            got,
            is_of_whole_file: run.is_some() && has_no_answer,
            verdict: ContestVerdict::against(run.as_ref()),
            is_borderline: false,
            cpu_time: run.as_ref().map(|run| run.cpu_time),
            errors: run.map(|run| run.errors).unwrap_or_default(),
            audit: None,
        }
    }

    /// Makes the audit's model the culprit, and its witness the output.
    pub(super) fn explain_by(&mut self, audit: AuditResult) -> Result<(), Error> {
        let puzzle = &self.puzzles[self.place];
        if let Some(witness) = &audit.witness
            && let Some(bulbs @ Solution::Bulbs(_)) = witness.solution(puzzle)?
        {
            self.got.clear();
            answer::write_judge(&mut self.got, puzzle, Some(&bulbs));
        }
        self.contender.clone_from(&audit.contender);
        self.audit = Some(audit);
        Ok(())
    }

    /// A solution of the puzzle at `place`, from a contender that is not shown to be wrong. There
    /// is none if the failure is that of several boards as a whole.
    pub fn right_answer(&self) -> Option<&Outcome> {
        if self.is_of_whole_file && self.puzzles.len() > 1 {
            return None;
        }
        let trusted = self.report.trusted();
        trusted.filter(|outcome| outcome.answer.is_some())
    }

    /// An audit's witness, or else the bulbs that were given, if they can be read and break a rule.
    pub fn picture(&self) -> Option<Picture> {
        let puzzle = self.puzzles.get(self.place)?;
        if let Some(audit) = &self.audit {
            return audit.picture(puzzle);
        }
        let Puzzle::LightUp(board) = puzzle else {
            return None;
        };
        let output = String::from_utf8_lossy(&self.got);
        let answers = answer::read_judge(&output, &self.puzzles, true).ok()?;
        let Some(Solution::Bulbs(bulbs)) = answers.get(self.place)? else {
            return None;
        };
        let broken = Referee::default().violations(board, bulbs);
        let wrong: Vec<_> = broken.iter().flat_map(|broken| broken.cells()).collect();
        if wrong.is_empty() {
            return None;
        }
        let picture = Picture::of_marks(board, Marks::of_bulbs(bulbs))
            .highlight(board.size.cells(&wrong), Highlight::Wrong);
        Some(picture.labelled())
    }
}

/// The first contender that is shown to be wrong on the puzzle at `place`, or else the first
/// program, or else the last contender.
fn culprit(trial: &Trial, place: usize) -> usize {
    let shown_wrong = trial.reports[place].wrong.first().copied();
    let first_program = trial.outputs.iter().position(Option::is_some);
    let last = trial.outputs.len() - 1;
    shown_wrong.or(first_program).unwrap_or(last)
}

/// As the judge's output. It is empty unless each puzzle has a trusted answer.
fn right_answers(puzzles: &[Puzzle], reports: &[Report]) -> Vec<u8> {
    let mut output = Vec::new();
    for (puzzle, report) in puzzles.iter().zip(reports) {
        let Some(trusted) = report.trusted() else {
            return Vec::new();
        };
        answer::write_judge(&mut output, puzzle, trusted.answer.as_ref());
    }
    output
}

/// What a contender that is no program answered, as the judge's output.
fn answers_of(contender: usize, puzzles: &[Puzzle], reports: &[Report]) -> Vec<u8> {
    let mut output = Vec::new();
    for (puzzle, report) in puzzles.iter().zip(reports) {
        let said = report.outcomes().nth(contender);
        let solution = said.and_then(|(_, outcome)| outcome.answer.as_ref());
        answer::write_judge(&mut output, puzzle, solution);
    }
    output
}

fn as_text<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&String::from_utf8_lossy(bytes))
}

fn as_disagreements<S: Serializer>(report: &Report, serializer: S) -> Result<S::Ok, S::Error> {
    report.disagreements().serialize(serializer)
}

fn as_seconds<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| time.as_secs_f64()).serialize(serializer)
}
