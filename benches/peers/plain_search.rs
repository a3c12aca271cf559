//! The garden peer: one breadth-first search for each placement.

use bulbs::{Cell, Garden, Ground};
use itertools::Itertools;

const GREEN: u8 = 1;
const RED: u8 = 2;
const DRY: u32 = u32::MAX;

pub fn most_flowers(garden: &Garden) -> usize {
    // Lakes, and a frame of them, count as reached from the start.
    let width = garden.columns() + 2;
    let start = |index: usize| match garden.ground(Cell::new(index / width, index % width)) {
        None | Some(Ground::Lake) => (0, 0),
        Some(_) => (DRY, 0),
    };
    let untouched: Vec<(u32, u8)> = (0..width * (garden.rows() + 2)).map(start).collect();
    let sites = garden
        .sites()
        .map(|site| site.row() * width + site.column())
        .collect_vec();
    let (mut cells, mut queue, mut most) = (Vec::new(), Vec::new(), 0);
    for used in sites
        .into_iter()
        .combinations(garden.greens() + garden.reds())
    {
        for greens in used.iter().combinations(garden.greens()) {
            cells.clone_from(&untouched);
            queue.clone_from(&used);
            used.iter().for_each(|site| {
                cells[*site] = (0, if greens.contains(&site) { GREEN } else { RED })
            });
            most = most.max(spread(&mut cells, &mut queue, width));
        }
    }
    most
}

/// A cell holds the second at which it was reached, and the colours that arrived then.
fn spread(cells: &mut [(u32, u8)], queue: &mut Vec<usize>, width: usize) -> usize {
    let (mut next, mut flowers) = (0, 0);
    while let Some(&cell) = queue.get(next) {
        next += 1;
        let (second, colour) = cells[cell];
        if colour == GREEN | RED {
            flowers += 1;
            continue;
        }
        for side in [cell - width, cell - 1, cell + 1, cell + width] {
            if cells[side].0 == DRY {
                cells[side] = (second + 1, colour);
                queue.push(side);
            } else if cells[side].0 == second + 1 {
                cells[side].1 |= colour;
            }
        }
    }
    flowers
}
