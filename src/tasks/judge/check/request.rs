//! Judges the answers to the cases of one input, perhaps beside a jury's.
//!
//! The *jury* sets the problem, and keeps an answer of its own. That is examined first, so that a
//! fault in it is never put down to the contestant.

use super::assessment::{Assessment, Judgement};
use super::checker::{Checker, Detail};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::text::counted;
use crate::formats::{Entry, Origin, Reply, require_understood};
use crate::light_up::Position;
use crate::puzzle::{Answer, Puzzle};
use crate::solve::{Solver, Workspace};

/// Judges answers: by the rules where they suffice, and with a solver where they do not.
#[derive(Clone, Debug, Default)]
pub struct Check {
    solver: Solver,
    /// If given, they replace the solver's own.
    limits: Option<Limits>,
    jury: Option<Vec<Answer>>,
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

    /// Limits the work on each case, in place of the solver's own limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self {
            limits: Some(limits),
            ..self
        }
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
        let workspace = &mut Workspace::default();
        self.run_case(0, puzzle, answer, Detail::WITHOUT_DOTS, workspace)
    }

    /// Judges the last answer in a reply that is written in prose; see [`Answer::read_reply`]. A reply
    /// without one is [`Judgement::Unreadable`]. Wrong bulbs are not searched from, so none is called
    /// unfinished.
    ///
    /// # Errors
    ///
    /// If the jury's answer is wrong.
    pub fn run_reply(
        &self,
        puzzle: &Puzzle,
        reply: &str,
        origin: Option<Origin>,
        workspace: &mut Workspace,
    ) -> Result<Assessment, Error> {
        match Answer::read_reply(reply, puzzle, origin) {
            Ok(answer) => self.run_case(0, puzzle, &answer, Detail::Verdict, workspace),
            Err(unreadable) => Ok(Assessment::unreadable(unreadable.cause())),
        }
    }

    /// The same for one record of [`Replies`](crate::formats::Replies).
    ///
    /// # Errors
    ///
    /// The same.
    pub fn run_record(
        &self,
        record: &Reply,
        workspace: &mut Workspace,
    ) -> Result<Assessment, Error> {
        match (&record.puzzle, &record.answer) {
            (Some(puzzle), Ok(answer)) => {
                self.run_case(0, puzzle, answer, Detail::Verdict, workspace)
            }
            (None, Ok(_)) => Ok(Assessment::unreadable("the record holds no puzzle")),
            (_, Err(unreadable)) => Ok(Assessment::unreadable(unreadable.cause())),
        }
    }

    /// Judges the answers to several cases, in order.
    pub fn run_all<'a>(
        &'a self,
        puzzles: &'a [Puzzle],
        answers: &'a [Answer],
    ) -> impl Iterator<Item = Result<Assessment, Error>> + 'a {
        self.run_cases(puzzles, answers, Detail::WITHOUT_DOTS)
    }

    /// Judges a player's bulbs. A wrong dot keeps them from being [`Assessment::unfinished`].
    ///
    /// # Errors
    ///
    /// If the jury's answer is wrong.
    pub fn run_position(&self, position: &Position) -> Result<Assessment, Error> {
        self.run_marks(0, position, &mut Workspace::default())
    }

    /// Judges several positions, in order.
    pub fn run_positions<'a>(
        &'a self,
        positions: &'a [Position],
    ) -> impl Iterator<Item = Result<Assessment, Error>> + 'a {
        let mut workspace = Workspace::default();
        let cases = positions.iter().enumerate();
        cases.map(move |(case, position)| self.run_marks(case, position, &mut workspace))
    }

    /// Sums [`Check::run_all`] up as a contest system wants it, with a message. Where the solver
    /// cannot settle an answer, the jury's word stands.
    pub fn rule(&self, puzzles: &[Puzzle], answers: Result<&[Answer], &Error>) -> (Ruling, String) {
        match answers {
            Ok(answers) => self.rule_on(puzzles, answers),
            Err(malformed) => {
                // The jury's answers are examined all the same.
                let unread = vec![Answer::Invalid(malformed.clone()); puzzles.len()];
                match self.rule_on(puzzles, &unread) {
                    failure @ (Ruling::JuryFailure, _) => failure,
                    _ => (Ruling::WrongFormat, malformed.to_string()),
                }
            }
        }
    }

    /// Goes on after a wrong answer, since a later fault of the jury's outranks it.
    fn rule_on(&self, puzzles: &[Puzzle], answers: &[Answer]) -> (Ruling, String) {
        let mut first_fault = None;
        let assessments = self.run_cases(puzzles, answers, Detail::Verdict);
        for (case, assessment) in assessments.enumerate() {
            let assessment = match assessment {
                Ok(assessment) => assessment,
                Err(error) => return (Ruling::JuryFailure, error.to_string()),
            };
            let message = match &answers[case] {
                Answer::Invalid(reason) => reason.to_string(),
                _ => format!("case {}: {}", case + 1, assessment.messages[0]),
            };
            match assessment.verdict {
                Judgement::Wrong if first_fault.is_none() => first_fault = Some(message),
                Judgement::Unknown if !self.is_the_jurys(case, &answers[case]) => {
                    return (Ruling::JuryFailure, message);
                }
                _ => {}
            }
        }
        match first_fault {
            Some(message) => (Ruling::WrongAnswer, message),
            None => (Ruling::Accepted, counted(puzzles.len(), "case")),
        }
    }

    fn is_the_jurys(&self, case: usize, answer: &Answer) -> bool {
        self.jury.as_ref().is_some_and(|jury| jury[case] == *answer)
    }

    fn run_cases<'a>(
        &'a self,
        puzzles: &'a [Puzzle],
        answers: &'a [Answer],
        detail: Detail<'a>,
    ) -> impl Iterator<Item = Result<Assessment, Error>> + 'a {
        let mut workspace = Workspace::default();
        puzzles.iter().enumerate().map(move |(case, puzzle)| {
            let answer = answer_to(case, answers)?;
            self.run_case(case, puzzle, answer, detail, &mut workspace)
        })
    }

    fn run_marks(
        &self,
        case: usize,
        position: &Position,
        workspace: &mut Workspace,
    ) -> Result<Assessment, Error> {
        let puzzle = Puzzle::from(position.board.clone());
        let answer = Answer::Bulbs(position.bulbs());
        let dots = &position.marks.dots;
        self.run_case(case, &puzzle, &answer, Detail::Progress { dots }, workspace)
    }

    fn run_case(
        &self,
        case: usize,
        puzzle: &Puzzle,
        answer: &Answer,
        detail: Detail,
        workspace: &mut Workspace,
    ) -> Result<Assessment, Error> {
        let solver = match &self.limits {
            Some(limits) => &self.solver.clone().limits(limits.clone()),
            None => &self.solver,
        };
        let mut checker = Checker::new(puzzle, solver, workspace);
        if let Some(jury) = &self.jury {
            let of_the_jury = checker.assess(answer_to(case, jury)?, Detail::Verdict)?;
            if of_the_jury.verdict == Judgement::Wrong {
                return Err(Error::input(format!(
                    "the jury's answer to case {} is wrong: {}",
                    case + 1,
                    of_the_jury.messages[0]
                )));
            }
        }
        checker.assess(answer, detail)
    }
}

fn answer_to(case: usize, answers: &[Answer]) -> Result<&Answer, Error> {
    answers
        .get(case)
        .ok_or_else(|| Error::usage(format!("case {} has no answer", case + 1)))
}

/// The position that an entry's text shows, for [`Check::run_position`].
///
/// # Errors
///
/// If it is a garden. Also if its bulbs break the rules and its text has two characters for a bulb
/// or for a wall, since it may then be a right answer in other symbols.
pub fn position_to_judge(entry: &Entry) -> Result<Position, Error> {
    let Some(position) = entry.position() else {
        return Err(Error::usage("a garden has no bulbs to judge"));
    };
    if entry.mixes_symbols {
        require_understood(&position.board, entry)?;
    }
    Ok(position)
}
