//! The characters that stand for cells in a grid.

use crate::formats::input::line::{Line, is_separator};
use crate::light_up::{Board, Tile};

/// The legend of a plain grid, which also tells rows from prose in every other format.
pub(in crate::formats) const TEXT: Legend = Legend {
    white: "._",
    wall: "#Xx",
    bulb: "*LoO",
    dot: "+",
};

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Tile(Tile),
    Bulb,
    Dot,
}

/// A format's characters besides the digits. The first of each string is the one that is written.
pub(in crate::formats) struct Legend {
    pub white: &'static str,
    pub wall: &'static str,
    pub bulb: &'static str,
    pub dot: &'static str,
}

impl Legend {
    pub fn read(&self, c: char) -> Option<Symbol> {
        let kinds = [
            (self.white, Symbol::Tile(Tile::White)),
            (self.wall, Symbol::Tile(Tile::Wall)),
            (self.bulb, Symbol::Bulb),
            (self.dot, Symbol::Dot),
        ];
        let clue = || u8::try_from(c).ok().and_then(Tile::clue).map(Symbol::Tile);
        kinds
            .iter()
            .find(|(known, _)| known.chars().any(|known| known == c))
            .map(|&(_, symbol)| symbol)
            .or_else(clue)
    }

    pub fn is_cell(&self, c: char) -> bool {
        self.read(c).is_some()
    }

    /// Whether the line has nothing but this format's cells.
    pub fn covers(&self, line: &Line) -> bool {
        cells(line).all(|c| self.is_cell(c))
    }

    pub fn covers_text(&self, text: &str) -> bool {
        text.chars().all(|c| is_separator(c) || self.is_cell(c))
    }

    pub fn describe(&self) -> String {
        let kinds = [
            (self.white, "white"),
            (self.wall, "wall"),
            ("0-4", "clue"),
            (self.bulb, "bulb"),
            (self.dot, "dot"),
        ];
        let named = kinds.iter().filter(|(known, _)| !known.is_empty());
        let shown = |known: &'static str| if known == "0-4" { known } else { &known[..1] };
        named
            .map(|&(known, name)| format!("`{}` {name}", shown(known)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Writes the rows, with `between` between cells and `end` after each row.
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        board: &Board,
        [bulbs, dots]: [&[usize]; 2],
        between: &str,
        end: &str,
    ) {
        let (white, wall) = (self.white.as_bytes()[0], self.wall.as_bytes()[0]);
        let pitch = 1 + between.len();
        let row_len = board.size.columns * pitch - between.len() + end.len();
        let start = out.len();
        for row in board.tiles.chunks(board.size.columns) {
            for &tile in row {
                out.push(match tile {
                    Tile::White => white,
                    Tile::Wall => wall,
                    clue => clue.symbol(),
                });
                out.extend(between.bytes());
            }
            out.truncate(out.len() - between.len());
            out.extend(end.bytes());
        }
        for (cells, known) in [(bulbs, self.bulb), (dots, self.dot)] {
            for (&cell, symbol) in cells.iter().zip(known.bytes().take(1).cycle()) {
                let (row, column) = board.size.position(cell);
                out[start + row * row_len + column * pitch] = symbol;
            }
        }
    }
}

/// The cells of a row, up to one more than a board can have.
pub(in crate::formats) fn cells(line: &Line) -> impl Iterator<Item = char> {
    line.text
        .chars()
        .filter(|&c| !is_separator(c))
        .take(Board::MAX_SIDE + 1)
}
