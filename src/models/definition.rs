//! What a model consists of.

use super::variables::Variables;
use crate::base::finding::Stop;
use crate::formula::{Cnf, Counter, IlpSolver, Linear, Target};
use crate::garden::Garden;
use crate::garden::encode::{timeline, waves};
use crate::light_up::Board;
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind};

pub(super) struct Definition {
    pub name: String,
    pub description: String,
    /// `None` if it takes both.
    pub puzzle: Option<PuzzleKind>,
    pub encoder: Encoder,
    /// Names the code that states the puzzle. Models that share it share its faults.
    pub formulation: String,
    /// Whether the formulation is one of ours, whatever its options.
    pub is_ours: bool,
}

pub(super) type Fill<F> = Box<dyn Fn(&Puzzle, &mut F) -> Result<(), Stop> + Send + Sync>;

pub(super) enum Encoder {
    Cnf(Counter, Fill<Cnf>),
    Linear(IlpSolver, Fill<Linear>),
    Timeline(Target, timeline::Options),
    Waves(Target, waves::Options),
    Program(Program, Variables),
}

pub(super) fn for_boards<F>(
    fill: impl Fn(&Board, &mut F) -> Result<(), Stop> + Send + Sync + 'static,
) -> Fill<F> {
    Box::new(move |puzzle, formula| match puzzle {
        Puzzle::LightUp(board) => fill(board, formula),
        Puzzle::Garden(_) => unreachable!("a model's puzzle is checked before it encodes"),
    })
}

pub(super) fn for_gardens<F>(fill: impl Fn(&Garden, &mut F) + Send + Sync + 'static) -> Fill<F> {
    Box::new(move |puzzle, formula| {
        let Puzzle::Garden(garden) = puzzle else {
            unreachable!("a model's puzzle is checked before it encodes")
        };
        fill(garden, formula);
        Ok(())
    })
}
