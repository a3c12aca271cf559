//! A puzzle as a file for another solver.

use std::io::Write;

use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::text::{printable, quoted};
use crate::formula::{Backend, Formula, Opb, Spool, write};
use crate::light_up::Objective;
use crate::models::{Engine, Model, decision_names, variable_notes};
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::tasks::bounded::{settle, within};

/// A file format for formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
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

/// A question for another solver. It writes the model's file, and decodes the solver's answer.
#[derive(Clone, Debug)]
pub struct Export {
    pub(super) model: Model,
    pub(super) objective: Objective,
    pub(super) at_least: Option<u32>,
}

impl Export {
    /// Asks for any solution of a board, or the most flowers of a garden.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            objective: Objective::Any,
            at_least: None,
        }
    }

    /// Asks for the fewest or the most bulbs.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Asks for a placement with at least this many flowers.
    #[must_use]
    pub fn at_least(self, flowers: u32) -> Self {
        Self {
            at_least: Some(flowers),
            ..self
        }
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
        limits: &Limits,
    ) -> Result<Finding<()>, Error> {
        self.require_fits(puzzle)?;
        if !self.model.is_encoder() {
            self.require_held_by(format, self.model.engine(), puzzle)?;
        }
        let (export, puzzle) = (self.clone(), puzzle.clone());
        // The file is made whole first, since a part of one could pass for a smaller formula.
        let file = within(&limits.start(), move |budget| {
            let mut formula = export.model.encode(
                &puzzle,
                export.objective,
                &mut Backend {
                    keeps_names: true,
                    ..Backend::new(budget.clone(), None)
                },
            )?;
            export.require_held_by(
                format,
                if matches!(formula, Formula::Cnf(_)) {
                    Engine::Sat
                } else {
                    Engine::Ilp
                },
                &puzzle,
            )?;
            export
                .at_least
                .map_or(Ok(()), |flowers| formula.require_objective(flowers.into()))?;
            if format == ModelFormat::Opb {
                let unfit = || {
                    Error::usage(
                        "OPB holds only variables of 0 or 1 with whole coefficients, and this model has others",
                    )
                };
                let notes: Vec<_> = export
                    .notes(&puzzle)
                    .into_iter()
                    .chain(variable_notes(&puzzle))
                    .collect();
                let opb = Opb::of(&formula, export.model.is_ours()).ok_or_else(unfit)?;
                let has_objective =
                    export.objective != Objective::Any || puzzle.kind() == PuzzleKind::Garden;
                let opb = if has_objective { opb.optimising() } else { opb };
                return Ok(Spool::fill(budget, |file| opb.write(file, &notes))?);
            }
            Ok(Spool::fill(budget, |file| {
                export.write_formula(file, format, &puzzle, &formula)
            })?)
        });
        match settle(file)? {
            Ok(file) => out
                .write_all(&file)
                .and_then(|()| out.flush())
                .map(Finding::finished)
                .map_err(Error::io),
            Err(stop) => Finding::stopped(stop).or_fault(self.model.engine()),
        }
    }

    fn notes(&self, puzzle: &Puzzle) -> Vec<String> {
        let title = format!(
            "{} {}, id {}, model {}",
            puzzle.kind(),
            puzzle.size(),
            puzzle.id(),
            printable(self.model.name())
        );
        [title]
            .into_iter()
            .chain(
                self.at_least
                    .map(|flowers| format!("at least {flowers} flowers")),
            )
            .collect()
    }

    fn write_formula(
        &self,
        mut out: impl Write,
        format: ModelFormat,
        puzzle: &Puzzle,
        formula: &Formula,
    ) -> std::io::Result<()> {
        let mut notes = self.notes(puzzle);
        match formula {
            Formula::Cnf(cnf) => {
                notes.extend(variable_notes(puzzle));
                (if format == ModelFormat::Cnf {
                    write::projected_dimacs
                } else {
                    write::wcnf
                })(&mut out, cnf, &notes)?;
            }
            Formula::Linear(linear) => {
                let is_maximum =
                    self.objective == Objective::Most || puzzle.kind() == PuzzleKind::Garden;
                let is_negated = format == ModelFormat::Mps && is_maximum;
                notes.extend(
                    is_negated.then(|| {
                        "the objective is negated: its minimum is minus the most".to_owned()
                    }),
                );
                let minimise = self.objective == Objective::Fewest;
                let labels = write::Labels {
                    notes: &notes,
                    names: &decision_names(puzzle),
                    minimise,
                };
                (if format == ModelFormat::Lp {
                    write::lp
                } else {
                    write::mps
                })(&mut out, linear, &labels)?;
            }
        }
        out.flush()
    }

    pub(crate) fn require_fits(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.model.require_applies_to(puzzle)?;
        puzzle.require_takes(self.objective)?;
        if !self.model.is_one_formula() {
            let (name, engine) = (quoted(self.model.name()), self.model.engine());
            return Err(Error::usage(format!(
                "{name} is a series of sub-models, not one model; a garden exports {engine}-timeline"
            )));
        } else if self.at_least.is_some() && puzzle.kind() == PuzzleKind::LightUp {
            return Err(Error::usage(
                "--at-least counts flowers, and is for gardens",
            ));
        }
        Ok(())
    }

    fn require_held_by(
        &self,
        format: ModelFormat,
        its: Engine,
        puzzle: &Puzzle,
    ) -> Result<(), Error> {
        let (engine, formats) = match format {
            ModelFormat::Opb => return Ok(()),
            ModelFormat::Cnf | ModelFormat::Wcnf => (Engine::Sat, "lp or mps"),
            ModelFormat::Lp | ModelFormat::Mps => (Engine::Ilp, "cnf or wcnf"),
        };
        let name = quoted(self.model.name());
        Err(Error::usage(if its != engine {
            format!("{name} is for the {its} engine, so it exports as {formats}, not {format}")
        } else if format == ModelFormat::Cnf && self.objective != Objective::Any {
            "a CNF has no objective; use --to wcnf".to_owned()
        } else if format == ModelFormat::Cnf
            && puzzle.kind() == PuzzleKind::Garden
            && self.at_least.is_none()
        {
            "a CNF has no objective; ask for --at-least K flowers, or use --to wcnf".to_owned()
        } else {
            return Ok(());
        }))
    }
}
