//! What another solver is asked, and which files can hold that.

use crate::base::choice::parsed_by_name;
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::light_up::Objective;
use crate::models::{Engine, Model};
use crate::puzzle::{Puzzle, PuzzleKind};

/// A file format for formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ModelFormat {
    /// DIMACS, for SAT solvers.
    Cnf,
    /// Weighted clauses, for MaxSAT solvers.
    Wcnf,
    /// CPLEX LP.
    Lp,
    /// Free MPS. A maximum is written as the minimum of its negative.
    Mps,
    /// OPB, for pseudo-Boolean solvers. It holds a model of either engine, if every variable is 0
    /// or 1.
    Opb,
}

parsed_by_name!(ModelFormat);

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub model: Model,
    pub objective: Objective,
    /// The flowers that a placement must grow.
    pub at_least: Option<u32>,
}

impl Question {
    /// A garden always has one: the most flowers.
    pub fn has_objective(&self, puzzle: &Puzzle) -> bool {
        self.objective != Objective::Any || puzzle.kind() == PuzzleKind::Garden
    }

    pub fn require_fits(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.model.require_applies_to(puzzle)?;
        puzzle.require_takes(self.objective)?;
        if !self.model.is_one_formula() {
            let name = quoted(self.model.name());
            let engine = self.model.engine();
            return Err(Error::usage(format!(
                "{name} is a series of sub-models, not one model; a garden exports \
                 {engine}-timeline"
            )));
        }
        if self.at_least.is_some() && puzzle.kind() == PuzzleKind::LightUp {
            return Err(Error::usage(
                "--at-least counts flowers, and is for gardens",
            ));
        }
        Ok(())
    }

    /// Refuses a format that cannot hold the question, as a formula for `engine`.
    pub fn require_held_by(
        &self,
        format: ModelFormat,
        engine: Engine,
        puzzle: &Puzzle,
    ) -> Result<(), Error> {
        let (format_is_for, other_formats) = match format {
            ModelFormat::Opb => return Ok(()),
            ModelFormat::Cnf | ModelFormat::Wcnf => (Engine::Sat, "lp or mps"),
            ModelFormat::Lp | ModelFormat::Mps => (Engine::Ilp, "cnf or wcnf"),
        };
        if engine != format_is_for {
            let name = quoted(self.model.name());
            return Err(Error::usage(format!(
                "{name} is for the {engine} engine, so it exports as {other_formats}, not {format}"
            )));
        }
        if format != ModelFormat::Cnf {
            return Ok(());
        }
        if self.objective != Objective::Any {
            return Err(Error::usage("a CNF has no objective; use --to wcnf"));
        }
        if puzzle.kind() == PuzzleKind::Garden && self.at_least.is_none() {
            return Err(Error::usage(
                "a CNF has no objective; ask for --at-least K flowers, or use --to wcnf",
            ));
        }
        Ok(())
    }
}
