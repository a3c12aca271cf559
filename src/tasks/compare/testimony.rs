//! What one contender said, as far as a verdict rests on it.
//!
//! It is taken from the record of a result, so that a comparison and a later report on its result
//! file reach the same verdict.

use crate::formats::results::Contended;
use crate::models::Model;
use crate::puzzle::Status;

pub(super) const BRUTE_FORCE: &str = "brute-force";
const BUILT_IN_SOLVERS: [&str; 3] = ["varisat", "microlp", "highs"];

#[derive(Clone, Debug)]
pub(crate) struct Testimony {
    pub name: String,
    /// The outside solver that it ran on.
    pub solver: Option<String>,
    pub status: Status,
    pub(super) voice: Voice,
    pub(super) is_brute_force: bool,
    pub(super) reason: Option<String>,
    /// The number of bulbs or flowers.
    pub(super) value: Option<usize>,
    pub(super) has_witness: bool,
    pub(super) bound: Option<usize>,
    pub(super) count: Option<u64>,
}

impl Testimony {
    pub fn of(result: &Contended) -> Self {
        let solved = &result.solved;
        let placed = &solved.placed;
        let has_witness = placed.bulbs.is_some() || placed.green.is_some();
        let has_name_of_brute_force = without_number(&result.contender) == BRUTE_FORCE;
        Self {
            name: result.contender.clone(),
            solver: outside_solver(result).map(String::from),
            status: solved.status,
            voice: Voice::of(result),
            is_brute_force: has_name_of_brute_force && has_witness && solved.engine.is_none(),
            reason: solved.reason.clone(),
            value: placed.flowers.or(placed.bulbs.as_ref().map(Vec::len)),
            has_witness,
            bound: solved.bound,
            count: solved.counted.as_ref().and_then(|counted| counted.count),
        }
    }

    pub(super) fn has_finished(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
    }
}

/// The code that a contender's word rests on.
#[derive(Clone, Debug)]
pub(super) struct Voice {
    /// The formulation, the engine without one, or the program.
    pub method: String,
    /// The outside solver's command, whatever its short name.
    pub solver: Option<String>,
}

impl Voice {
    fn of(result: &Contended) -> Self {
        let outside = outside_solver(result);
        let command = result.command.as_deref();
        let model = result.solved.model.as_deref();
        // A result file need not name the formulation of a built-in model.
        let built_in = model.and_then(|name| Model::named(name).ok());
        let method = (result.formulation.as_deref())
            .or(built_in.as_ref().map(Model::formulation))
            .or(command.filter(|_| outside.is_none()))
            .or(model)
            .or(result.solved.engine.as_deref())
            .unwrap_or(without_number(&result.contender));
        Self {
            method: method.to_owned(),
            solver: outside.map(|name| command.unwrap_or(name).to_owned()),
        }
    }

    /// Whether one fault could mislead both.
    pub fn overlaps(&self, other: &Self) -> bool {
        let shares_solver = self.solver.is_some() && self.solver == other.solver;
        self.method == other.method || shares_solver
    }
}

fn outside_solver(result: &Contended) -> Option<&str> {
    let solver = result.solved.solver.as_deref();
    // The program `highs` has the name of the library that may be built in.
    solver.filter(|solver| result.is_outside || !BUILT_IN_SOLVERS.contains(solver))
}

/// The second contender of one name is called `NAME #2`.
fn without_number(contender: &str) -> &str {
    match contender.rsplit_once(" #") {
        Some((name, number)) if number.parse::<u32>().is_ok() => name,
        _ => contender,
    }
}
