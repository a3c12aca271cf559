//! A case on which the contenders disagree.

use crate::draw::{Highlight, Picture};
use crate::formats::{answer, judge};
use crate::light_up::Marks;
use crate::light_up::rules::Referee;
use crate::puzzle::{Puzzle, Solution};
use crate::solve::Outcome;
use crate::tasks::compare::{Comparison, Report, Trial, Verdict};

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
    /// Right answers, as the judge's output.
    pub expected: Vec<u8>,
    /// The output of the contender most likely at fault.
    pub got: Vec<u8>,
}

impl Failure {
    pub(super) fn new(case: u64, puzzles: Vec<Puzzle>, mut trial: Trial, comparison: Comparison) -> Self {
        let place = trial.reports.iter().position(|report| report.verdict == Verdict::Disagree).unwrap_or(0);
        let program = trial.outputs.iter().position(Option::is_some);
        let culprit = trial.reports[place].wrong.first().copied().or(program).unwrap_or(trial.outputs.len() - 1);
        let output = |outcome_in: &dyn Fn(&Report) -> Option<&Outcome>| {
            let mut out = Vec::new();
            for (puzzle, report) in puzzles.iter().zip(&trial.reports) {
                answer::write_judge(&mut out, puzzle, outcome_in(report).and_then(|outcome| outcome.answer.as_ref()));
            }
            out
        };
        let expected = output(&Report::trusted);
        let answered = || output(&|report| report.outcomes().nth(culprit).map(|(_, outcome)| outcome));
        let got = trial.outputs[culprit].clone().map_or_else(answered, |run| run.output);
        let (input, report) = (judge::input_file(&puzzles), trial.reports.swap_remove(place));
        Self { case, puzzles, place, report, comparison, input, expected, got }
    }

    /// The bulbs that were given, if they can be read and break a rule.
    pub fn picture(&self) -> Option<Picture> {
        let answers = answer::read_judge(&String::from_utf8_lossy(&self.got), &self.puzzles, true).ok()?;
        let (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) =
            (self.puzzles.get(self.place)?, answers.get(self.place)?)
        else {
            return None;
        };
        let wrong: Vec<_> =
            Referee::default().violations(board, bulbs).iter().flat_map(|broken| broken.cells()).collect();
        let picture = Picture::of_marks(board, Marks::of_bulbs(bulbs));
        (!wrong.is_empty()).then(|| picture.highlight(board.size.cells(&wrong), Highlight::Wrong))
    }
}
