//! The rules of Light Up, read as plainly as possible. No engine shares logic with this module.
//!
//! A replay takes linear time: a beam ends at the first wall or bulb, so at most four cross a cell.

use super::{Board, Tile};
use crate::error::counted;
use crate::grid::Size;

/// A broken rule, with the cells that break it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    BulbOnWall(usize),
    BulbsInSight(usize, usize),
    WrongCount { clue: usize, needs: u8, has: u8 },
    Dark(Vec<usize>),
}

impl Violation {
    /// The rule's name in JSON.
    pub fn rule(&self) -> &'static str {
        match self {
            Self::BulbOnWall(_) => "bulb-on-wall",
            Self::BulbsInSight(..) => "bulbs-in-sight",
            Self::WrongCount { .. } => "clue",
            Self::Dark(_) => "dark",
        }
    }

    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::BulbOnWall(cell) | Self::WrongCount { clue: cell, .. } => vec![*cell],
            Self::BulbsInSight(first, second) => vec![*first, *second],
            Self::Dark(cells) => cells.clone(),
        }
    }

    pub fn describe(&self, size: Size) -> String {
        const LISTED: usize = 20;
        match self {
            Self::BulbOnWall(cell) => format!("the bulb at {} is on a wall", size.cell(*cell)),
            Self::BulbsInSight(first, second) => {
                format!("the bulbs at {} and {} see each other", size.cell(*first), size.cell(*second))
            }
            Self::WrongCount { clue, needs, has } => {
                let needs = counted(usize::from(*needs), "bulb");
                format!("the clue at {} needs {needs} and has {has}", size.cell(*clue))
            }
            Self::Dark(cells) => {
                let names: Vec<_> = cells.iter().take(LISTED).map(|&cell| size.cell(cell).to_string()).collect();
                match cells.len() {
                    1 => format!("the cell {} is dark", names[0]),
                    0..=LISTED => format!("the cells {} are dark", names.join(", ")),
                    all => format!("the cells {} and {} more are dark", names.join(", "), all - LISTED),
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spot {
    Dark,
    Lit,
    Bulb,
    Wall,
}

/// Replays bulbs on a board. It keeps its memory from one board to the next.
#[derive(Debug, Default)]
pub(crate) struct Referee {
    /// The board inside a frame of walls.
    spots: Vec<Spot>,
    size: Size,
}

impl Referee {
    /// Says which rule `bulbs` break first.
    pub fn verify(&mut self, board: &Board, bulbs: &[usize]) -> Result<(), String> {
        self.violations(board, bulbs).first().map_or(Ok(()), |broken| Err(broken.describe(board.size)))
    }

    /// Every rule that `bulbs`, which must be distinct cells of the board, break.
    pub fn violations(&mut self, board: &Board, bulbs: &[usize]) -> Vec<Violation> {
        let mut broken = Vec::new();
        self.lay_out(board);
        let width = board.size.columns + 2;
        for &bulb in bulbs {
            let at = self.framed(bulb);
            if self.spots[at] == Spot::Wall {
                broken.push(Violation::BulbOnWall(bulb));
            } else {
                self.spots[at] = Spot::Bulb;
            }
        }
        for &bulb in bulbs.iter().filter(|&&bulb| board.is_white(bulb)) {
            let from = self.framed(bulb);
            for step in [1, -1, width as isize, -(width as isize)] {
                let end = self.shine(from, step);
                if self.spots[end] == Spot::Bulb && end > from {
                    broken.push(Violation::BulbsInSight(bulb, self.unframed(end)));
                }
            }
        }
        for (row, tiles) in board.tiles.chunks_exact(board.size.columns).enumerate() {
            for (at, tile) in ((row + 1) * width + 1..).zip(tiles) {
                if let Tile::Clue(needs) = *tile {
                    let sides = [at - width, at - 1, at + 1, at + width];
                    let has = sides.map(|side| u8::from(self.spots[side] == Spot::Bulb)).iter().sum();
                    if has != needs {
                        broken.push(Violation::WrongCount { clue: self.unframed(at), needs, has });
                    }
                }
            }
        }
        // A fold has no early exit, which lets the compiler use vector instructions.
        if self.spots.iter().fold(false, |any, &spot| any | (spot == Spot::Dark)) {
            broken.push(Violation::Dark(board.whites().filter(|&cell| !self.is_lit(cell)).collect()));
        }
        broken
    }

    /// Whether the latest replay left a white cell lit.
    pub fn is_lit(&self, cell: usize) -> bool {
        matches!(self.spots[self.framed(cell)], Spot::Lit | Spot::Bulb)
    }

    fn lay_out(&mut self, board: &Board) {
        self.size = board.size;
        let width = board.size.columns + 2;
        self.spots.clear();
        self.spots.resize(width * (board.size.rows + 2), Spot::Wall);
        let rows = self.spots[width..].chunks_exact_mut(width);
        for (spots, tiles) in rows.zip(board.tiles.chunks_exact(board.size.columns)) {
            for (spot, &tile) in spots[1..].iter_mut().zip(tiles) {
                *spot = if tile == Tile::White { Spot::Dark } else { Spot::Wall };
            }
        }
    }

    /// Lights the cells in one direction, and returns the wall or bulb that ends the beam.
    fn shine(&mut self, from: usize, step: isize) -> usize {
        let mut at = from.wrapping_add_signed(step);
        while matches!(self.spots[at], Spot::Dark | Spot::Lit) {
            self.spots[at] = Spot::Lit;
            at = at.wrapping_add_signed(step);
        }
        at
    }

    fn framed(&self, cell: usize) -> usize {
        let (row, column) = self.size.position(cell);
        (row + 1) * (self.size.columns + 2) + column + 1
    }

    fn unframed(&self, at: usize) -> usize {
        let width = self.size.columns + 2;
        (at / width - 1) * self.size.columns + at % width - 1
    }
}

/// Every solution, by trying a bulb and no bulb on each white cell. For small boards only.
#[cfg(test)]
pub(crate) fn all_solutions(board: &Board) -> Vec<Vec<usize>> {
    let mut referee = Referee::default();
    let mut partial = vec![Vec::new()];
    for cell in board.whites() {
        for index in 0..partial.len() {
            let bulbs = [partial[index].as_slice(), &[cell]].concat();
            // These two faults stay whatever is added later.
            let hopeless = referee.violations(board, &bulbs).iter().any(|broken| match broken {
                Violation::WrongCount { needs, has, .. } => has > needs,
                other => matches!(other, Violation::BulbsInSight(..)),
            });
            if !hopeless {
                partial.push(bulbs);
            }
        }
    }
    partial.retain(|bulbs| referee.violations(board, bulbs).is_empty());
    partial
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaints(board: &str, bulbs: &[usize]) -> Vec<String> {
        let board: Board = board.parse().unwrap();
        Referee::default().violations(&board, bulbs).iter().map(|broken| broken.describe(board.size)).collect()
    }

    #[test]
    fn each_broken_rule_is_named_with_its_cells() {
        assert_eq!(complaints("../.1", &[0]), ["the clue at r2c2 needs 1 bulb and has 0"]);
        assert_eq!(complaints("...", &[0, 2]), ["the bulbs at r1c1 and r1c3 see each other"]);
        assert_eq!(complaints("././.", &[0, 2]), ["the bulbs at r1c1 and r3c1 see each other"]);
        assert_eq!(complaints(".#.", &[0, 1]), ["the bulb at r1c2 is on a wall", "the cell r1c3 is dark"]);
        assert_eq!(complaints(".#.", &[]), ["the cells r1c1, r1c3 are dark"]);
        assert!(complaints(".#.", &[0, 2]).is_empty());
    }

    #[test]
    fn an_empty_square_has_one_solution_for_each_permutation() {
        assert_eq!(all_solutions(&"4x4:p".parse().unwrap()).len(), 24);
    }
}
