//! A question about a puzzle, as a file for another solver.

use super::question::{ModelFormat, Question};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::text::printable;
use crate::formula::{Backend, Cnf, Formula, Linear, Opb, Spool, write};
use crate::light_up::Objective;
use crate::models::{Engine, decision_names, variable_notes};
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::tasks::bounded::Halt;

pub(super) fn model_file(
    question: &Question,
    format: ModelFormat,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Vec<u8>, Halt> {
    let mut backend = Backend::new(budget.clone());
    backend.keeps_names = true;
    let mut formula = question
        .model
        .encode(puzzle, question.objective, &mut backend)?;
    let engine = match formula {
        Formula::Cnf(_) => Engine::Sat,
        Formula::Linear(_) => Engine::Ilp,
    };
    question.require_held_by(format, engine, puzzle)?;
    if let Some(flowers) = question.at_least {
        formula.require_objective(flowers.into())?;
    }
    let file = File {
        question,
        format,
        puzzle,
        budget,
    };
    match &formula {
        _ if format == ModelFormat::Opb => file.of_opb(&formula),
        Formula::Cnf(cnf) => Ok(file.of_clauses(cnf)?),
        Formula::Linear(linear) => Ok(file.of_rows(linear)?),
    }
}

struct File<'a> {
    question: &'a Question,
    format: ModelFormat,
    puzzle: &'a Puzzle,
    budget: &'a Budget,
}

impl File<'_> {
    /// The comments that open every file.
    fn notes(&self) -> Vec<String> {
        let puzzle = self.puzzle;
        let model = printable(self.question.model.name());
        let title = format!(
            "{} {}, id {}, model {model}",
            puzzle.kind(),
            puzzle.size(),
            puzzle.id()
        );
        let mut notes = vec![title];
        if let Some(flowers) = self.question.at_least {
            notes.push(format!("at least {flowers} flowers"));
        }
        notes
    }

    fn of_opb(&self, formula: &Formula) -> Result<Vec<u8>, Halt> {
        let Some(mut opb) = Opb::of(formula, self.question.model.is_ours()) else {
            let cause = "OPB holds only variables of 0 or 1 with whole coefficients, and this \
                         model has others";
            return Err(Error::usage(cause).into());
        };
        if self.question.has_objective(self.puzzle) {
            opb = opb.optimising();
        }
        let mut notes = self.notes();
        notes.extend(variable_notes(self.puzzle));
        Ok(Spool::fill(self.budget, |file| opb.write(file, &notes))?)
    }

    fn of_clauses(&self, cnf: &Cnf) -> Result<Vec<u8>, Stop> {
        let mut notes = self.notes();
        notes.extend(variable_notes(self.puzzle));
        Spool::fill(self.budget, |file| match self.format {
            ModelFormat::Cnf => write::projected_dimacs(file, cnf, &notes),
            _ => write::wcnf(file, cnf, &notes),
        })
    }

    fn of_rows(&self, linear: &Linear) -> Result<Vec<u8>, Stop> {
        let objective = self.question.objective;
        let is_maximum = objective == Objective::Most || self.puzzle.kind() == PuzzleKind::Garden;
        let mut notes = self.notes();
        if self.format == ModelFormat::Mps && is_maximum {
            notes.push("the objective is negated: its minimum is minus the most".to_owned());
        }
        let labels = write::Labels {
            notes: &notes,
            names: &decision_names(self.puzzle),
            minimise: objective == Objective::Fewest,
        };
        Spool::fill(self.budget, |file| match self.format {
            ModelFormat::Lp => write::lp(file, linear, &labels),
            _ => write::mps(file, linear, &labels),
        })
    }
}
