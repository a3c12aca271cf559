//! What is concluded before any decision, on the whole board at once. It settles most of a usual
//! board.
//!
//! ```text
//! 0 a b # c
//! ```
//!
//! In the first round the 0 empties `a`. In the second the clues have no more to say, but only `b`
//! can light `a`, and only `c` can light `c`, so both get a bulb.
//!
//! Each conclusion holds in every solution, so none is lost. What is left is a smaller puzzle with
//! the same solutions: the cells that are still dark, and the *unsettled* clues, which still have
//! an open side.
//!
//! - `rounds` draws the conclusions.
//! - `plane` keeps a set of cells as one bit a cell, `tiles` turns a board into such sets, and
//!   `shifts` moves them about. `clue_status` counts round many clues at once.
//! - `axis` and `side_map` also serve the searches that take over what is left.
//!
//! The work is inlined into one function, which is compiled for each kind of vector instructions.
//! A function that is not inlined would lose them.

mod axis;
mod clue_status;
mod plane;
mod rounds;
mod shifts;
mod side_map;
mod tiles;

use fearless_simd::{Level, dispatch};
use itertools::izip;

use crate::base::grid::Size;
use crate::light_up::{Board, Instance};
pub(super) use axis::{COLUMN, ROW};
pub(super) use clue_status::ClueStatus;
pub(super) use plane::Place;
use plane::{Frame, Plane, SIDES};
pub(super) use rounds::Unsolvable;
use rounds::{Rounds, State, Watch};
use shifts::Shifts;
pub(super) use side_map::SideMap;
use tiles::Tiles;

/// Each round passes over the whole board. A longer chain of conclusions is left to the search.
const MOST_ROUNDS: usize = 64;

/// Plays the opening of one board after another, and says what the latest has left.
#[derive(Default)]
pub(super) struct Opening {
    frame: Frame,
    tiles: Tiles,
    rounds: Rounds,
}

impl Opening {
    pub fn settle(&mut self, instance: Instance) -> Result<(), Unsolvable> {
        self.settle_on(Level::new(), instance)
    }

    /// The same with chosen vector instructions.
    pub fn settle_on(&mut self, level: Level, instance: Instance) -> Result<(), Unsolvable> {
        self.play(level, instance, MOST_ROUNDS, None)
    }

    /// Tells each cell that a round settles, and whether it has a bulb. A cell that is empty only
    /// because a bulb lights it is left out.
    pub fn settle_telling(
        &mut self,
        board: &Board,
        tell: &mut dyn FnMut(usize, bool),
    ) -> Result<(), Unsolvable> {
        let size = board.size;
        let frame = Frame::new(size);
        let mut told = frame.empty_plane();
        let mut emptied = frame.empty_plane();
        let mut watch = |state: &State| {
            let words = izip!(&mut emptied.0, &mut told.0, &state.dark.0, &state.open.0);
            for (emptied, told, dark, open) in words {
                *emptied = dark & !open & !*told;
                *told |= *emptied;
            }
            frame.for_each(&emptied, |place| tell(size.index_at(place), false));
            frame.for_each(&state.forced, |place| tell(size.index_at(place), true));
        };
        self.play(Level::new(), board.into(), MOST_ROUNDS, Some(&mut watch))
    }

    /// Concludes nothing, for a search that may erase clues. The board must have a solution.
    pub fn leave_whole(&mut self, board: &Board) {
        let played = self.play(Level::new(), board.into(), 0, None);
        assert!(played.is_ok(), "a solved board has a broken clue");
    }

    pub fn size(&self) -> Size {
        self.frame.size
    }

    #[inline(always)]
    pub fn dark_count(&self) -> usize {
        self.state().dark.len()
    }

    /// The runs that have a dark cell.
    pub fn run_count(&self) -> usize {
        let State {
            dark, continues, ..
        } = self.state();
        2 * dark.len() - continues[ROW].len() - continues[COLUMN].len()
    }

    #[inline(always)]
    pub fn unsettled_count(&self) -> usize {
        self.state().unsettled.len()
    }

    /// Visits each bulb's index on the board, row by row.
    pub fn for_each_bulb(&self, mut visit: impl FnMut(usize)) {
        let Self { frame, .. } = self;
        frame.for_each(&self.state().bulbs, |place| {
            visit(frame.size.index_at(place));
        });
    }

    /// Row by row.
    #[inline(always)]
    pub fn for_each_dark(&self, visit: impl FnMut(Place)) {
        self.frame.for_each(&self.state().dark, visit);
    }

    /// Row by row.
    #[inline(always)]
    pub fn for_each_unsettled(&self, visit: impl FnMut(Place)) {
        self.frame.for_each(&self.state().unsettled, visit);
    }

    #[inline(always)]
    pub fn is_open(&self, cell: Place) -> bool {
        self.frame.has(&self.state().open, cell)
    }

    /// Whether a dark cell comes after another in its run.
    #[inline(always)]
    pub fn continues_run(&self, axis: usize, cell: Place) -> bool {
        self.frame.has(&self.state().continues[axis], cell)
    }

    /// The bulbs that a clue still needs.
    pub fn missing_at(&self, clue: Place) -> u8 {
        let has = |plane: &Plane, place| u8::from(self.frame.has(plane, place));
        let mut missing = 0;
        for (number, clues) in (0..).zip(&self.tiles.clues) {
            missing += number * has(clues, clue);
        }
        let (row, column) = clue;
        for (down, right) in SIDES {
            let side = (
                row.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
            );
            missing -= has(&self.state().bulbs, side);
        }
        missing
    }

    #[inline(always)]
    fn state(&self) -> &State {
        &self.rounds.state
    }

    fn play(
        &mut self,
        level: Level,
        Instance { board, marks }: Instance,
        most_rounds: usize,
        watch: Watch,
    ) -> Result<(), Unsolvable> {
        if board.size != self.frame.size {
            self.frame = Frame::new(board.size);
            self.tiles.resize(self.frame);
            self.rounds.resize(self.frame);
        }
        dispatch!(level, simd => {
            self.tiles.load(simd, self.frame, board);
            self.rounds.start(&self.tiles.white);
            let shifts = Shifts::new(simd, self.frame, &self.tiles.white);
            if !marks.is_empty() {
                self.rounds.take_marks(shifts, marks)?;
            }
            self.rounds.play(shifts, &self.tiles.clues, most_rounds, watch)
        })
    }
}
