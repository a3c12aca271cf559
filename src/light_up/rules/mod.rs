//! The rules of Light Up. No engine shares logic with this module.
//!
//! A replay takes linear time: light crosses the board once in each direction. Tests hold it
//! against the plainest reading, in `plainest`.

mod changes;
#[cfg(test)]
mod plainest;

use itertools::izip;

use super::{Board, Tile};
use crate::base::grid::Size;
use crate::base::text::counted;
pub(crate) use changes::sight;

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
                format!(
                    "the bulbs at {} and {} see each other",
                    size.cell(*first),
                    size.cell(*second)
                )
            }
            Self::WrongCount { clue, needs, has } => {
                let needs = counted(usize::from(*needs), "bulb");
                format!(
                    "the clue at {} needs {needs} and has {has}",
                    size.cell(*clue)
                )
            }
            Self::Dark(cells) => {
                let names: Vec<_> = cells
                    .iter()
                    .take(LISTED)
                    .map(|&cell| size.cell(cell).to_string())
                    .collect();
                match cells.len() {
                    1 => format!("the cell {} is dark", names[0]),
                    0..=LISTED => format!("the cells {} are dark", names.join(", ")),
                    all => format!(
                        "the cells {} and {} more are dark",
                        names.join(", "),
                        all - LISTED
                    ),
                }
            }
        }
    }
}

/// In place of a number, for what is not a clue.
const NO_NUMBER: u8 = u8::MAX;

/// Replays bulbs on a board. It keeps its memory from one board to the next.
///
/// Each list has the rows one after another, with a wall between them and a row of walls at each
/// end.
#[derive(Debug, Default)]
pub(crate) struct Referee {
    size: Size,
    numbers: Vec<u8>,
    is_white: Vec<bool>,
    has_bulb: Vec<bool>,
    /// Whether a cell sends light on to the right, to the left, down and up.
    beams: [Vec<bool>; 4],
}

impl Referee {
    /// Says which rule `bulbs` break first.
    pub fn verify(&mut self, board: &Board, bulbs: &[usize]) -> Result<(), String> {
        let mut first = None;
        self.replay(board, bulbs, |broken| _ = first.get_or_insert(broken));
        first.map_or(Ok(()), |broken| Err(broken.describe(board.size)))
    }

    /// Every rule that `bulbs` break. On a large board there can be millions.
    pub fn violations(&mut self, board: &Board, bulbs: &[usize]) -> Vec<Violation> {
        let mut all = Vec::new();
        self.replay(board, bulbs, |broken| all.push(broken));
        all
    }

    /// Hands over each rule that `bulbs`, which must be distinct cells of the board, break.
    pub fn replay(&mut self, board: &Board, bulbs: &[usize], mut report: impl FnMut(Violation)) {
        self.lay_out(board);
        for &bulb in bulbs {
            let at = self.framed(bulb);
            self.has_bulb[at] = self.is_white[at];
            if !self.is_white[at] {
                report(Violation::BulbOnWall(bulb));
            }
        }
        self.shine();

        let (width, len) = (self.width(), self.size.rows * self.width());
        // Entry `cell` of each of these is for the place `width + cell`, or for one of its sides.
        let [white, bulb] = [&self.is_white, &self.has_bulb].map(|list| &list[width..][..len]);
        let [right, left, down, up] = self.beams.each_ref().map(|beams| &beams[width..][..len]);
        let sides =
            [0, width - 1, width + 1, 2 * width].map(|start| &self.has_bulb[start..][..len]);
        let numbers = &self.numbers[width..][..len];

        for (step, beams) in [(1, &self.beams[1]), (width, &self.beams[3])] {
            let coming = &beams[width + step..][..len];
            for cell in cells_where(len, |cell| bulb[cell] & coming[cell]) {
                let other = (cell + step..len)
                    .step_by(step)
                    .find(|&other| bulb[other])
                    .unwrap_or(cell);
                report(Violation::BulbsInSight(
                    self.unframed(cell),
                    self.unframed(other),
                ));
            }
        }
        let beside = |cell: usize| sides.iter().map(|side| u8::from(side[cell])).sum::<u8>();
        for cell in cells_where(len, |cell| {
            (numbers[cell] != NO_NUMBER) & (numbers[cell] != beside(cell))
        }) {
            report(Violation::WrongCount {
                clue: self.unframed(cell),
                needs: numbers[cell],
                has: beside(cell),
            });
        }
        let dark = cells_where(len, |cell| {
            white[cell] & !(right[cell] | left[cell] | down[cell] | up[cell])
        });
        let dark: Vec<_> = dark.map(|cell| self.unframed(cell)).collect();
        if !dark.is_empty() {
            report(Violation::Dark(dark));
        }
    }

    /// Whether the latest replay left a white cell lit.
    pub fn is_lit(&self, cell: usize) -> bool {
        self.beams.iter().any(|beams| beams[self.framed(cell)])
    }

    fn lay_out(&mut self, board: &Board) {
        self.size = board.size;
        let (width, len) = (self.width(), self.width() * (board.size.rows + 2));
        for list in self
            .beams
            .iter_mut()
            .chain([&mut self.is_white, &mut self.has_bulb])
        {
            list.clear();
            list.resize(len, false);
        }
        self.numbers.clear();
        self.numbers.resize(len, NO_NUMBER);
        for (row, tiles) in (1..).zip(board.tiles.chunks_exact(board.size.columns)) {
            for (&tile, is_white, number) in izip!(
                tiles,
                &mut self.is_white[row * width..],
                &mut self.numbers[row * width..]
            ) {
                *is_white = matches!(tile, Tile::White);
                *number = if let Tile::Clue(needs) = tile {
                    needs
                } else {
                    NO_NUMBER
                };
            }
        }
    }

    /// A bulb sends light on, and so does a white cell that light comes into.
    fn shine(&mut self) {
        let (width, len) = (self.width(), self.is_white.len());
        let [right, left, down, up] = self.beams.each_mut().map(|beams| &mut beams[..len]);
        let (white, bulb) = (&self.is_white[..len], &self.has_bulb[..len]);
        let (mut from_left, mut from_right) = (false, false);
        for (at, back) in (0..len).zip((0..len).rev()) {
            from_left = bulb[at] | white[at] & from_left;
            from_right = bulb[back] | white[back] & from_right;
            (right[at], left[back]) = (from_left, from_right);
        }
        for (at, back) in (width..len).zip((0..len - width).rev()) {
            down[at] = bulb[at] | white[at] & down[at - width];
            up[back] = bulb[back] | white[back] & up[back + width];
        }
    }

    fn width(&self) -> usize {
        self.size.columns + 1
    }

    fn framed(&self, cell: usize) -> usize {
        let (row, column) = self.size.position(cell);
        (row + 1) * self.width() + column
    }

    /// The cell at a place that is counted from the first cell.
    fn unframed(&self, place: usize) -> usize {
        place - place / self.width()
    }
}

#[inline(always)]
fn cells_where(len: usize, holds: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    // A fold has no early exit, which lets the compiler use vector instructions.
    let is_any = (0..len).fold(false, |any, cell| any | holds(cell));
    (0..if is_any { len } else { 0 }).filter(move |&cell| holds(cell))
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
            let hopeless = referee
                .violations(board, &bulbs)
                .iter()
                .any(|broken| match broken {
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
        Referee::default()
            .violations(&board, bulbs)
            .iter()
            .map(|broken| broken.describe(board.size))
            .collect()
    }

    #[test]
    fn each_broken_rule_is_named_with_its_cells() {
        assert_eq!(
            complaints("../.1", &[0]),
            ["the clue at r2c2 needs 1 bulb and has 0"]
        );
        assert_eq!(
            complaints("...", &[0, 2]),
            ["the bulbs at r1c1 and r1c3 see each other"]
        );
        assert_eq!(
            complaints("././.", &[0, 2]),
            ["the bulbs at r1c1 and r3c1 see each other"]
        );
        assert_eq!(
            complaints(".#.", &[0, 1]),
            ["the bulb at r1c2 is on a wall", "the cell r1c3 is dark"]
        );
        assert_eq!(complaints(".#.", &[]), ["the cells r1c1, r1c3 are dark"]);
        assert!(complaints(".#.", &[0, 2]).is_empty());
    }

    #[test]
    fn an_empty_square_has_one_solution_for_each_permutation() {
        assert_eq!(all_solutions(&"4x4:p".parse().unwrap()).len(), 24);
    }
}
