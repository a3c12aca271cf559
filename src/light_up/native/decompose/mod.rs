//! The *tables*: exact counts and optima of a board by dynamic programming, which lists no
//! solutions.
//!
//! # The idea
//!
//! A *run* is a longest line of white cells in a row or a column. The rules are then: a run has at
//! most one bulb, one of the two runs through each white cell has a bulb, and a clue has its
//! number. So cells affect each other only through runs and clues, which are called *links*.
//!
//! Take any set of cells. Its *border* is the links that have cells both inside and outside it.
//! The *state* of a run there is that it is empty, has its bulb inside, or is promised one outside.
//! That of a clue is its number of bulbs inside. One way to place bulbs inside may appear under
//! several promises, but a whole solution keeps just one of them.
//!
//! Two ways that leave the border in the same state can be completed in exactly the same ways
//! outside, so they need not be told apart. A *table* has one *entry* for each state of the border,
//! which holds the number of such ways, or the best of them. The tables of two sets *join* into the
//! table of their union. The set of all cells has no border, so its table has one entry, the
//! answer, or none if there is no solution.
//!
//! The work is exponential in the longest border, and not in the number of cells or of solutions.
//!
//! # An example
//!
//! ```text
//! a b     Two runs have more than one cell: top = {a, b} and left = {a, c}.
//! c #     Neither can be empty here, so its bulb is inside a set or outside it.
//!
//! set         border                        ways   fewest bulbs
//! {a}         top inside,  left inside      1      1
//!             top outside, left outside     1      0
//! {b}         top inside                    1      1
//!             top outside                   1      0
//! {a, b}      left inside                   1      1             a has top's bulb
//!             left outside                  1      1             b has it
//! {c}         left inside                   1      1
//!             left outside                  1      0
//! {a, b, c}   none                          2      1             {a}, or {b, c}
//! ```
//!
//! In the first join `top` leaves the border, so only the pairs of entries that give it just one
//! bulb go on. In the second, two pairs lead to the same entry: their ways add up, and the better
//! optimum stays.
//!
//! # Why it is exact
//!
//! A solution puts the border of each set in one state, so it passes through exactly one entry of
//! every table, and is counted once. An entry is dropped only if no solution passes through it.
//! Conversely, a cell's light is checked when the cell is taken in, and a link at the latest when
//! it leaves the border, so whatever reaches the last table is a solution. Counts are integers of
//! any size. Estimates and random numbers choose only the order of the work, or to give up.
//!
//! # The modules, in the order of the work
//!
//! - `geometry` finds the runs and clues.
//! - `reduce` settles what the rules force.
//! - `part` splits the rest into *parts* that share no link. Their counts multiply, and their
//!   optima add.
//! - `request` gives each part to one of two methods:
//!   - `tree` joins tables two at a time, from single cells up, by the rules in `pairing`. `greedy`
//!     finds a tree with short borders, and `order` estimates its cost and improves it.
//!   - `scan` takes in one row run at a time. It suits a board with few walls, on which every tree
//!     has long borders but many runs are interchangeable.
//! - `tally` is what an entry holds, for either method: a count or an optimum.

mod geometry;
mod greedy;
mod order;
mod pairing;
mod part;
mod reduce;
mod request;
mod scan;
mod tally;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use request::{REACH, count, optimum};
