//! The distance over land from each site to each cell.
//!
//! Both searches rest on one fact. A cell with just one nearest used site takes that site's colour,
//! at that distance: by induction, so does each neighbour that is one cell nearer. So only a *tie*,
//! a cell whose two nearest used sites are equally far, can flower.

use super::field::Field;
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// The distance to a lake, or to land that is cut off.
pub(crate) const UNREACHED: u16 = u16::MAX;
/// Longer distances are cut to this. That can only add ties.
const FARTHEST: u16 = UNREACHED - 1;

pub(crate) struct Distances(Vec<Vec<u16>>);

impl Distances {
    pub fn new(field: &Field, budget: &Budget) -> Result<Self, Stop> {
        let mut queue = vec![0; field.cells() + 1];
        let mut by_site = Vec::new();
        for &start in &field.sites {
            budget.check()?;
            by_site.push(breadth_first(field, start, &mut queue));
        }
        Ok(Self(by_site))
    }

    /// From one site to each cell.
    #[inline]
    pub fn of_site(&self, site: usize) -> &[u16] {
        &self.0[site]
    }

    /// From each site to one cell.
    pub fn to(&self, cell: usize) -> impl Iterator<Item = u16> {
        self.0.iter().map(move |distances| distances[cell])
    }
}

/// Which sides are new is hard to predict, so each is written to the queue, and then kept or not.
fn breadth_first(field: &Field, start: usize, queue: &mut [u32]) -> Vec<u16> {
    // Lakes pass as visited during the search.
    let mut distances: Vec<u16> = field.map(UNREACHED, 0).collect();
    distances[start] = 0;
    queue[0] = start as u32;
    let mut head = 0;
    let mut tail = 1;
    while head < tail {
        let cell = queue[head] as usize;
        head += 1;
        let next = (distances[cell] + 1).min(FARTHEST);
        for side in field.sides(cell) {
            queue[tail] = side as u32;
            tail += usize::from(distances[side] == UNREACHED);
            distances[side] = distances[side].min(next);
        }
    }
    for (distance, &is_land) in distances.iter_mut().zip(&field.is_land) {
        *distance = if is_land { *distance } else { UNREACHED };
    }
    distances
}
