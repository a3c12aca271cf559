//! A board in play, from which pictures are cut. A move costs its light, and a picture its window.

use super::picture::Picture;
use super::scene::{Scene, View};
use super::window::Window;
use crate::base::grid::Cell;
use crate::formats::sheet::Symbol;
use crate::light_up::rules::sight;
use crate::light_up::{Board, Position};

/// A board with a longer side is too large to take in.
const LARGEST_WHOLE: usize = 25;
const MARGIN: usize = 2;

pub(crate) struct Tableau {
    board: Board,
    views: Vec<View>,
}

impl Tableau {
    pub fn new(position: &Position) -> Self {
        let scene = Scene::new(&position.board, position.marks.clone());
        Self {
            views: scene.views(),
            board: scene.board,
        }
    }

    pub fn add(&mut self, bulbs: &[Cell], dots: &[Cell]) {
        let whites = |cells| {
            self.board
                .size
                .indexes(cells)
                .into_iter()
                .filter(|&cell| self.board.is_white(cell))
        };
        for bulb in whites(bulbs) {
            self.views[bulb].symbol = Symbol::Bulb;
            sight(&self.board, bulb).for_each(|seen| self.views[seen].is_lit = true);
        }
        whites(dots).for_each(|dot| self.views[dot].symbol = Symbol::Dot);
    }

    pub fn whole(&self) -> Picture {
        self.cut(Window::whole(self.board.size))
    }

    /// Of a large board, only what is round these cells and those that they see.
    pub fn around(&self, cells: &[Cell]) -> Picture {
        let mut window = Window::whole(self.board.size);
        if !window.size.fits(LARGEST_WHOLE) {
            let cells = window.size.indexes(cells);
            let whites = cells.iter().filter(|&&cell| self.board.is_white(cell));
            let seen = whites.flat_map(|&white| sight(&self.board, white));
            window.fit(
                &seen.chain(cells.iter().copied()).collect::<Vec<_>>(),
                MARGIN,
            );
        }
        self.cut(window)
    }

    /// Of a large board, only as much as can be taken in, with this cell in the middle.
    pub fn near(&self, cell: Cell) -> Picture {
        let mut window = Window::whole(self.board.size);
        if !window.size.fits(LARGEST_WHOLE) {
            window.fit(&window.size.indexes(&[cell]), LARGEST_WHOLE / 2);
        }
        self.cut(window)
    }

    fn cut(&self, window: Window) -> Picture {
        Picture::of_excerpt(
            window.cells().map(|cell| self.views[cell]).collect(),
            window,
        )
        .labelled()
    }
}
