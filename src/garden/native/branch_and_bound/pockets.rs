//! Floods the dead ends that hold no site, so that plays are shorter and terms fewer.
//!
//! A *pocket* is land without a site that is joined to the rest by a single cell, such as p and q
//! behind m:
//!
//! ```text
//! A m B
//! # p #
//! # q #
//! ```
//!
//! All that enters a pocket passes that cell, and so has one colour. It grows no flower inside, and
//! can leave only by a cell that is already taken. So the pocket may as well be lake, and so may
//! land that no site reaches.
//!
//! Pockets are found as cut vertices are (Hopcroft and Tarjan, 1973), by a depth-first search from
//! an imagined *source* that is joined to every site. A subtree is a pocket if no edge leads from
//! it to anything that was visited before its parent.

use crate::garden::native::play::Field;

const UNVISITED: usize = 0;
/// The number of the source. Cells are numbered after it, in the order of their visits.
const SOURCE: usize = 1;

pub(super) fn flood(field: &mut Field) {
    let mut search = Search::new(field);
    for &site in &field.sites {
        if search.numbers[site] == UNVISITED {
            search.explore_from(site);
        }
    }
    let kept = search.kept;
    field.is_land.fill(false);
    for cell in kept {
        field.is_land[cell] = true;
    }
}

/// A cell on the path of the search.
struct Visit {
    cell: usize,
    sides_tried: usize,
    /// How many cells were kept before this one. All later ones are in its subtree.
    kept_before: usize,
}

struct Search<'a> {
    field: &'a Field,
    numbers: Vec<usize>,
    last_number: usize,
    /// For each cell, the lowest number to which an edge leads from its subtree.
    lowest: Vec<usize>,
    /// The cells that were visited, and are in no pocket so far.
    kept: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(field: &'a Field) -> Self {
        let mut lowest = vec![usize::MAX; field.cells()];
        for &site in &field.sites {
            lowest[site] = SOURCE;
        }
        Self {
            field,
            numbers: vec![UNVISITED; field.cells()],
            last_number: SOURCE,
            lowest,
            kept: Vec::new(),
        }
    }

    fn explore_from(&mut self, site: usize) {
        let mut path = vec![self.enter(site)];
        while let Some(mut visit) = path.pop() {
            let cell = visit.cell;
            if let Some(&side) = self.field.sides(cell).get(visit.sides_tried) {
                visit.sides_tried += 1;
                path.push(visit);
                if self.numbers[side] != UNVISITED {
                    self.lowest[cell] = self.lowest[cell].min(self.numbers[side]);
                } else if self.field.is_land[side] {
                    path.push(self.enter(side));
                }
            } else if let Some(parent) = path.last() {
                self.leave(&visit, parent.cell);
            }
        }
    }

    fn enter(&mut self, cell: usize) -> Visit {
        let kept_before = self.kept.len();
        self.kept.push(cell);
        self.last_number += 1;
        self.numbers[cell] = self.last_number;
        Visit {
            cell,
            sides_tried: 0,
            kept_before,
        }
    }

    fn leave(&mut self, visit: &Visit, parent: usize) {
        let lowest = self.lowest[visit.cell];
        self.lowest[parent] = self.lowest[parent].min(lowest);
        let is_pocket = lowest >= self.numbers[parent];
        if is_pocket {
            self.kept.truncate(visit.kept_before);
        }
    }
}
