//! The rules of Light Up. No engine shares logic with this module.
//!
//! A replay takes linear time: light crosses the board once in each direction. Tests hold it
//! against the plainest reading, in `plainest`. `changes` replays a small change to a solution.

mod changes;
#[cfg(test)]
mod plainest;

use itertools::izip;

use super::{Board, Tile};
use crate::base::grid::Size;
use crate::base::text::counted;
pub(crate) use changes::{sight, verify_changes};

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
        /// More dark cells than this are only counted.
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
/// Each list is *framed*: it has the rows one after another, with a wall between them and a row of
/// walls at each end. So every cell has four neighbours, and no loop needs a test for the edge.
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
        self.replay(board, bulbs, |broken| {
            if first.is_none() {
                first = Some(broken);
            }
        });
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
        self.check_sight(&mut report);
        self.check_clues(&mut report);
        self.check_light(&mut report);
    }

    /// For each place of the board's own rows, the item of a framed list that is `offset` further
    /// on. The slices are all equally long, so that loops over them need no bounds checks.
    fn shifted<'a, T>(&self, list: &'a [T], offset: isize) -> &'a [T] {
        let start = self.width().wrapping_add_signed(offset);
        &list[start..][..self.size.rows * self.width()]
    }

    /// A bulb sees another if light comes into it from the right or from below.
    fn check_sight(&self, report: &mut impl FnMut(Violation)) {
        let bulb = self.shifted(&self.has_bulb, 0);
        let [_, left, _, up] = &self.beams;
        for (step, beams) in [(1, left), (self.width(), up)] {
            let coming = self.shifted(beams, step as isize);
            for place in places_where(bulb.len(), |place| bulb[place] & coming[place]) {
                let mut beyond = (place + step..bulb.len()).step_by(step);
                let other = beyond.find(|&other| bulb[other]).unwrap_or(place);
                report(Violation::BulbsInSight(
                    self.unframed(place),
                    self.unframed(other),
                ));
            }
        }
    }

    fn check_clues(&self, report: &mut impl FnMut(Violation)) {
        let numbers = self.shifted(&self.numbers, 0);
        let down = self.width() as isize;
        let above = self.shifted(&self.has_bulb, -down);
        let left = self.shifted(&self.has_bulb, -1);
        let right = self.shifted(&self.has_bulb, 1);
        let below = self.shifted(&self.has_bulb, down);
        let beside = |place: usize| {
            let sides = [above, left, right, below].into_iter();
            sides.map(|side| u8::from(side[place])).sum::<u8>()
        };
        let is_wrong =
            |place: usize| (numbers[place] != NO_NUMBER) & (numbers[place] != beside(place));
        for place in places_where(numbers.len(), is_wrong) {
            report(Violation::WrongCount {
                clue: self.unframed(place),
                needs: numbers[place],
                has: beside(place),
            });
        }
    }

    fn check_light(&self, report: &mut impl FnMut(Violation)) {
        let white = self.shifted(&self.is_white, 0);
        let [right, left, down, up] = self.beams.each_ref().map(|beams| self.shifted(beams, 0));
        let is_dark =
            |place: usize| white[place] & !(right[place] | left[place] | down[place] | up[place]);
        let dark = places_where(white.len(), is_dark);
        let dark: Vec<_> = dark.map(|place| self.unframed(place)).collect();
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
        let width = self.width();
        let len = width * (board.size.rows + 2);
        let flags = [&mut self.is_white, &mut self.has_bulb];
        for list in self.beams.iter_mut().chain(flags) {
            list.clear();
            list.resize(len, false);
        }
        self.numbers.clear();
        self.numbers.resize(len, NO_NUMBER);
        for (row, tiles) in (1..).zip(board.tiles.chunks_exact(board.size.columns)) {
            let is_white = &mut self.is_white[row * width..];
            let numbers = &mut self.numbers[row * width..];
            for (&tile, is_white, number) in izip!(tiles, is_white, numbers) {
                *is_white = matches!(tile, Tile::White);
                *number = match tile {
                    Tile::Clue(needs) => needs,
                    _ => NO_NUMBER,
                };
            }
        }
    }

    /// A bulb sends light on, and so does a white cell that light comes into.
    fn shine(&mut self) {
        let width = self.width();
        let len = self.is_white.len();
        let [right, left, down, up] = self.beams.each_mut().map(|beams| &mut beams[..len]);
        let white = &self.is_white[..len];
        let bulb = &self.has_bulb[..len];
        let mut from_left = false;
        let mut from_right = false;
        for (at, back) in (0..len).zip((0..len).rev()) {
            from_left = bulb[at] | (white[at] & from_left);
            from_right = bulb[back] | (white[back] & from_right);
            right[at] = from_left;
            left[back] = from_right;
        }
        let rows = || white.chunks_exact(width).zip(bulb.chunks_exact(width));
        shine_across(rows().zip(down.chunks_exact_mut(width)));
        shine_across(rows().zip(up.chunks_exact_mut(width)).rev());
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

/// Passes light from each row to the next. A row has its white cells, its bulbs and its beams.
/// The first row is the frame's walls, so it stays dark.
fn shine_across<'a>(mut rows: impl Iterator<Item = ((&'a [bool], &'a [bool]), &'a mut [bool])>) {
    let Some((_, mut coming)) = rows.next() else {
        return;
    };
    for ((white, bulb), beams) in rows {
        for (beam, white, bulb, coming) in izip!(&mut *beams, white, bulb, &*coming) {
            *beam = bulb | (white & coming);
        }
        coming = beams;
    }
}

/// The places up to `len` at which a rule is broken. Mostly there is none.
#[inline(always)]
fn places_where(len: usize, holds: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    // A fold has no early exit, which lets the compiler use vector instructions.
    let is_any = (0..len).fold(false, |any, place| any | holds(place));
    let end = if is_any { len } else { 0 };
    (0..end).filter(move |&place| holds(place))
}

/// Every solution, by trying a bulb and no bulb on each white cell. For small boards only.
#[cfg(test)]
pub(crate) fn all_solutions(board: &Board) -> Vec<Vec<usize>> {
    let mut referee = Referee::default();
    // No further bulb mends these.
    let is_lasting = |broken: &Violation| match broken {
        Violation::WrongCount { needs, has, .. } => has > needs,
        other => matches!(other, Violation::BulbsInSight(..)),
    };
    let mut partial = vec![Vec::new()];
    for cell in board.whites() {
        for index in 0..partial.len() {
            let bulbs = [partial[index].as_slice(), &[cell]].concat();
            if !referee.violations(board, &bulbs).iter().any(is_lasting) {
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
