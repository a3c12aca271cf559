//! A board with what is to be shown on it.

use crate::formats::sheet::Symbol;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Marks, Tile};

/// Why a cell deserves attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// It breaks a rule, clashes, or is a mistake.
    Wrong,
    /// It holds a bulb in some solutions and not in others.
    Ambiguous,
    /// Its number could be erased.
    Redundant,
}

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub board: Board,
    pub marks: Marks,
    /// Where two name one cell, the later counts.
    pub highlights: Vec<(usize, Highlight)>,
}

#[derive(Clone, Copy)]
pub(super) struct View {
    pub symbol: Symbol,
    pub is_lit: bool,
    pub highlight: Option<Highlight>,
}

impl Scene {
    pub fn new(board: &Board, marks: Marks) -> Self {
        Self { board: board.clone(), marks, highlights: Vec::new() }
    }

    pub(super) fn views(&self) -> Vec<View> {
        let mut referee = Referee::default();
        referee.replay(&self.board, &self.marks.bulbs, drop);
        let view = |(cell, &tile): (usize, &Tile)| View {
            symbol: Symbol::Tile(tile),
            is_lit: referee.is_lit(cell),
            highlight: None,
        };
        let mut views: Vec<_> = self.board.tiles.iter().enumerate().map(view).collect();
        for (cells, symbol) in [(&self.marks.bulbs, Symbol::Bulb), (&self.marks.dots, Symbol::Dot)] {
            cells.iter().filter(|&&cell| self.board.is_white(cell)).for_each(|&cell| views[cell].symbol = symbol);
        }
        self.highlights.iter().for_each(|&(cell, highlight)| views[cell].highlight = Some(highlight));
        views
    }
}
