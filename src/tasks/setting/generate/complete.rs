//! Numbers the walls of a setter's board until it has one solution.
//!
//! The clues of a unique board are among those that its solution gives to every wall. So the search
//! walks from solution to solution, for one that is alone once every wall is numbered after it.
//! Then it erases what it can of the new numbers.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::erase::erase_clues;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::base::random::{Rng, seeded};
use crate::draw::{Highlight, Picture};
use crate::light_up::deduce::stuck_cells;
use crate::light_up::families::number_walls;
use crate::light_up::{Board, Difficulty, Tile};
use crate::models::Engine;
use crate::solve::{Rivals, Workspace};
use crate::tasks::setting::analyze::Solvability;

/// The steps without a gain after which the walk gives up, and more for each loose cell.
const PATIENCE: usize = 1500;
const PATIENCE_PER_CELL: usize = 30;
/// How far from a loose cell a step changes the solution.
const REACH: usize = 3;
/// A board with fewer solutions than this is known to be hopeless once the walk has met them all.
const FEW_SOLUTIONS: u64 = 500;

/// Finishes the clues of a board whose walls are drawn.
#[derive(Clone, Debug, Default)]
pub struct Completer {
    seed: u64,
    difficulty: Option<Difficulty>,
    limits: Limits,
}

/// What a [`Completer`] made of a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The unique board. If none was found, the numbering that came nearest.
    pub board: Board,
    /// How many solutions that board has.
    pub verdict: Solvability,
    /// The cells that its solutions differ in, or that the deductions of the grade leave open.
    pub loose: Vec<Cell>,
    /// Whether it is all that was asked for.
    pub is_found: bool,
    /// Whether it is proven that no numbering makes the board unique.
    pub is_hopeless: bool,
}

impl Completion {
    /// The board with its loose cells.
    pub fn picture(&self) -> Picture {
        Picture::of_position(&self.board.clone().into())
            .highlight(self.loose.iter().copied(), Highlight::Ambiguous)
            .labelled()
    }
}

impl Completer {
    /// A completer for any grade, within the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// A seed gives the same numbers within one version.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Asks for this grade.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self {
            difficulty: Some(difficulty),
            ..self
        }
    }

    /// Sets the time limit and the handle.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Keeps the board's walls and numbers, and numbers more walls until it has one solution.
    ///
    /// # Errors
    ///
    /// If a solution of the native engine breaks the rules.
    pub fn run(&self, board: &Board) -> Result<Finding<Completion>, Error> {
        let (budget, workspace, rng) = (
            &self.limits.start(),
            &mut Workspace::default(),
            &mut seeded(self.seed, 0),
        );
        let (verdict, loose) = Default::default();
        let start = Completion {
            board: board.clone(),
            verdict,
            loose,
            is_found: false,
            is_hopeless: false,
        };
        let mut walk = Walk {
            given: board,
            grade: self.difficulty,
            budget,
            workspace,
            rng,
        };
        Finding::starting_with(start, |best| walk.run(best)).or_fault(Engine::Native)
    }
}

struct Walk<'a> {
    given: &'a Board,
    grade: Option<Difficulty>,
    budget: &'a Budget,
    workspace: &'a mut Workspace,
    rng: &'a mut Rng,
}

/// A solution, and the board with every wall numbered after it.
struct Candidate {
    bulbs: Vec<usize>,
    board: Board,
    loose: Vec<usize>,
    is_unique: bool,
}

impl Walk<'_> {
    fn run(&mut self, best: &mut Completion) -> Result<(), Stop> {
        let Some(bulbs) = self
            .workspace
            .one_solution(self.given.into(), self.budget)?
        else {
            (best.verdict, best.is_hopeless) = (Solvability::None, true);
            return Ok(());
        };
        let solutions = self
            .workspace
            .count(self.given, FEW_SOLUTIONS, self.budget, |_| ())
            .complete()?;
        let (mut met, mut has_met_unique) = (FxHashSet::default(), false);
        let (mut current, mut least, mut steps_left) = (self.number(bulbs)?, usize::MAX, 1);
        while steps_left > 0 {
            has_met_unique |= current.is_unique;
            if current.loose.len() < least {
                least = current.loose.len();
                steps_left = PATIENCE + PATIENCE_PER_CELL * least;
                (best.board, best.loose) =
                    (current.board.clone(), self.given.size.cells(&current.loose));
                best.verdict = if current.is_unique {
                    Solvability::Unique
                } else {
                    Solvability::Multiple
                };
            }
            if current.loose.is_empty()
                && let Some(board) = self.thinned(&current)?
            {
                (best.board, best.is_found) = (board, true);
                return Ok(());
            }
            met.extend((solutions < FEW_SOLUTIONS).then(|| current.bulbs.clone()));
            if met.len() as u64 == solutions && !has_met_unique {
                best.is_hopeless = true;
                return Ok(());
            }
            steps_left -= 1;
            if let Some(next) = self.step(&current)? {
                let loss = next.loose.len().saturating_sub(current.loose.len());
                if self.rng.random_bool(0.5f64.powi(loss.min(64) as i32)) {
                    current = next;
                }
            }
        }
        Ok(())
    }

    fn number(&mut self, bulbs: Vec<usize>) -> Result<Candidate, Stop> {
        let (mut board, mut has_bulb) = (self.given.clone(), vec![false; self.given.size.area()]);
        bulbs.iter().for_each(|&bulb| has_bulb[bulb] = true);
        number_walls(&mut board, &has_bulb, |_| true);
        let mut loose = Rivals::of(&board, &bulbs, self.budget, self.workspace)?
            .varying_cells()
            .complete()?;
        let is_unique = loose.is_empty();
        if let Some(grade) = self.grade.filter(|&grade| grade < Difficulty::Extreme) {
            loose = stuck_cells(&board, grade, self.budget)?;
        }
        Ok(Candidate {
            bulbs,
            board,
            loose,
            is_unique,
        })
    }

    /// Another solution of the given board, which differs near a loose cell.
    fn step(&mut self, current: &Candidate) -> Result<Option<Candidate>, Stop> {
        let (size, budget) = (self.given.size, self.budget);
        let centre = current
            .loose
            .choose(self.rng)
            .copied()
            .unwrap_or_else(|| self.rng.random_range(0..size.area()));
        let Some(cell) = size
            .around(centre, REACH)
            .filter(|&cell| self.given.is_white(cell))
            .choose(self.rng)
        else {
            return Ok(None);
        };
        budget.check()?;
        let mut rivals = Rivals::of(self.given, &current.bulbs, budget, self.workspace)?;
        let Some(changes) = rivals.differing_at(cell)? else {
            return Ok(None);
        };
        let has_bulb =
            |cell: &usize| current.bulbs.binary_search(cell).is_ok() != changes.contains(cell);
        self.number(self.given.whites().filter(has_bulb).collect())
            .map(Some)
    }

    /// `None` if it does not come out at the grade.
    fn thinned(
        &mut self,
        Candidate { bulbs, board, .. }: &Candidate,
    ) -> Result<Option<Board>, Stop> {
        let mut added: Vec<_> = board.clues().map(|(clue, _)| clue).collect();
        added.retain(|&clue| self.given.tiles[clue] == Tile::Wall);
        added.shuffle(self.rng);
        erase_clues(
            board,
            bulbs,
            &added,
            self.grade,
            self.budget,
            self.workspace,
        )
    }
}
