//! One test of a suite: its agreed answer, and how programs fare on it.

use std::io::Read;

use serde::Serialize;

use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::formats::{Format, Reader, answer, judge};
use crate::models::{Engine, Model};
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::{Outcome, Solver, Workspace};
use crate::tasks::compare::{Comparison, Report, Transcript, Verdict, run_program};
use crate::tasks::judge::verdict::ContestVerdict;

/// An input file for the judge, and its answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Test {
    /// Its number in the suite, such as `01`.
    pub name: String,
    /// What it is meant to show, in a few words. The wording may change.
    pub about: String,
    /// One garden, or the boards of the file.
    #[serde(skip)]
    pub puzzles: Vec<Puzzle>,
    /// The puzzles as the judge's input.
    #[serde(skip)]
    pub input: Vec<u8>,
    /// Right answers, as the judge's output. A board may have others.
    #[serde(skip)]
    pub answer: Vec<u8>,
    /// The programs that fail it.
    pub fails: Vec<Fault>,
    /// The answer to a garden.
    #[serde(skip)]
    flowers: Option<usize>,
}

/// Why a program fails a test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The program's place among the suite's programs, from 0.
    #[serde(skip)]
    pub place: usize,
    /// Its short name, or else its command.
    pub program: String,
    /// What a contest would say.
    pub verdict: ContestVerdict,
    /// What it does wrong. The wording may change.
    pub reason: String,
}

impl Fault {
    pub(super) fn new(
        place: usize,
        program: &Program,
        verdict: ContestVerdict,
        reason: String,
    ) -> Self {
        Self {
            place,
            program: program.label.clone(),
            verdict,
            reason,
        }
    }
}

/// A program's run on a test.
pub(in crate::tasks::judge) struct Attempt {
    pub verdict: ContestVerdict,
    /// What went wrong, unless it is accepted.
    pub reason: Option<String>,
    pub transcript: Transcript,
}

impl Test {
    /// A test from an input file of your own, with the answer that two engines agree on.
    ///
    /// # Errors
    ///
    /// If the file is not one garden or some solvable boards in the judge's format, or its answer is
    /// not settled within the limits.
    pub fn read(
        name: &str,
        input: impl Read + Send,
        puzzle: PuzzleKind,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut puzzles = Vec::new();
        for entry in Reader::new(input).format(Format::Judge).puzzle(puzzle) {
            let entry = entry?;
            let refuse = |cause| Err(Error::at(entry.line(), cause));
            let solve = || Solver::new().limits(limits.clone()).solve(entry.puzzle());
            match puzzle {
                PuzzleKind::Garden if !puzzles.is_empty() => {
                    return refuse("a test holds one garden");
                }
                PuzzleKind::LightUp if solve()?.status == Status::Unsolvable => {
                    return refuse("this board has no solution, and the judge promises one");
                }
                _ => puzzles.push(entry.into_puzzle()),
            }
        }
        if puzzles.is_empty() {
            return Err(Error::input("the test holds no puzzle"));
        }
        let test = Self::agreed(name, puzzles, limits)?;
        let test =
            test.ok_or_else(|| Error::input("two engines did not settle its answer in time"))?;
        Ok(Self {
            name: name.to_owned(),
            ..test
        })
    }

    /// A test that is yet to be named. `None` if fewer than two contenders finished within the
    /// limits.
    pub(super) fn agreed(
        about: &str,
        puzzles: Vec<Puzzle>,
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        let mut comparison = Comparison::new()
            .engines([Engine::Native])
            .limits(limits.clone());
        comparison
            .models
            .extend(Model::quickest_for(Engine::Sat, puzzles[0].kind()));
        let workspace = &mut Workspace::default();
        let mut answer = Vec::new();
        let mut flowers = None;
        for puzzle in &puzzles {
            let trial = comparison.run_file(std::slice::from_ref(puzzle), workspace)?;
            let Some(agreed) = agreed_solution(&trial.reports[0], about)? else {
                return Ok(None);
            };
            answer::write_judge(&mut answer, puzzle, agreed.answer.as_ref());
            flowers = agreed.flowers();
        }
        Ok(Some(Self {
            name: String::new(),
            about: about.to_owned(),
            input: judge::input_file(&puzzles),
            puzzles,
            answer,
            fails: Vec::new(),
            flowers,
        }))
    }

    /// Runs each program, and notes those that fail. An interrupted run shows nothing.
    pub(super) fn graded(
        mut self,
        programs: &[Program],
        limits: &Limits,
    ) -> Result<Finding<Self>, Error> {
        let mut stop = None;
        for (place, program) in programs.iter().enumerate() {
            let Some(attempt) = self.try_on(program, limits)? else {
                stop = Some(Stop::Interrupted);
                break;
            };
            let fault = |reason| Fault::new(place, program, attempt.verdict, reason);
            self.fails.extend(attempt.reason.map(fault));
        }
        Ok(Finding { value: self, stop })
    }

    /// `None` if the run was interrupted.
    pub(in crate::tasks::judge) fn try_on(
        &self,
        program: &Program,
        limits: &Limits,
    ) -> Result<Option<Attempt>, Error> {
        let settings = Solver::new().limits(limits.clone());
        let workspace = &mut Workspace::default();
        let (outcomes, transcript) =
            run_program(program, &self.puzzles, &settings, None, workspace)?;
        if outcomes
            .iter()
            .any(|outcome| outcome.stop == Some(Stop::Interrupted))
        {
            return Ok(None);
        }
        let mut numbered = (1..).zip(&outcomes);
        let reason = numbered.find_map(|(board, said)| self.fault_in(said, board));
        let verdict = match reason {
            Some(_) => ContestVerdict::against(transcript.as_ref()),
            None => ContestVerdict::Accepted,
        };
        Ok(Some(Attempt {
            verdict,
            reason,
            transcript: transcript.unwrap_or_default(),
        }))
    }

    /// What is wrong with a program's answer to the puzzle of this number, if anything.
    fn fault_in(&self, outcome: &Outcome, board: usize) -> Option<String> {
        let which = if self.puzzles.len() > 1 {
            format!("on board {board}, ")
        } else {
            String::new()
        };
        let reason = outcome.reason().unwrap_or_default();
        match outcome.status {
            Status::Solved => {
                let said = outcome.flowers()?;
                let most = self.flowers?;
                (said != most).then(|| format!("it says {said}, and the most is {most}"))
            }
            Status::Unsolvable => Some(format!("{which}it says that there is no solution")),
            Status::Invalid => Some(format!("{which}its answer breaks the rules: {reason}")),
            _ => Some(reason.to_owned()),
        }
    }

    /// Whether the program at this place among the suite's programs, from 0, fails this test.
    pub fn is_failed_by(&self, program: usize) -> bool {
        self.fails.iter().any(|fault| fault.place == program)
    }
}

/// The first solution in a report, if two contenders have finished. Every puzzle of a suite is
/// meant to have one, so "unsolvable" is a fault of ours, as a disagreement is.
fn agreed_solution<'a>(report: &'a Report, about: &str) -> Result<Option<&'a Outcome>, Error> {
    let outcomes = || report.outcomes().map(|(_, outcome)| outcome);
    let is_unsolvable = outcomes().any(|outcome| outcome.status == Status::Unsolvable);
    if report.verdict() == Verdict::Disagree || is_unsolvable {
        let disagreement = report.disagreements().first();
        let cause = disagreement.map_or("a board has no solution", String::as_str);
        return Err(Error::fault(format!("in the test `{about}`, {cause}")));
    }
    let solved: Vec<_> = outcomes()
        .filter(|outcome| outcome.status == Status::Solved)
        .collect();
    Ok((solved.len() >= 2).then(|| solved[0]))
}
