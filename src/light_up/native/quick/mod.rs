//! Two plain searches for one or two solutions, which are tried before the general one.
//!
//! A position is a few sets of cells, so going back costs nothing. Each search draws what the three
//! rules imply, and then tries an open cell with a bulb and without, so it is exact. It learns
//! nothing, so it gives up after a fixed number of positions.
//!
//! They look alike, but share no step:
//!
//! | | `bitboard` | `compact` |
//! |---|---|---|
//! | Takes | a tiny board, with no opening | the few hundred cells that an opening leaves |
//! | A bit is | a place on the board | a dark cell, wherever it is |
//! | Sight is | a shift, of all cells at once | a set that is prepared for each cell |
//! | Looks at | every rule, each time | the rules of the cells that changed |
//! | Decides on | the first open side of a clue | the cell that promises most |
//!
//! Shifts need the shape of the board, which `compact` gives up to fit a large one in a few words.
//! A tiny board has no use for an opening and prepared sets. And `solve` gives the first solution
//! of `bitboard`, so another order of decisions would change its answers.
//!
//! `remainder` and `bitset` are the sets of `compact`.

pub(super) mod bitboard;
mod bitset;
pub(super) mod compact;
mod remainder;

/// Enough to tell whether a solution is unique. A longer count gains by splitting the board.
const MOST_SOLUTIONS: usize = 2;
