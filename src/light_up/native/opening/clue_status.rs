//! Counts the bulbs beside many clues at once, with one bit a cell.

use std::ops::{BitAnd, BitOr, Not};

/// A word or a vector of them.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
}

impl<W: Copy + BitAnd<Output = W> + BitOr<Output = W> + Not<Output = W>> Bits for W {}

/// For 0 to 6, the places at which at least that many of four sets have a cell.
#[inline(always)]
fn at_least<W: Bits>([a, b, c, d]: [W; 4], none: W) -> [W; 7] {
    let (first, second) = ([a | b, a & b], [c | d, c & d]);
    let two = first[1] | second[1] | (first[0] & second[0]);
    let three = (first[1] & second[0]) | (first[0] & second[1]);
    [
        !none,
        first[0] | second[0],
        two,
        three,
        first[1] & second[1],
        none,
        none,
    ]
}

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
    /// where it is open.
    #[inline(always)]
    pub fn of(clues: [W; 5], bulbs: [W; 4], open: [W; 4], none: W) -> Self {
        let either = [
            bulbs[0] | open[0],
            bulbs[1] | open[1],
            bulbs[2] | open[2],
            bulbs[3] | open[3],
        ];
        let (has, may_have) = (at_least(bulbs, none), at_least(either, none));
        let [
            mut broken,
            mut full,
            mut tight,
            mut nearly_full,
            mut nearly_tight,
        ] = [none; 5];
        for (number, &clues) in clues.iter().enumerate() {
            broken = broken | clues & (has[number + 1] | !may_have[number]);
            full = full | clues & has[number];
            tight = tight | clues & !may_have[number + 1];
            nearly_full = nearly_full | clues & has[number.saturating_sub(1)];
            nearly_tight = nearly_tight | clues & !may_have[number + 2];
        }
        Self {
            broken,
            full,
            tight,
            nearly_full,
            nearly_tight,
        }
    }
}
