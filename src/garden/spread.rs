//! Plays out a placement for someone to watch.

use itertools::Itertools;

use super::rules::{Bloom, grow};
use super::{Garden, Ground, Placement};
use crate::base::error::Error;
use crate::base::grid::Cell;

/// A colour reaching a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The cell.
    pub cell: Cell,
    /// When it is reached. For a dose that is 0.
    pub second: u32,
    /// What it becomes.
    pub bloom: Bloom,
}

impl Garden {
    /// Each cell that these doses reach, in reading order. Some of the garden's doses may still be
    /// missing.
    ///
    /// # Errors
    ///
    /// If a dose is not on a site of its own, or a colour has too many.
    pub fn spread(&self, green: &[Cell], red: &[Cell]) -> Result<Vec<Arrival>, Error> {
        let doses = || green.iter().chain(red);
        let fault =
            if let Some(cell) = doses().find(|&&cell| self.ground(cell) != Some(Ground::Site)) {
                format!("the dose at {cell} is not on a site")
            } else if let Some(cell) = doses().duplicates().next() {
                format!("the site {cell} has more than one dose")
            } else if green.len() > self.greens || red.len() > self.reds {
                format!(
                    "the garden has only {} green and {} red doses",
                    self.greens, self.reds
                )
            } else {
                let growth = grow(
                    self,
                    &Placement {
                        green: self.size.indexes(green),
                        red: self.size.indexes(red),
                    },
                );
                let arrival = |(cell, grown): (usize, Option<_>)| {
                    grown.map(|(second, bloom)| Arrival {
                        cell: self.size.cell(cell),
                        second,
                        bloom,
                    })
                };
                return Ok(growth
                    .0
                    .into_iter()
                    .enumerate()
                    .filter_map(arrival)
                    .collect());
            };
        Err(Error::input(fault))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placement_may_be_partial_but_not_illegal() {
        let (garden, at) = ("1 5 1 1\n2 1 2 0 2".parse::<Garden>().unwrap(), |column| {
            Cell::new(1, column)
        });
        let spread = |green: &[Cell], red: &[Cell]| {
            garden
                .spread(green, red)
                .ok()
                .map(|all| all.iter().map(|it| (it.second, it.bloom)).collect_vec())
        };
        assert_eq!(
            spread(&[at(1)], &[at(3)]),
            Some(vec![(0, Bloom::Green), (1, Bloom::Flower), (0, Bloom::Red)])
        );
        assert_eq!(spread(&[], &[at(5)]), Some(vec![(0, Bloom::Red)]));
        assert_eq!(
            [
                spread(&[at(2)], &[]),
                spread(&[at(1)], &[at(1)]),
                spread(&[at(1), at(3)], &[])
            ],
            [None, None, None]
        );
    }
}
