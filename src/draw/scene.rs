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
    /// A hint rests on it.
    Reason,
    /// A hint puts a bulb on it.
    NewBulb,
    /// A hint shows that it holds no bulb.
    NewDot,
    /// A hint supposes that it holds a bulb.
    SupposedBulb,
    /// A hint supposes that it holds none.
    SupposedDot,
}

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub board: Board,
    pub marks: Marks,
    /// Where two name one cell, the later counts.
    pub highlights: Vec<(usize, Highlight)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub symbol: Symbol,
    pub is_lit: bool,
    pub highlight: Option<Highlight>,
    /// A cell can be a reason under any other highlight.
    pub is_reason: bool,
}

impl View {
    pub fn highlight(&mut self, highlight: Highlight) {
        self.highlight = Some(highlight);
        self.is_reason |= highlight == Highlight::Reason;
    }
}

impl Scene {
    pub fn new(board: &Board, marks: Marks) -> Self {
        Self {
            board: board.clone(),
            marks,
            highlights: Vec::new(),
        }
    }

    pub(super) fn views(&self) -> Vec<View> {
        let mut referee = Referee::default();
        referee.replay(&self.board, &self.marks.bulbs, drop);
        let view = |(cell, &tile): (usize, &Tile)| View {
            symbol: Symbol::Tile(tile),
            is_lit: referee.is_lit(cell),
            highlight: None,
            is_reason: false,
        };
        let mut views: Vec<_> = self.board.tiles.iter().enumerate().map(view).collect();
        for (cells, symbol) in [
            (&self.marks.bulbs, Symbol::Bulb),
            (&self.marks.dots, Symbol::Dot),
        ] {
            cells
                .iter()
                .filter(|&&cell| self.board.is_white(cell))
                .for_each(|&cell| views[cell].symbol = symbol);
        }
        self.highlights
            .iter()
            .for_each(|&(cell, highlight)| views[cell].highlight(highlight));
        views
    }
}
