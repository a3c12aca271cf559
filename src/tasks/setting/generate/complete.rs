//! Numbers the walls of a setter's board until it has one solution.
//!
//! The clues of a unique board are among those that its solution gives to every wall. So the search
//! moves from solution to solution of the given board, for one that is alone once every wall is
//! numbered after it. Then it erases what it can of the new numbers.
//!
//! A cell is *loose* if the solutions of the numbered board differ in it, or if the deductions of
//! the wanted grade leave it open. A move changes the solution near a loose cell. It is always taken
//! if it leaves no more cells loose, and each further loose cell halves its chance, so that the
//! search can leave a dead end. That is a heuristic: failing proves nothing, unless every solution
//! was met.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::completion::Completion;
use super::erase::erase_clues;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::random::{Rng, seeded};
use crate::light_up::deduce::stuck_cells;
use crate::light_up::families::number_walls;
use crate::light_up::{Board, Difficulty, Tile};
use crate::models::Engine;
use crate::solve::{Rivals, Workspace};
use crate::tasks::setting::analyze::Solvability;

/// The moves without a gain after which the search gives up, and more for each loose cell.
const PATIENCE: usize = 1500;
const PATIENCE_PER_CELL: usize = 30;
/// How far from a loose cell a move changes the solution.
const REACH: usize = 3;
/// A board with fewer solutions than this is known to be hopeless once the search has met them all.
const FEW_SOLUTIONS: u64 = 500;
/// Past this many halvings, a chance is as good as none.
const MOST_HALVINGS: usize = 64;

/// Finishes the clues of a board whose walls are drawn.
#[derive(Clone, Debug, Default)]
pub struct Completer {
    seed: u64,
    difficulty: Option<Difficulty>,
    limits: Limits,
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
        let mut search = Search {
            given: board,
            grade: self.difficulty,
            budget: &self.limits.start(),
            workspace: &mut Workspace::default(),
            rng: &mut seeded(self.seed, 0),
        };
        Finding::starting_with(Completion::not_begun(board), |best| search.run(best))
            .or_fault(Engine::Native)
    }
}

/// A solution, and the board with every wall numbered after it.
struct Candidate {
    bulbs: Vec<usize>,
    board: Board,
    loose: Vec<usize>,
    is_unique: bool,
}

impl Candidate {
    fn keep_as(&self, best: &mut Completion) {
        best.board = self.board.clone();
        best.loose = self.board.size.cells(&self.loose);
        best.verdict = if self.is_unique {
            Solvability::Unique
        } else {
            Solvability::Multiple
        };
    }
}

struct Search<'a> {
    given: &'a Board,
    grade: Option<Difficulty>,
    budget: &'a Budget,
    workspace: &'a mut Workspace,
    rng: &'a mut Rng,
}

impl Search<'_> {
    fn run(&mut self, best: &mut Completion) -> Result<(), Stop> {
        let given = self.given;
        let Some(bulbs) = self.workspace.one_solution(given.into(), self.budget)? else {
            best.verdict = Solvability::None;
            best.is_hopeless = true;
            return Ok(());
        };
        let solutions = self
            .workspace
            .count(given, FEW_SOLUTIONS, self.budget, |_| ())
            .complete()?;
        let mut met = FxHashSet::default();
        let mut has_met_unique = false;
        let mut current = self.number_after(bulbs)?;
        let mut fewest_loose = usize::MAX;
        let mut moves_left = PATIENCE;
        while moves_left > 0 {
            if current.loose.len() < fewest_loose {
                fewest_loose = current.loose.len();
                moves_left = PATIENCE + PATIENCE_PER_CELL * fewest_loose;
                current.keep_as(best);
            }
            if current.loose.is_empty()
                && let Some(board) = self.without_spare_numbers(&current)?
            {
                best.board = board;
                best.is_found = true;
                return Ok(());
            }

            has_met_unique |= current.is_unique;
            if solutions < FEW_SOLUTIONS {
                met.insert(current.bulbs.clone());
            }
            if met.len() as u64 == solutions && !has_met_unique {
                best.is_hopeless = true;
                return Ok(());
            }

            moves_left -= 1;
            if let Some(next) = self.neighbour(&current)?
                && self.takes_move(&current, &next)
            {
                current = next;
            }
        }
        Ok(())
    }

    fn takes_move(&mut self, from: &Candidate, to: &Candidate) -> bool {
        let loss = to.loose.len().saturating_sub(from.loose.len());
        let chance = 0.5f64.powi(loss.min(MOST_HALVINGS) as i32);
        self.rng.random_bool(chance)
    }

    fn number_after(&mut self, bulbs: Vec<usize>) -> Result<Candidate, Stop> {
        let mut has_bulb = vec![false; self.given.size.area()];
        for &bulb in &bulbs {
            has_bulb[bulb] = true;
        }
        let mut board = self.given.clone();
        number_walls(&mut board, &has_bulb, |_| true);
        let varying = Rivals::of(&board, &bulbs, self.budget, self.workspace)?
            .varying_cells()
            .complete()?;
        let is_unique = varying.is_empty();
        let loose = match self.grade {
            Some(grade) if grade < Difficulty::Extreme => stuck_cells(&board, grade, self.budget)?,
            _ => varying,
        };
        Ok(Candidate {
            bulbs,
            board,
            loose,
            is_unique,
        })
    }

    /// Another solution of the given board, which differs near a loose cell.
    fn neighbour(&mut self, current: &Candidate) -> Result<Option<Candidate>, Stop> {
        let given = self.given;
        let centre = match current.loose.choose(self.rng) {
            Some(&loose) => loose,
            None => self.rng.random_range(0..given.size.area()),
        };
        let nearby = given.size.around(centre, REACH);
        let Some(cell) = nearby.filter(|&cell| given.is_white(cell)).choose(self.rng) else {
            return Ok(None);
        };
        self.budget.check()?;
        let mut rivals = Rivals::of(given, &current.bulbs, self.budget, self.workspace)?;
        let Some(changes) = rivals.differing_at(cell)? else {
            return Ok(None);
        };
        let has_bulb =
            |cell: &usize| current.bulbs.binary_search(cell).is_ok() != changes.contains(cell);
        let bulbs = given.whites().filter(has_bulb).collect();
        self.number_after(bulbs).map(Some)
    }

    /// The setter's own numbers stay. `None` if the board does not come out at the grade.
    fn without_spare_numbers(&mut self, candidate: &Candidate) -> Result<Option<Board>, Stop> {
        let Candidate { bulbs, board, .. } = candidate;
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
