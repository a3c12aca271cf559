//! The request for a model's file, and for the reading of its answer.

use std::io::{Read, Write};

use super::decode::{Decoded, decode};
use super::file::model_file;
use super::question::{ModelFormat, Question};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::light_up::Objective;
use crate::models::Model;
use crate::puzzle::Puzzle;
use crate::tasks::bounded::{Halt, within};

/// A question for another solver. It writes the model's file, and decodes the solver's answer.
#[derive(Clone, Debug)]
pub struct Export {
    question: Question,
    limits: Limits,
}

impl Export {
    /// Asks for any solution of a board, or the most flowers of a garden.
    pub fn new(model: Model) -> Self {
        Self {
            question: Question {
                model,
                objective: Objective::Any,
                at_least: None,
            },
            limits: Limits::new(),
        }
    }

    /// Asks for the fewest or the most bulbs.
    #[must_use]
    pub fn objective(mut self, objective: Objective) -> Self {
        self.question.objective = objective;
        self
    }

    /// Asks for a placement with at least this many flowers.
    #[must_use]
    pub fn at_least(mut self, flowers: u32) -> Self {
        self.question.at_least = Some(flowers);
        self
    }

    /// Sets the time limit and the handle.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Checks that this can be asked of the puzzle, as [`Export::write`] and [`Export::decode`] do
    /// first. It lets a caller refuse before it opens a file.
    ///
    /// # Errors
    ///
    /// If the model or the question is for the other puzzle, or the model is not one formula.
    pub fn require_fits(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.question.require_fits(puzzle)
    }

    /// Writes the file. If the limits stop the work, nothing is written.
    ///
    /// # Errors
    ///
    /// If the model, the question and the format do not fit the puzzle and each other, or `out`
    /// fails.
    pub fn write(
        &self,
        mut out: impl Write,
        format: ModelFormat,
        puzzle: &Puzzle,
    ) -> Result<Finding<()>, Error> {
        let model = &self.question.model;
        self.require_fits(puzzle)?;
        // Which engine an encoder is for shows only in what it prints.
        if !model.is_encoder() {
            self.question
                .require_held_by(format, model.engine(), puzzle)?;
        }
        let question = self.question.clone();
        let puzzle = puzzle.clone();
        // The file is made whole first, since a part of one could pass for a smaller formula.
        let made = within(&self.limits.start(), move |budget| {
            model_file(&question, format, &puzzle, budget)
        });
        let file = match made {
            Ok(file) => file,
            Err(Halt::Stopped(stop)) => return Finding::stopped(stop).or_fault(model.engine()),
            Err(Halt::Error(error)) => return Err(error),
        };
        out.write_all(&file).map_err(Error::io)?;
        out.flush().map_err(Error::io)?;
        Ok(Finding::finished(()))
    }

    /// Reads another solver's solution file. If that claims an optimum or that there is no
    /// solution, the native engine tries to refute it, within the limits and for at most a second.
    ///
    /// # Errors
    ///
    /// If the question does not fit the puzzle, the file is malformed, its solution breaks the
    /// rules, or its claim is refuted.
    pub fn decode(
        &self,
        solution_file: impl Read + Send,
        puzzle: &Puzzle,
    ) -> Result<Decoded, Error> {
        self.require_fits(puzzle)?;
        decode(solution_file, &self.question, puzzle, &self.limits)
    }
}
