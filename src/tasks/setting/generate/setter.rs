//! Makes Light Up puzzles with exactly one solution and no clue to spare.
//!
//! Walls are laid, a solution is planted, and every wall is numbered. While other solutions exist,
//! the board is rolled again round a cell where each differs, or where the deductions of the grade
//! get stuck. Then numbers are erased in random order.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::erase::erase_clues;
use super::symmetry::Symmetry;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::pacer::{Pacer, Work};
use crate::base::random::Rng;
use crate::light_up::deduce::stuck_cells;
use crate::light_up::families::{light_greedily, nudge_a_clue, number_walls, shuffled_whites};
use crate::light_up::{Board, Difficulty, Tile};
use crate::solve::{Rivals, Workspace};
use crate::tasks::setting::analyze::Solvability;

/// Fresh starts for one puzzle, and rounds of repairs within each. They bound the work without a
/// clock, so that a seed gives the same result on every machine.
const STARTS: usize = 40;
const REPAIRS: usize = 200;
/// The boards that may turn out too easy. On a small one, the harder grades are rare.
const TOO_EASY: usize = 5000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub size: Size,
    /// The share of cells that are walls.
    pub walls: f64,
    pub symmetry: Symmetry,
    pub solutions: Solvability,
    /// Whether to leave redundant numbers in.
    pub keep_clues: bool,
    pub difficulty: Option<Difficulty>,
}

/// `None` if no such puzzle turned up.
pub(crate) fn make(
    rng: &mut Rng,
    request: Request,
    budget: Budget,
    workspace: &mut Workspace,
) -> Result<Option<Board>, Stop> {
    let board = Board {
        size: request.size,
        tiles: Vec::new(),
    };
    let mut setter = Setter {
        rng,
        request,
        budget,
        workspace,
        board,
        has_bulb: Vec::new(),
        walls: 0,
    };
    let (mut starts, mut too_easy) = (0, 0);
    while starts < STARTS + too_easy / 10 && too_easy < TOO_EASY {
        setter.start()?;
        let is_unique = setter.make_unique()?;
        if is_unique && !request.keep_clues && !setter.erase_redundant_clues()? {
            too_easy += 1;
            continue;
        }
        starts += 1;
        let is_done = match request.solutions {
            Solvability::Unique | Solvability::Unknown => is_unique,
            Solvability::Multiple => setter.make_ambiguous()?,
            Solvability::None => setter.make_unsolvable()?,
        };
        if is_done {
            return Ok(Some(setter.board));
        }
    }
    Ok(None)
}

struct Setter<'a> {
    rng: &'a mut Rng,
    request: Request,
    budget: Budget,
    workspace: &'a mut Workspace,
    board: Board,
    has_bulb: Vec<bool>,
    walls: usize,
}

impl Setter<'_> {
    fn start(&mut self) -> Result<(), Stop> {
        self.board.tiles = vec![Tile::White; self.request.size.area()];
        self.has_bulb = vec![false; self.request.size.area()];
        self.walls = 0;
        let cells = shuffled_whites(self.rng, &self.board);
        self.approach_wall_share(cells)?;
        self.replant()
    }

    /// Turns the orbit of a cell from white to wall, or back.
    fn flip(&mut self, cell: usize) {
        let orbit = self.request.symmetry.orbit(self.request.size, cell);
        let is_white = self.board.is_white(cell);
        self.walls = if is_white {
            self.walls + orbit.len()
        } else {
            self.walls - orbit.len()
        };
        orbit.into_iter().for_each(|cell| {
            self.board.tiles[cell] = if is_white { Tile::Wall } else { Tile::White }
        });
    }

    /// Flips each of the cells that brings the number of walls nearer to the one asked for.
    fn approach_wall_share(&mut self, cells: impl IntoIterator<Item = usize>) -> Result<(), Stop> {
        let mut pacer = Pacer::default();
        let wanted = self.request.walls * self.request.size.area() as f64;
        for cell in cells {
            pacer.charge_clock(Work::items(1), &self.budget)?;
            let miss = self.walls as f64 - wanted;
            if miss.abs() <= 0.5 {
                break;
            }
            let orbit = self.request.symmetry.orbit(self.request.size, cell).len() as f64;
            if (miss
                + if self.board.is_white(cell) {
                    orbit
                } else {
                    -orbit
                })
            .abs()
                < miss.abs()
            {
                self.flip(cell);
            }
        }
        Ok(())
    }

    /// Keeps the bulbs that can stay, lights the rest, and numbers every wall. New bulbs go beside
    /// walls first, where a number can pin them down.
    fn replant(&mut self) -> Result<(), Stop> {
        let is_beside_wall = |cell| {
            self.board
                .size
                .neighbours(cell)
                .any(|side| !self.board.is_white(side))
        };
        let mut by_rank: [[Vec<usize>; 2]; 2] = Default::default();
        self.budget.check_clock()?;
        let mut pacer = Pacer::default();
        for cell in shuffled_whites(self.rng, &self.board) {
            pacer.charge_clock(Work::items(1), &self.budget)?;
            by_rank[usize::from(!self.has_bulb[cell])][usize::from(!is_beside_wall(cell))]
                .push(cell);
        }
        self.has_bulb = light_greedily(&self.board, by_rank.into_iter().flatten().flatten());
        self.budget.check_clock()?;
        number_walls(&mut self.board, &self.has_bulb, |_| true);
        Ok(())
    }

    fn count(&mut self) -> Result<u64, Stop> {
        self.budget.check()?;
        self.workspace
            .count(&self.board, 2, &self.budget, |_| ())
            .complete()
    }

    fn bulbs(&self) -> Vec<usize> {
        self.board
            .whites()
            .filter(|&cell| self.has_bulb[cell])
            .collect()
    }

    /// Some cells, far apart, that the deductions of the grade leave open.
    fn stuck_cells(&mut self) -> Result<Vec<usize>, Stop> {
        const APART: usize = 6;
        let Some(grade) = self
            .request
            .difficulty
            .filter(|&grade| grade < Difficulty::Extreme)
        else {
            return Ok(Vec::new());
        };
        let (mut stuck, mut is_near) = (
            stuck_cells(&self.board, grade, &self.budget)?,
            vec![false; self.has_bulb.len()],
        );
        stuck.shuffle(self.rng);
        stuck.retain(|&cell| {
            let is_first = !is_near[cell];
            if is_first {
                self.board
                    .size
                    .around(cell, APART)
                    .for_each(|near| is_near[near] = true);
            }
            is_first
        });
        Ok(stuck)
    }

    /// A bulb of each of some rivals that differ in different places. Every rival lacks a planted
    /// bulb.
    fn loose_cells(&mut self) -> Result<Vec<usize>, Stop> {
        let (mut is_untried, mut changes) = (self.has_bulb.clone(), Vec::new());
        self.budget.check()?;
        let mut rivals = Rivals::of(&self.board, &self.bulbs(), &self.budget, self.workspace)?;
        for bulb in 0..is_untried.len() {
            if is_untried[bulb]
                && let Some(cells) = rivals.differing_at(bulb)?
            {
                cells.iter().for_each(|&cell| is_untried[cell] = false);
                changes.push((bulb, cells));
            }
        }
        if changes.is_empty() {
            return self.stuck_cells();
        }
        let loose = changes.into_iter().map(|(bulb, cells)| {
            cells
                .into_iter()
                .filter(|&cell| !self.has_bulb[cell])
                .choose(self.rng)
                .unwrap_or(bulb)
        });
        Ok(loose.collect())
    }

    fn make_unique(&mut self) -> Result<bool, Stop> {
        let size = self.request.size;
        for _ in 0..REPAIRS {
            let loose_cells = self.loose_cells()?;
            if loose_cells.is_empty() {
                return Ok(true);
            }
            for loose in loose_cells {
                size.around(loose, 1)
                    .for_each(|cell| self.has_bulb[cell] = false);
                // A wall beside the rival's bulb can tell the two apart. One from elsewhere pays
                // for it.
                let beside = size
                    .neighbours(loose)
                    .filter(|&side| self.board.is_white(side))
                    .choose(self.rng);
                if let Some(wall) = beside.filter(|_| self.walls > 0 && self.rng.random_ratio(1, 2))
                {
                    self.flip(wall);
                }
            }
            self.budget.check_clock()?;
            let mut cells: Vec<_> = (0..size.area()).collect();
            cells.shuffle(self.rng);
            self.approach_wall_share(cells)?;
            self.replant()?;
        }
        Ok(false)
    }

    fn shuffled_clues(&mut self) -> Vec<usize> {
        let mut clues: Vec<_> = self.board.clues().map(|(clue, _)| clue).collect();
        clues.shuffle(self.rng);
        clues
    }

    /// Returns false if the board stays too easy.
    fn erase_redundant_clues(&mut self) -> Result<bool, Stop> {
        let (clues, grade) = (self.shuffled_clues(), self.request.difficulty);
        let lean = erase_clues(
            &self.board,
            &self.bulbs(),
            &clues,
            grade,
            &self.budget,
            self.workspace,
        )?;
        Ok(lean.map(|lean| self.board = lean).is_some())
    }

    fn make_ambiguous(&mut self) -> Result<bool, Stop> {
        let mut clues = self.shuffled_clues();
        while self.count()? < 2 {
            let Some(clue) = clues.pop() else {
                return Ok(false);
            };
            self.board.tiles[clue] = Tile::Wall;
        }
        Ok(true)
    }

    fn make_unsolvable(&mut self) -> Result<bool, Stop> {
        let original = self.board.clone();
        for _ in 0..REPAIRS {
            self.board.clone_from(&original);
            nudge_a_clue(self.rng, &mut self.board);
            if self.count()? == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
