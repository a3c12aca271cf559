//! A position, with the basic rules applied to it a round at a time, and the reason for each mark.
//!
//! A round has two halves. A *reading* looks at the rules and changes nothing: it lists what
//! follows, and what is broken. Then all that follows is applied. So the depth of a deduction does
//! not depend on the order in which the rules are read.

use super::layout::{Layout, Run, Square};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::light_up::{Board, Marks, Tile};

/// The work of making a mark, reading its rules and undoing it, in words. Reading all the rules
/// takes about one for each cell.
const WORDS_PER_MARK: usize = 4;

/// The discriminants let one sum over a clue's sides count open cells and bulbs apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Mark {
    Empty = 0,
    Open = 1,
    Bulb = 8,
}

impl Mark {
    pub fn of(has_bulb: bool) -> Self {
        if has_bulb { Self::Bulb } else { Self::Empty }
    }

    pub fn opposite(self) -> Self {
        Self::of(self != Self::Bulb)
    }
}

/// Why a cell was marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Why {
    /// A player's mark, an earlier deduction or a supposition.
    Given,
    LitBy(u32),
    /// This clue has its bulbs.
    Full(u32),
    /// This clue needs all its open sides.
    Tight(u32),
    /// This dark cell has no other open cell in its sight.
    OnlyLight(u32),
    /// The opposite was supposed, inside another supposition, and failed.
    Refuted(u32),
}

/// When and why a cell was marked.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// On the trail.
    pub place: u32,
    pub why: Why,
}

/// A mark that a basic rule gives.
#[derive(Clone, Copy)]
pub(super) struct Consequence {
    pub cell: u32,
    pub mark: Mark,
    pub why: Why,
}

/// A broken rule. Two bulbs never see each other, since a bulb empties its sight at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Breach {
    /// A clue with too few sides left.
    Starved(usize),
    Overfull(usize),
    /// A dark cell with no open cell in its sight.
    Dark(usize),
}

pub(crate) struct Play<'a> {
    pub(super) board: &'a Board,
    pub(super) squares: Vec<Square>,
    pub(super) runs: Vec<Run>,
    /// Walls are empty.
    pub(super) marks: Vec<Mark>,
    /// For each cell, while it is marked.
    pub(super) origins: Vec<Origin>,
    /// The marked cells, in the order of marking.
    pub(super) trail: Vec<u32>,
    /// What the latest reading found to follow, and to be broken.
    pub(super) follows: Vec<Consequence>,
    pub(super) breaches: Vec<Breach>,
    whites: usize,
    /// The work that the pacer is yet to be charged, in words.
    uncharged: usize,
    pacer: Pacer,
}

impl<'a> Play<'a> {
    /// Some solution must keep the marks.
    pub fn new(board: &'a Board, marks: &Marks) -> Self {
        let Layout { squares, runs } = Layout::of(board);
        let first_mark = |tile: &Tile| match tile {
            Tile::White => Mark::Open,
            _ => Mark::Empty,
        };
        let no_origin = Origin {
            place: 0,
            why: Why::Given,
        };
        let mut play = Self {
            board,
            squares,
            runs,
            marks: board.tiles.iter().map(first_mark).collect(),
            origins: vec![no_origin; board.size.area()],
            trail: Vec::with_capacity(board.size.area()),
            follows: Vec::new(),
            breaches: Vec::new(),
            whites: board.whites().count(),
            uncharged: 0,
            pacer: Pacer::default(),
        };
        play.add(marks.iter());
        play
    }

    /// Adds bulbs and dots that hold in some solution.
    pub fn add(&mut self, marks: impl IntoIterator<Item = (usize, bool)>) {
        for (cell, has_bulb) in marks {
            self.put(cell, Mark::of(has_bulb), Why::Given);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.trail.len() == self.whites
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.marks[cell] == Mark::Open
    }

    pub fn open_cells(&self) -> Vec<usize> {
        (0..self.marks.len())
            .filter(|&cell| self.is_open(cell))
            .collect()
    }

    /// Whether this is a dark white cell, or a clue with an open side.
    pub(super) fn is_unsettled(&self, cell: usize) -> bool {
        let square = &self.squares[cell];
        if self.board.is_white(cell) {
            let has_bulb = |&run: &u32| self.runs[run as usize].has_bulb;
            !square.runs.iter().any(has_bulb)
        } else {
            let is_open = |&side: &u32| self.is_open(side as usize);
            square.count > 0 && square.beside.iter().any(is_open)
        }
    }

    /// The white sides of a clue, or the clues beside a white cell.
    pub(super) fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let Square { beside, count, .. } = self.squares[cell];
        // The remainder changes nothing, but saves a bounds check.
        (0..usize::from(count)).map(move |place| beside[place % 4] as usize)
    }

    pub(super) fn number(&self, clue: usize) -> usize {
        self.squares[clue].number.into()
    }

    /// A white cell and those that it sees, each once.
    pub fn sight(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let [row, column] = self.squares[cell].runs.map(|run| self.runs[run as usize]);
        row.cells()
            .chain(column.cells().filter(move |&seen| seen != cell))
    }

    /// Marks a cell if it is still open. If it was marked otherwise, the rule behind `why` is now
    /// broken, and the next reading finds that.
    #[inline(always)]
    pub(super) fn put(&mut self, cell: usize, mark: Mark, why: Why) {
        if !self.is_open(cell) {
            return;
        }
        self.set(cell, mark, why);
        if mark == Mark::Bulb {
            self.light(cell);
        }
    }

    fn light(&mut self, cell: usize) {
        for run in self.squares[cell].runs {
            self.runs[run as usize].has_bulb = true;
            for seen in self.runs[run as usize].cells() {
                if self.is_open(seen) {
                    self.set(seen, Mark::Empty, Why::LitBy(cell as u32));
                }
            }
        }
    }

    #[inline(always)]
    fn set(&mut self, cell: usize, mark: Mark, why: Why) {
        self.marks[cell] = mark;
        self.origins[cell] = Origin {
            place: self.trail.len() as u32,
            why,
        };
        self.trail.push(cell as u32);
        for run in self.squares[cell].runs {
            self.runs[run as usize].remove_open(cell as u32);
        }
    }

    /// Opens the cells from this place of the trail on.
    pub(super) fn undo(&mut self, start: usize) {
        self.uncharged += WORDS_PER_MARK * (self.trail.len() - start);
        for cell in self.trail.drain(start..) {
            let was_bulb = self.marks[cell as usize] == Mark::Bulb;
            self.marks[cell as usize] = Mark::Open;
            for run in self.squares[cell as usize].runs {
                let run = &mut self.runs[run as usize];
                run.add_open(cell);
                run.has_bulb &= !was_bulb;
            }
        }
    }

    pub(super) fn poll(&mut self, budget: &Budget) -> Result<(), Stop> {
        let work = Work::words(std::mem::take(&mut self.uncharged));
        self.pacer.charge(work, budget)
    }

    /// Looks at the clock between two passes over the board, if it is large enough for them to take
    /// time.
    pub(super) fn poll_clock(&self, budget: &Budget) -> Result<(), Stop> {
        Pacer::default().charge_clock(Work::items(self.marks.len()), budget)
    }

    /// Reads every rule.
    pub(super) fn read_all(&mut self) {
        self.follows.clear();
        self.breaches.clear();
        self.uncharged += self.marks.len();
        for (clue, _) in self.board.clues() {
            self.read_clue(clue);
        }
        for run in 0..self.runs.len() {
            self.read_run(run);
        }
    }

    pub(super) fn read_clues(&mut self, clues: impl Iterator<Item = usize>) {
        self.follows.clear();
        self.breaches.clear();
        for clue in clues {
            self.read_clue(clue);
        }
    }

    /// Leaves a clue that has no sides and needs no bulb.
    pub(super) fn erase_clue(&mut self, clue: usize) {
        self.squares[clue] = Square {
            beside: [clue as u32; 4],
            ..Square::default()
        };
    }

    /// Reads the rules that the cells from this place of the trail on take part in.
    fn read_from(&mut self, start: usize) {
        self.follows.clear();
        self.breaches.clear();
        for place in start..self.trail.len() {
            let cell = self.trail[place] as usize;
            let Square {
                runs: [row, column],
                beside,
                count,
                ..
            } = self.squares[cell];
            for &clue in &beside[..usize::from(count).min(4)] {
                self.read_clue(clue as usize);
            }
            self.read_run(row as usize);
            self.read_run(column as usize);
        }
    }

    #[inline(always)]
    fn read_clue(&mut self, clue: usize) {
        let sum: usize = self.squares[clue]
            .beside
            .iter()
            .map(|&side| self.marks[side as usize] as usize)
            .sum();
        let bulbs = sum / Mark::Bulb as usize;
        let open = sum % Mark::Bulb as usize;
        let number = self.number(clue);
        if bulbs > number {
            self.breaches.push(Breach::Overfull(clue));
        } else if bulbs + open < number {
            self.breaches.push(Breach::Starved(clue));
        } else if open > 0 && (bulbs == number || bulbs + open == number) {
            let (mark, why) = if bulbs == number {
                (Mark::Empty, Why::Full(clue as u32))
            } else {
                (Mark::Bulb, Why::Tight(clue as u32))
            };
            for side in self.squares[clue].beside {
                if self.is_open(side as usize) {
                    self.follows.push(Consequence {
                        cell: side,
                        mark,
                        why,
                    });
                }
            }
        }
    }

    /// A dark cell with at most one open cell in its sight has at most one in each of its runs.
    #[inline(always)]
    fn read_run(&mut self, index: usize) {
        let run = &self.runs[index];
        if !run.has_bulb & (run.open <= 1) {
            self.read_cells(index);
        }
    }

    fn read_cells(&mut self, index: usize) {
        let run = self.runs[index];
        for cell in run.cells() {
            let [row, column] = self.squares[cell].runs;
            // Of its two runs, the one that is not `index`.
            let across = self.runs[(row ^ column) as usize ^ index];
            // The open cells in its sight. A bulb counts as two, since a lit cell needs nothing.
            let sources = run.open + across.open + 2 * u32::from(across.has_bulb)
                - u32::from(self.is_open(cell));
            match sources {
                0 => self.breaches.push(Breach::Dark(cell)),
                // Each survivor is that one cell, or 0 in a run with none.
                1 => self.follows.push(Consequence {
                    cell: run.survivor | across.survivor,
                    mark: Mark::Bulb,
                    why: Why::OnlyLight(cell as u32),
                }),
                _ => {}
            }
        }
    }

    /// Applies all that the latest reading found.
    pub(super) fn apply_round(&mut self) {
        for place in 0..self.follows.len() {
            let Consequence { cell, mark, why } = self.follows[place];
            self.put(cell as usize, mark, why);
        }
    }

    /// Plays up to `rounds` rounds, after the marks from this place of the trail on. Gives the
    /// number after which a rule is broken, if one is.
    pub(super) fn play_rounds(&mut self, mut start: usize, rounds: usize) -> Option<usize> {
        for depth in 0..=rounds {
            self.read_from(start);
            if !self.breaches.is_empty() {
                return Some(depth);
            } else if self.follows.is_empty() || depth == rounds {
                break;
            }
            start = self.trail.len();
            self.apply_round();
        }
        None
    }

    /// Marks a cell, and then does as [`Play::play_rounds`].
    pub(super) fn suppose(
        &mut self,
        cell: usize,
        mark: Mark,
        why: Why,
        rounds: usize,
    ) -> Option<usize> {
        let start = self.trail.len();
        self.put(cell, mark, why);
        self.play_rounds(start, rounds)
    }
}
