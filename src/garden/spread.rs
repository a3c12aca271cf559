//! Plays out a placement for someone to watch.

use itertools::Itertools;

use super::rules::{Bloom, grow};
use super::{Garden, Ground, Placement};
use crate::base::error::Error;
use crate::base::grid::Cell;

/// A colour reaching a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
        self.check_partial_placement(green, red)?;
        let placement = Placement {
            green: self.size.indexes(green),
            red: self.size.indexes(red),
        };
        let mut arrivals = Vec::new();
        for (cell, grown) in grow(self, &placement).0.into_iter().enumerate() {
            if let Some((second, bloom)) = grown {
                arrivals.push(Arrival {
                    cell: self.size.cell(cell),
                    second,
                    bloom,
                });
            }
        }
        Ok(arrivals)
    }

    fn check_partial_placement(&self, green: &[Cell], red: &[Cell]) -> Result<(), Error> {
        let doses = || green.iter().chain(red);
        if let Some(cell) = doses().find(|&&cell| self.ground(cell) != Some(Ground::Site)) {
            return Err(Error::input(format!("the dose at {cell} is not on a site")));
        }
        if let Some(cell) = doses().duplicates().next() {
            let cause = format!("the site {cell} has more than one dose");
            return Err(Error::input(cause));
        }
        if green.len() > self.greens || red.len() > self.reds {
            return Err(Error::input(format!(
                "the garden has only {} green and {} red doses",
                self.greens, self.reds
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placement_may_be_partial_but_not_illegal() {
        let garden: Garden = "1 5 1 1\n2 1 2 0 2".parse().unwrap();
        let at = |column| Cell::new(1, column);
        let spread = |green: &[Cell], red: &[Cell]| {
            let arrivals = garden.spread(green, red).ok()?;
            let timeline = arrivals.iter().map(|it| (it.second, it.bloom));
            Some(timeline.collect_vec())
        };
        assert_eq!(
            spread(&[at(1)], &[at(3)]),
            Some(vec![(0, Bloom::Green), (1, Bloom::Flower), (0, Bloom::Red)])
        );
        assert_eq!(spread(&[], &[at(5)]), Some(vec![(0, Bloom::Red)]));
        assert_eq!(spread(&[at(2)], &[]), None);
        assert_eq!(spread(&[at(1)], &[at(1)]), None);
        assert_eq!(spread(&[at(1), at(3)], &[]), None);
    }
}
