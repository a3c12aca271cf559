//! A formulation in any language: a program that reads a puzzle as JSON, and prints a formula.

use super::Variables;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::text::quoted;
use crate::formats::read_text;
use crate::formats::results::{PuzzleRecord, to_line};
use crate::formula::read::{Expected, read_formula};
use crate::formula::{Backend, Formula};
use crate::garden::native;
use crate::light_up::Marks;
use crate::process::program::{Abort, Program};
use crate::puzzle::{Puzzle, PuzzleKind};

const MAX_FORMULA_BYTES: usize = 1 << 30;

pub(super) fn encode(
    program: &Program,
    variables: &Variables,
    puzzle: &Puzzle,
    backend: &mut Backend,
) -> Result<Formula, Stop> {
    let broken = |cause: String| {
        let cause = format!("the encoder {}: {cause}", quoted(&program.label));
        program.tell_refusal(&cause);
        Stop::Malformed(cause)
    };
    let names = variables.names(puzzle).map_err(broken)?;
    let input = to_line(&PuzzleRecord::of(puzzle, Marks::NONE)) + "\n";
    let finished = program
        .run(input.into_bytes(), MAX_FORMULA_BYTES, &backend.budget)
        .map_err(|abort| match abort {
            Abort::Stopped(stop) => stop,
            other => broken(other.to_string()),
        })?;
    if !finished.status.success() {
        return Err(broken(format!("it ended with {}", finished.describe())));
    }
    let expected = Expected {
        decisions: &names,
        numbering: variables.numbering(puzzle),
        has_objective: puzzle.kind() == PuzzleKind::Garden,
        has_positive_optimum: &|| grows_a_flower(puzzle, &backend.budget),
        backend,
    };
    let formula = read_text(finished.output.as_slice(), MAX_FORMULA_BYTES)
        .and_then(|text| read_formula(&text, &expected))
        .map_err(|error| broken(format!("in its output, {error}")))?;
    backend.effort.is_linear = matches!(formula, Formula::Linear(_));
    formula.check().map(|()| formula)
}

/// Whether the native engine finds, in time, a placement that grows anything.
fn grows_a_flower(puzzle: &Puzzle, budget: &Budget) -> bool {
    let Puzzle::Garden(garden) = puzzle else {
        return false;
    };
    native::solve(garden, 1, budget)
        .into_value()
        .best
        .is_some_and(|(flowers, _)| flowers > 0)
}
