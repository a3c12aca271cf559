//! One test of a suite: its agreed answer, and how programs fare on it.

use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::formats::{answer, judge};
use crate::models::Engine;
use crate::process::program::Program;
use crate::puzzle::{Puzzle, Status};
use crate::solve::{Outcome, Solver, Workspace};
use crate::tasks::compare::{Comparison, Verdict, run_program};

/// An input file for the judge, and its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// What it is meant to show, in a few words. The wording may change.
    pub about: String,
    /// One garden, or the boards of the file.
    pub puzzles: Vec<Puzzle>,
    /// The puzzles as the judge's input.
    pub input: Vec<u8>,
    /// Right answers, as the judge's output. A board may have others.
    pub answer: Vec<u8>,
    /// The place of each program that fails it among the suite's programs, from 0, and why it does.
    pub fails: Vec<(usize, String)>,
    flowers: Option<usize>,
}

impl Test {
    /// `None` if fewer than two contenders finished within the limits.
    pub(super) fn agreed(
        about: &str,
        puzzles: Vec<Puzzle>,
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        let comparison = Comparison::new()
            .engines([Engine::Native, Engine::Sat])
            .limits(limits.clone());
        let (mut answer, mut flowers, workspace) = (Vec::new(), None, &mut Workspace::default());
        for puzzle in &puzzles {
            let report = comparison
                .run_file(std::slice::from_ref(puzzle), workspace)?
                .reports
                .remove(0);
            let with = |status| {
                report
                    .outcomes()
                    .map(|(_, outcome)| outcome)
                    .filter(move |outcome| outcome.status == status)
            };
            if report.verdict() == Verdict::Disagree || with(Status::Unsolvable).next().is_some() {
                let cause = report
                    .disagreements()
                    .first()
                    .map_or("a board has no solution", String::as_str);
                return Err(Error::fault(format!("in the test `{about}`, {cause}")));
            }
            let solved: Vec<_> = with(Status::Solved).collect();
            let [first, _, ..] = solved[..] else {
                return Ok(None);
            };
            answer::write_judge(&mut answer, puzzle, first.answer.as_ref());
            flowers = first.flowers();
        }
        let input = judge::input_file(&puzzles);
        Ok(Some(Self {
            about: about.to_owned(),
            puzzles,
            input,
            answer,
            fails: Vec::new(),
            flowers,
        }))
    }

    /// Runs each program, and notes those that fail. An interrupted run shows nothing.
    pub(super) fn grade(
        &mut self,
        programs: &[Program],
        limits: &Limits,
    ) -> Result<Option<Stop>, Error> {
        let (settings, workspace) = (
            Solver::new().limits(limits.clone()),
            &mut Workspace::default(),
        );
        for (place, program) in programs.iter().enumerate() {
            let (outcomes, _) = run_program(program, &self.puzzles, &settings, None, workspace)?;
            if outcomes[0].status == Status::Unknown {
                return Ok(Some(Stop::Interrupted));
            }
            let fault = (1..)
                .zip(&outcomes)
                .find_map(|(board, outcome)| self.fault(board, outcome));
            self.fails.extend(fault.map(|fault| (place, fault)));
        }
        Ok(None)
    }

    fn fault(&self, board: usize, outcome: &Outcome) -> Option<String> {
        let which = if self.puzzles.len() > 1 {
            format!("on board {board}, ")
        } else {
            String::new()
        };
        let reason = outcome.stop().map(ToString::to_string).unwrap_or_default();
        match (outcome.status, outcome.flowers().zip(self.flowers)) {
            (Status::Solved, Some((said, most))) if said != most => {
                Some(format!("it says {said}, and the most is {most}"))
            }
            (Status::Solved, _) => None,
            (Status::Unsolvable, _) => Some(format!("{which}it says that there is no solution")),
            (Status::Invalid, _) => Some(format!("{which}its answer breaks the rules: {reason}")),
            _ => Some(reason.to_owned()),
        }
    }

    /// Whether the program at this place among the suite's programs, from 0, fails this test.
    pub fn is_failed_by(&self, program: usize) -> bool {
        self.fails.iter().any(|&(place, _)| place == program)
    }
}
