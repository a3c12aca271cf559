//! The few cells on which a bulb can break a rule at once, which saves supposing one on each.
//!
//! Say that no basic rule applies. Then each clue can spare an open side, and each dark cell has
//! two open cells in its sight. To break a rule, a bulb must light two such cells. In line with
//! both, it would be behind the clue's wall, or light the dark cell too. So the two are at a right
//! angle, and the bulb is on the *corner* that completes their rectangle.

use super::play::{Mark, Play};

/// Adds the corners of these cells, which must be unsettled.
pub(super) fn find_corners(
    play: &Play,
    cells: impl Iterator<Item = usize>,
    corners: &mut Vec<usize>,
) {
    for cell in cells {
        let square = &play.squares[cell];
        if play.board.is_white(cell) {
            let [row, column] = square.runs.map(|run| play.runs[run as usize]);
            if (row.open == 1) & (column.open == 1) & !row.has_bulb & !column.has_bulb {
                corners.push(corner(
                    cell,
                    row.survivor as usize,
                    column.survivor as usize,
                ));
            }
        } else {
            let is_possible = |&&side: &&u32| play.marks[side as usize] != Mark::Empty;
            let possible_bulbs = square.beside.iter().filter(is_possible).count();
            if possible_bulbs == usize::from(square.number) + 1 {
                find_corners_of_clue(play, cell, corners);
            }
        }
    }
}

/// For a clue that can spare just one side. Two opposite sides give the clue itself, which is never
/// open.
fn find_corners_of_clue(play: &Play, clue: usize, corners: &mut Vec<usize>) {
    let open = play.beside(clue).filter(|&side| play.is_open(side));
    for one in open.clone() {
        for other in open.clone().filter(|&other| one < other) {
            corners.push(corner(clue, one, other));
        }
    }
}

/// The corner opposite `cell`, in the rectangle that it makes with two others.
fn corner(cell: usize, one: usize, other: usize) -> usize {
    one + other - cell
}

/// Those of the cells that are corners, in their order.
pub(super) fn corners_among(play: &Play, cells: &[usize]) -> Vec<usize> {
    let is_at_risk = |&cell: &usize| !play.is_open(cell) && play.is_unsettled(cell);
    let mut corners = Vec::new();
    find_corners(play, (0..play.marks.len()).filter(is_at_risk), &mut corners);
    corners.sort_unstable();
    let is_corner = |cell: &usize| corners.binary_search(cell).is_ok();
    cells.iter().copied().filter(is_corner).collect()
}
