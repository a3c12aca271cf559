//! The search for one or two solutions where the opening leaves at most a few hundred cells.
//!
//! A position is then a few sets, so going back costs nothing. The inferences are the three rules,
//! each looked at whenever one of its cells closes, and the search tries a bulb and no bulb on an
//! open cell, so it is exact. It learns nothing, so it gives up after a fixed number of nodes and
//! leaves the board to the general search.
//!
//! Everything here is inlined into a function that was compiled for the processor's vector
//! instructions.

use fearless_simd::{Level, dispatch};

use super::remainder::{Clue, Remainder, Square};
use crate::light_up::native::opening::Opening;
use crate::light_up::native::quick::bitset::Bitset;

const MOST_NODES: usize = 300;
const MOST_SOLUTIONS: usize = 2;
/// A board that needs more decisions at once is loose, so that any will do.
const CAREFUL_LEVELS: usize = 8;
/// What speaks for a cell as the next decision, where each critical cell in its sight is worth 1.
const WORTH_OF_A_CLUE: u32 = 2;
const WORTH_OF_A_DEAD_END: u32 = 4;

/// Looks for up to `limit` solutions, each as the bulbs that the opening lacks. `None` if the task
/// is too large or hard.
pub(crate) fn search(level: Level, opening: &Opening, limit: usize) -> Option<Vec<Vec<usize>>> {
    if limit > MOST_SOLUTIONS {
        return None;
    }
    let cells = opening.state.dark.len();
    dispatch!(level, _ => match cells.max(opening.state.unsettled.len()).div_ceil(64) {
        0..=1 => Remainder::<1>::of(opening, cells).explore(limit),
        2 => Remainder::<2>::of(opening, cells).explore(limit),
        3..=4 => Remainder::<4>::of(opening, cells).explore(limit),
        5..=8 => Remainder::<8>::of(opening, cells).explore(limit),
        _ => None,
    })
}

#[derive(Clone, Copy)]
struct State<const WORDS: usize> {
    bulbs: Bitset<WORDS>,
    open: Bitset<WORDS>,
    dark: Bitset<WORDS>,
    /// Cells of which some rule could spare only one. It guides decisions, and so may be out of
    /// date.
    critical: Bitset<WORDS>,
}

impl<const WORDS: usize> Remainder<WORDS> {
    #[inline(always)]
    fn explore(&self, limit: usize) -> Option<Vec<Vec<usize>>> {
        let mut state = State {
            bulbs: Bitset::EMPTY,
            open: self.open,
            dark: self.dark,
            critical: Bitset::EMPTY,
        };
        // Taking every cell as newly closed has each rule looked at once.
        let mut is_alive = self.propagate(&mut state, Bitset::EMPTY, self.dark);
        let (mut solutions, mut untried) = (Vec::new(), Vec::with_capacity(16));
        // How often each cell has broken a rule by staying empty.
        let mut dead_ends = vec![0; self.squares.len()];
        for _ in 0..MOST_NODES {
            if is_alive && let Some(cell) = self.choose(&state, &dead_ends, untried.len()) {
                untried.push((
                    State {
                        open: state.open - Bitset::of(cell),
                        ..state
                    },
                    cell,
                ));
                is_alive = self.propagate(&mut state, Bitset::of(cell), Bitset::EMPTY);
                continue;
            } else if is_alive {
                let mut bulbs = Vec::with_capacity(state.bulbs.len() as usize);
                bulbs.extend(state.bulbs.into_iter().map(|bulb| self.board_indexes[bulb]));
                solutions.push(bulbs);
            }
            let Some((earlier, cell)) = untried.pop().filter(|_| solutions.len() < limit) else {
                return Some(solutions);
            };
            state = earlier;
            is_alive = self.propagate(&mut state, Bitset::EMPTY, Bitset::of(cell));
            dead_ends[cell] += u32::from(!is_alive);
        }
        None
    }

    /// An open cell: at first the one on which a bulb promises the most conclusions.
    #[inline(always)]
    fn choose(&self, state: &State<WORDS>, dead_ends: &[u32], level: usize) -> Option<usize> {
        let critical = state.critical & state.open;
        if critical.is_empty() || level >= CAREFUL_LEVELS {
            return critical.first().or(state.open.first());
        }
        let mut best = (0, 0);
        for cell in critical {
            let Square { sight, clues } = self.squares[cell];
            let worth = (sight & critical).len()
                + WORTH_OF_A_CLUE * clues.len()
                + WORTH_OF_A_DEAD_END * dead_ends[cell];
            best = std::hint::select_unpredictable(worth > best.0, (worth, cell), best);
        }
        Some(best.1)
    }

    /// Places bulbs and draws all conclusions from them, and from the cells that were just
    /// `closed`. Returns false if a rule is broken.
    #[inline(always)]
    fn propagate(
        &self,
        state: &mut State<WORDS>,
        mut forced: Bitset<WORDS>,
        mut closed: Bitset<WORDS>,
    ) -> bool {
        let State {
            mut bulbs,
            mut open,
            mut dark,
            mut critical,
        } = *state;
        loop {
            let [mut lit, mut clashing, mut dimmed, mut touched] = [Bitset::EMPTY; 4];
            for bulb in forced {
                clashing |= lit & Bitset::of(bulb);
                lit |= self.squares[bulb].sight;
            }
            for cell in closed | open & lit {
                dimmed |= self.squares[cell].sight;
                touched |= self.squares[cell].clues;
            }
            (bulbs, open, dark) = (bulbs | forced, open - lit, dark - lit);
            (forced, closed) = (Bitset::EMPTY, Bitset::EMPTY);
            let mut is_broken = false;
            for clue in touched {
                let Clue { sides, number } = self.clues[clue];
                let (has, sides) = ((sides & bulbs).len(), sides & open);
                let may_have = has + sides.len();
                is_broken |= (has > number) | (may_have < number);
                closed |= sides.only_if(has == number);
                forced |= sides.only_if(may_have == number);
                critical |= sides.only_if(may_have == number + 1);
            }
            for cell in dimmed & dark {
                let lights = self.squares[cell].sight & open;
                let count = lights.len();
                is_broken |= count == 0;
                forced |= lights.only_if(count == 1);
                critical |= lights.only_if(count == 2);
            }
            if is_broken | !(clashing | forced & closed).is_empty() {
                return false;
            } else if (forced | closed).is_empty() {
                *state = State {
                    bulbs,
                    open,
                    dark,
                    critical,
                };
                return true;
            }
            open = open - closed;
        }
    }
}
