//! Judges the answers to the cases of one input, perhaps beside a jury's.
//!
//! The jury's answer is examined first, so that a fault in it is never put down to the contestant.

use super::assessment::{Assessment, Judgement};
use super::checker::Checker;
use crate::base::error::Error;
use crate::base::text::counted;
use crate::light_up::Position;
use crate::puzzle::{Answer, Puzzle};
use crate::solve::{Solver, Workspace};

/// Judges answers: by the rules where they suffice, and with a solver where they do not.
#[derive(Clone, Debug, Default)]
pub struct Check {
    solver: Solver,
    jury: Option<Vec<Answer>>,
    /// A player's dots, for each case.
    pub(crate) dots: Vec<Vec<usize>>,
    /// A contest system wants only the verdict.
    is_for_a_judge: bool,
}

/// What a contest system is told about a submission's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// Every answer is right.
    Accepted,
    /// An answer is wrong.
    WrongAnswer,
    /// The output is not in the judge's format.
    WrongFormat,
    /// The input or the jury's answer is at fault, or an answer could not be settled.
    JuryFailure,
}

impl Check {
    /// A check with the default solver and no jury.
    pub fn new() -> Self {
        Self::default()
    }

    /// Settles optima and "no solution" with this solver.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Examines the problem setter's own answers too, one for each case.
    #[must_use]
    pub fn jury(self, answers: Vec<Answer>) -> Self {
        Self {
            jury: Some(answers),
            ..self
        }
    }

    /// Judges one answer.
    ///
    /// # Errors
    ///
    /// If an answer cannot be meant for this puzzle, or the jury's is wrong.
    pub fn run(&self, puzzle: &Puzzle, answer: &Answer) -> Result<Assessment, Error> {
        self.run_case(0, puzzle, answer, &mut Workspace::default())
    }

    /// Judges a player's bulbs. A wrong dot keeps them from being [`Assessment::unfinished`].
    ///
    /// # Errors
    ///
    /// If the jury's answer is wrong.
    pub fn run_position(&self, position: &Position) -> Result<Assessment, Error> {
        let check = Self {
            dots: vec![position.marks.dots.clone()],
            ..self.clone()
        };
        check.run(
            &position.board.clone().into(),
            &Answer::Bulbs(position.bulbs()),
        )
    }

    /// Judges the answers to several cases, in order.
    pub fn run_all<'a>(
        &'a self,
        puzzles: &'a [Puzzle],
        answers: &'a [Answer],
    ) -> impl Iterator<Item = Result<Assessment, Error>> + 'a {
        let mut workspace = Workspace::default();
        puzzles.iter().enumerate().map(move |(case, puzzle)| {
            self.run_case(case, puzzle, nth(answers, case)?, &mut workspace)
        })
    }

    /// Sums [`Check::run_all`] up as a contest system wants it, with a message. Where the solver
    /// cannot settle an answer, the jury's word stands.
    pub fn rule(&self, puzzles: &[Puzzle], answers: Result<&[Answer], &Error>) -> (Ruling, String) {
        let mut first_fault = None;
        let unread = answers
            .err()
            .map(|malformed| vec![Answer::Invalid(malformed.clone()); puzzles.len()]);
        let offered = answers.ok().or(unread.as_deref()).unwrap_or_default();
        for (case, assessment) in (Self {
            is_for_a_judge: true,
            ..self.clone()
        })
        .run_all(puzzles, offered)
        .enumerate()
        {
            let (verdict, message) = match assessment {
                Ok(Assessment {
                    verdict,
                    mut messages,
                    ..
                }) if matches!(offered[case], Answer::Invalid(_)) => {
                    (verdict, messages.swap_remove(0))
                }
                Ok(assessment) => (
                    assessment.verdict,
                    format!("case {}: {}", case + 1, assessment.messages[0]),
                ),
                Err(error) => return (Ruling::JuryFailure, error.to_string()),
            };
            let is_the_jurys = || {
                self.jury
                    .as_ref()
                    .zip(answers.ok())
                    .is_some_and(|(jury, all)| jury[case] == all[case])
            };
            match verdict {
                Judgement::Wrong => _ = first_fault.get_or_insert(message),
                Judgement::Unknown if !is_the_jurys() => return (Ruling::JuryFailure, message),
                _ => {}
            }
        }
        match (answers, first_fault) {
            (Err(malformed), _) => (Ruling::WrongFormat, malformed.to_string()),
            (_, Some(message)) => (Ruling::WrongAnswer, message),
            (_, None) => (Ruling::Accepted, counted(puzzles.len(), "case")),
        }
    }

    fn run_case(
        &self,
        case: usize,
        puzzle: &Puzzle,
        answer: &Answer,
        workspace: &mut Workspace,
    ) -> Result<Assessment, Error> {
        let mut checker = Checker::new(puzzle, &self.solver, workspace);
        if let Some(jury) = &self.jury
            && let Assessment {
                verdict: Judgement::Wrong,
                messages,
                ..
            } = checker.assess(nth(jury, case)?)?
        {
            return Err(Error::input(format!(
                "the jury's answer to case {} is wrong: {}",
                case + 1,
                messages[0]
            )));
        }
        checker.dots =
            (!self.is_for_a_judge).then(|| self.dots.get(case).map_or(&[][..], Vec::as_slice));
        checker.assess(answer)
    }
}

fn nth(answers: &[Answer], case: usize) -> Result<&Answer, Error> {
    answers
        .get(case)
        .ok_or_else(|| Error::usage(format!("case {} has no answer", case + 1)))
}
