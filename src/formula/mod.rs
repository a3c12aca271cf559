//! Formulas as data, and the solvers and file formats for them. Nothing here knows a puzzle.
//!
//! A *formula* is either clauses ([`Cnf`]) or an integer program ([`Linear`]), with an objective
//! that is maximised. Its first variables are its *decisions*: the only ones that a solution is
//! read from, and the only ones that tell two solutions apart. The others are *helper variables*.

// - `cnf` and `linear` are the two kinds of formula, and `either` holds one or the other.
// - `circuit` states a problem once, for both kinds.
// - `solvers` hands a formula to a solver.
// - `probe` puts many small questions to one formula.
// - `files` writes and reads formulas, and reads other solvers' solutions.
// - `drat` writes and checks proofs that clauses have no solution.
// - `meter` and `names` serve every formula: they limit its size, and label its parts.
mod circuit;
mod cnf;
pub(crate) mod drat;
mod either;
mod files;
mod linear;
mod meter;
mod names;
mod probe;
mod solvers;

pub(crate) use circuit::{Circuit, Merger, Signal};
pub(crate) use cnf::{AtMostOne, Counter};
pub use cnf::{Cnf, Lit};
pub(crate) use either::{Assignment, Formula, Target};
pub(crate) use files::{Opb, Spool, read, solution_file, write};
pub(crate) use linear::IlpSolver;
pub use linear::{Linear, Relation, Var};
pub(crate) use probe::Probe;
pub use solvers::require_ilp_solver;
pub(crate) use solvers::{Backend, Effort, Outside};
