//! Plain backtracking, as a first solution to the judge's problem would do it. Its number of steps
//! says how hard a board is for such programs. It never supplies an answer.
//!
//! A set of cells is one word, which a board of the judge's size fits.

use crate::light_up::Board;

/// The order in which a search tries things.
#[derive(Clone, Copy)]
pub(super) enum Habit {
    /// In reading order, and a bulb before none.
    BulbFirst,
    /// In reading order, and no bulb before one.
    BulbLast,
    /// The cells beside each clue, and then the rest.
    CluesFirst,
}

/// A choice for one cell, and the rules that it can break.
struct Choice {
    cell: u64,
    sight: u64,
    /// The sights that no later choice can light.
    last_chances: Vec<u64>,
    /// For each clue beside the cell: its sides, its number, and how many of its sides come later.
    clues: Vec<(u64, u32, u32)>,
}

pub(super) struct Search {
    choices: Vec<Choice>,
    bulb_first: bool,
    wanted: u32,
    pub solutions: u32,
    pub steps: u32,
}

impl Search {
    /// The search gives up after this many steps, so it needs no budget.
    pub const MOST_STEPS: u32 = 150_000;

    /// Looks for `wanted` solutions.
    pub fn run(board: &Board, habit: Habit, wanted: u32) -> Self {
        let size = board.size;
        let set =
            |cells: &mut dyn Iterator<Item = usize>| cells.fold(0_u64, |set, cell| set | 1 << cell);
        let sides = |clue| size.neighbours(clue).filter(|&side| board.is_white(side));
        let clues: Vec<_> = board
            .clues()
            .map(|(clue, bulbs)| (set(&mut sides(clue)), u32::from(bulbs)))
            .collect();
        let sight = |cell: usize| {
            let (row, column) = size.position(cell);
            let rays = [
                (-1, column),
                (1, size.columns - 1 - column),
                (-(size.columns as isize), row),
                (size.columns as isize, size.rows - 1 - row),
            ];
            let ray = |(step, room): (isize, usize)| {
                (0..=room as isize)
                    .map(move |far| cell.wrapping_add_signed(far * step))
                    .take_while(|&seen| board.is_white(seen))
            };
            set(&mut rays.into_iter().flat_map(ray))
        };
        let mut order: Vec<_> = board
            .whites()
            .map(|cell| (1_u64 << cell, sight(cell)))
            .collect();
        if matches!(habit, Habit::CluesFirst) {
            order.sort_by_key(|&(cell, _)| {
                clues
                    .iter()
                    .take_while(|&&(sides, _)| sides & cell == 0)
                    .count()
            });
        }
        let mut later = set(&mut board.whites());
        let choice = |&(cell, sight): &(u64, u64)| {
            later &= !cell;
            let last_chances = order
                .iter()
                .map(|&(_, sight)| sight)
                .filter(|sight| sight & cell != 0 && sight & later == 0);
            let beside = clues.iter().filter(|&&(sides, _)| sides & cell != 0);
            let clues = beside
                .map(|&(sides, bulbs)| (sides, bulbs, (sides & later).count_ones()))
                .collect();
            Choice {
                cell,
                sight,
                last_chances: last_chances.collect(),
                clues,
            }
        };
        let (choices, bulb_first) = (
            order.iter().map(choice).collect(),
            !matches!(habit, Habit::BulbLast),
        );
        let mut search = Self {
            choices,
            bulb_first,
            wanted,
            solutions: 0,
            steps: 0,
        };
        if clues
            .iter()
            .all(|&(sides, bulbs)| bulbs <= sides.count_ones())
        {
            search.descend(0, 0);
        }
        search
    }

    fn descend(&mut self, depth: usize, bulbs: u64) {
        self.steps += 1;
        if depth == self.choices.len() {
            self.solutions += 1;
            return;
        }
        for has_bulb in [self.bulb_first, !self.bulb_first] {
            let Choice {
                cell,
                sight,
                last_chances,
                clues,
            } = &self.choices[depth];
            let after = if has_bulb { bulbs | cell } else { bulbs };
            let can_be_met = |&(sides, needed, open): &(u64, u32, u32)| {
                needed
                    .checked_sub((after & sides).count_ones())
                    .is_some_and(|missing| missing <= open)
            };
            let fits = if has_bulb {
                bulbs & sight == 0
            } else {
                last_chances.iter().all(|sight| bulbs & sight != 0)
            };
            if fits
                && clues.iter().all(can_be_met)
                && self.solutions < self.wanted
                && self.steps < Self::MOST_STEPS
            {
                self.descend(depth + 1, after);
            }
        }
    }
}
