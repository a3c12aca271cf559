//! Solves two grid puzzles, Light Up (Akari) and the flower garden, in three ways: with a
//! native engine, as SAT, and as an integer program. Every solution is replayed by the rules before
//! it is returned, and a [`Comparison`] checks that the engines agree.
//!
//! ```
//! use bulbs::{Cell, Comparison, Engine, Puzzle, Solver, Status, Verdict};
//!
//! let board: Puzzle = "5x3:0a2gBb0B".parse()?;
//! let outcome = Solver::new().solve(&board)?;
//! assert_eq!(outcome.status(), Status::Solved);
//! assert_eq!(outcome.bulbs(), Some(vec![Cell::new(1, 4), Cell::new(2, 3), Cell::new(3, 2)]));
//!
//! let garden: Puzzle = "2 3 1 1\n1 1 2\n1 2 1".parse()?;
//! assert_eq!(Solver::new().engine(Engine::Sat).solve(&garden)?.flowers(), Some(2));
//! assert_eq!(Comparison::new().run(&garden)?.verdict(), Verdict::Agree);
//! # Ok::<(), bulbs::Error>(())
//! ```
//!
//! The crate also reads and writes puzzles, and checks, analyses, explains, generates, proves and
//! draws them. docs/library.md has a tour.
//!
//! The default feature `cli` builds the command, and a library user can turn it off. The feature
//! `highs` puts HiGHS behind the ILP engine.

mod base;
pub mod draw;
#[cfg(test)]
mod engine_tests;
pub mod formats;
pub mod formula;
pub mod garden;
pub mod light_up;
mod models;
mod process;
mod puzzle;
mod solve;
mod tasks;
#[cfg(test)]
mod typescript;

pub use base::budget::Limits;
pub use base::error::{Error, ErrorKind};
pub use base::finding::{Finding, Stop};
pub use base::grid::{Cell, Size};
pub use base::handle::Handle;
pub use base::text;
pub use draw::Picture;
pub use formats::{Entry, Format, Reader};
pub use formula::{Cnf, Linear, Lit, Relation, Var};
pub use garden::{Arrival, Bloom, Garden, Ground};
pub use light_up::{Board, Difficulty, Lighting, Objective, Position, Tile};
pub use models::{Engine, Model};
pub use process::function::Function;
pub use process::program::Program;
pub use puzzle::{Answer, Status};
pub use puzzle::{Puzzle, PuzzleKind};
pub use solve::{Count, Outcome};
pub use solve::{Solver, Workspace};
pub use tasks::compare::{Comparison, Report, Verdict};
pub use tasks::formulation::{Audit, AuditResult, Decoded, Export, Summary, Sweep};
pub use tasks::judge::{Assessment, Check, Judgement, Legality, Ruling, check_judge_limits};
pub use tasks::judge::{Judge, JudgeResult, Stress, StressResult, Suite, SuiteResult};
pub use tasks::prove::{Logged, Proof, ProofCheck, Prover, Statement, VeripbProver};
pub use tasks::setting::{
    Advice, Analysis, BoardGenerator, Completer, Completion, GardenGenerator, Hinter, Series,
    Solvability, Step, analyze, grade,
};
pub use tasks::write::{Writer, Written};
pub use tasks::{compare, formulation, judge, prove, setting};

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/formulations.md")]
struct Manual;
