//! Pictures of boards, gardens and results, for a terminal and as SVG.

pub(crate) mod cactus;
pub(crate) mod svg;
pub(crate) mod terminal;

use crate::formats::sheet::Symbol;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Marks, Tile};

/// Why a cell deserves attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    /// It breaks a rule, clashes, or is a mistake.
    Wrong,
    Ambiguous,
    Redundant,
}

/// A board with what is to be shown on it.
pub(crate) struct Scene<'a> {
    pub board: &'a Board,
    pub marks: &'a Marks,
    /// Where two name one cell, the later counts.
    pub highlights: Vec<(&'a [usize], Highlight)>,
}

#[derive(Clone, Copy)]
struct View {
    symbol: Symbol,
    is_lit: bool,
    highlight: Option<Highlight>,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board, marks: &'a Marks) -> Self {
        Self { board, marks, highlights: Vec::new() }
    }

    fn views(&self) -> Vec<View> {
        let mut referee = Referee::default();
        referee.violations(self.board, &self.marks.bulbs);
        let view = |(cell, &tile): (usize, &Tile)| View {
            symbol: Symbol::Tile(tile),
            is_lit: referee.is_lit(cell),
            highlight: None,
        };
        let mut views: Vec<_> = self.board.tiles.iter().enumerate().map(view).collect();
        for (cells, symbol) in [(&self.marks.bulbs, Symbol::Bulb), (&self.marks.dots, Symbol::Dot)] {
            cells.iter().filter(|&&cell| self.board.is_white(cell)).for_each(|&cell| views[cell].symbol = symbol);
        }
        for &(cells, highlight) in &self.highlights {
            cells.iter().for_each(|&cell| views[cell].highlight = Some(highlight));
        }
        views
    }
}
