//! Counts the bulbs beside many clues at once, with one bit a cell.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// A word or a vector of them.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitOrAssign + Not<Output = Self>
{
}

impl<W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitOrAssign + Not<Output = W>> Bits for W {}

/// How some clues stand. Each field is a set of them.
pub(crate) struct ClueStatus<W> {
    /// Has too many bulbs, or can no longer get enough.
    pub broken: W,
    /// Has all its bulbs.
    pub full: W,
    /// Needs a bulb on every open side.
    pub tight: W,
    /// Takes at most one more bulb.
    pub nearly_full: W,
    /// Can leave at most one open side empty.
    pub nearly_tight: W,
}

impl<W: Bits> ClueStatus<W> {
    /// `clues` has the clues of each number. The others say, for each side, where it has a bulb and
    /// where it is open. `none` is the empty set.
    #[inline(always)]
    pub fn of(clues: [W; 5], bulbs: [W; 4], open: [W; 4], none: W) -> Self {
        let either = [
            bulbs[0] | open[0],
            bulbs[1] | open[1],
            bulbs[2] | open[2],
            bulbs[3] | open[3],
        ];
        let has = at_least(bulbs, none);
        let may_have = at_least(either, none);
        let mut status = Self {
            broken: none,
            full: none,
            tight: none,
            nearly_full: none,
            nearly_tight: none,
        };
        for (number, &clues) in clues.iter().enumerate() {
            status.broken |= clues & (has[number + 1] | !may_have[number]);
            status.full |= clues & has[number];
            status.tight |= clues & !may_have[number + 1];
            status.nearly_full |= clues & has[number.saturating_sub(1)];
            status.nearly_tight |= clues & !may_have[number + 2];
        }
        status
    }
}

/// For 0 to 6, the places that at least so many of four sets have. It goes two beyond the greatest
/// clue, so that the caller needs no special case.
#[inline(always)]
fn at_least<W: Bits>([a, b, c, d]: [W; 4], none: W) -> [W; 7] {
    let a_or_b = a | b;
    let a_and_b = a & b;
    let c_or_d = c | d;
    let c_and_d = c & d;
    let one = a_or_b | c_or_d;
    let two = a_and_b | c_and_d | (a_or_b & c_or_d);
    let three = (a_and_b & c_or_d) | (a_or_b & c_and_d);
    let four = a_and_b & c_and_d;
    [!none, one, two, three, four, none, none]
}
