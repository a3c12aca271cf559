//! A case on which the contenders disagree.

use std::time::Duration;

use crate::base::error::Error;
use crate::draw::{Highlight, Picture};
use crate::formats::{answer, judge};
use crate::light_up::Marks;
use crate::light_up::rules::Referee;
use crate::puzzle::{Puzzle, Solution, Status};
use crate::solve::Outcome;
use crate::tasks::compare::{Comparison, Report, Trial, Verdict};
use crate::tasks::formulation::audit::AuditResult;

/// A shrunk case on which the contenders disagree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The number of the case that it was shrunk from, counted from 1.
    pub case: u64,
    /// One garden, or the boards of one input file.
    pub puzzles: Vec<Puzzle>,
    /// The place among them of the first with a disagreement, from 0.
    pub place: usize,
    /// What the contenders said about that one.
    pub report: Report,
    /// The comparison that shows it again.
    pub comparison: Comparison,
    /// The puzzles as the judge's input.
    pub input: Vec<u8>,
    /// Right answers, as the judge's output. It is empty if no contender finished without a fault.
    pub expected: Vec<u8>,
    /// The output of the contender most likely at fault.
    pub got: Vec<u8>,
    /// The name of that contender.
    pub contender: String,
    /// What it wrote on standard error, if it is a program. The middle of a long text is left out.
    pub errors: Vec<u8>,
    /// The CPU time that it used, if it is a program.
    pub cpu_time: Option<Duration>,
    /// Whether it is a program that gave no answer to any of the puzzles, so that `place` means
    /// nothing.
    pub is_of_whole_file: bool,
    /// Whether it is a program that missed the time limit only narrowly, so that another run may
    /// pass.
    pub is_borderline: bool,
    /// What an audit finds wrong with a model on this case.
    pub audit: Option<AuditResult>,
}

impl Failure {
    pub(super) fn new(
        case: u64,
        puzzles: Vec<Puzzle>,
        mut trial: Trial,
        comparison: Comparison,
    ) -> Self {
        let place = trial
            .reports
            .iter()
            .position(|report| report.verdict == Verdict::Disagree)
            .unwrap_or(0);
        let program = trial.outputs.iter().position(Option::is_some);
        let culprit = trial.reports[place]
            .wrong
            .first()
            .copied()
            .or(program)
            .unwrap_or(trial.outputs.len() - 1);
        let output = |outcome_in: &dyn Fn(&Report) -> Option<&Outcome>| {
            let mut out = Vec::new();
            for (puzzle, report) in puzzles.iter().zip(&trial.reports) {
                answer::write_judge(
                    &mut out,
                    puzzle,
                    outcome_in(report).and_then(|outcome| outcome.answer.as_ref()),
                );
            }
            out
        };
        let is_answered = trial
            .reports
            .iter()
            .all(|report| report.trusted().is_some());
        let expected = if is_answered {
            output(&Report::trusted)
        } else {
            Vec::new()
        };
        let answered =
            || output(&|report| report.outcomes().nth(culprit).map(|(_, outcome)| outcome));
        let run = trial.outputs[culprit].clone();
        let cpu_time = run.as_ref().map(|run| run.cpu_time);
        let (got, errors) =
            run.map_or_else(|| (answered(), Vec::new()), |run| (run.output, run.errors));
        let (input, report) = (
            judge::input_file(&puzzles),
            trial.reports.swap_remove(place),
        );
        let (name, outcome) = report.outcomes().nth(culprit).unzip();
        Self {
            is_of_whole_file: cpu_time.is_some()
                && outcome.is_some_and(|outcome| outcome.status == Status::Failed),
            contender: name.unwrap_or_default().to_owned(),
            is_borderline: false,
            audit: None,
            case,
            puzzles,
            place,
            report,
            comparison,
            input,
            expected,
            got,
            errors,
            cpu_time,
        }
    }

    /// Puts the audit's model and witness in the place of the likeliest culprit's.
    pub(super) fn explained_by(mut self, audit: AuditResult) -> Result<Self, Error> {
        let puzzle = &self.puzzles[self.place];
        let witness = audit
            .witness
            .as_ref()
            .map(|witness| witness.solution(puzzle))
            .transpose()?
            .flatten();
        if let Some(Solution::Bulbs(_)) = witness {
            self.got.clear();
            answer::write_judge(&mut self.got, puzzle, witness.as_ref());
        }
        Ok(Self {
            contender: audit.contender.clone(),
            audit: Some(audit),
            ..self
        })
    }

    /// An audit's witness, or else the bulbs that were given, if they can be read and break a rule.
    pub fn picture(&self) -> Option<Picture> {
        if let Some(audit) = &self.audit {
            return audit.picture(self.puzzles.get(self.place)?);
        }
        let answers =
            answer::read_judge(&String::from_utf8_lossy(&self.got), &self.puzzles, true).ok()?;
        let (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) =
            (self.puzzles.get(self.place)?, answers.get(self.place)?)
        else {
            return None;
        };
        let wrong: Vec<_> = Referee::default()
            .violations(board, bulbs)
            .iter()
            .flat_map(|broken| broken.cells())
            .collect();
        let picture = Picture::of_marks(board, Marks::of_bulbs(bulbs));
        (!wrong.is_empty()).then(|| {
            picture
                .highlight(board.size.cells(&wrong), Highlight::Wrong)
                .labelled()
        })
    }
}
