//! A garden, and a placement of doses on it.

use crate::base::error::Error;
use crate::base::finding::{Finding, Incumbent};
use crate::base::grid::{Cell, Size};
use crate::base::text::counted;

/// What a cell of a garden is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// Nothing spreads here.
    Lake,
    /// Colours spread here.
    Land,
    /// Land that can take a dose.
    Site,
}

impl Ground {
    /// The cell's character in the judge's format.
    pub(crate) fn digit(self) -> u8 {
        match self {
            Self::Lake => b'0',
            Self::Land => b'1',
            Self::Site => b'2',
        }
    }
}

/// A flower garden with its doses. Parse one from the judge's format with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Garden {
    pub(crate) size: Size,
    pub(crate) ground: Vec<Ground>,
    pub(crate) greens: usize,
    pub(crate) reds: usize,
    /// The cells that are sites, in row-major order.
    pub(crate) sites: Vec<usize>,
}

impl Garden {
    pub(crate) const MAX_SIDE: usize = 500;
    /// A set of sites fits in a machine word.
    pub(crate) const MAX_SITES: usize = 64;

    /// A garden from its ground, row by row, and its numbers of green and red doses.
    ///
    /// # Errors
    ///
    /// If a side is not 1 to 500, the number of cells does not match, a colour has no dose, or
    /// there are more than 64 sites or fewer sites than doses.
    pub fn new(
        rows: usize,
        columns: usize,
        ground: Vec<Ground>,
        greens: usize,
        reds: usize,
    ) -> Result<Self, Error> {
        let size = Self::checked_size(rows, columns)?;
        if ground.len() != size.area() {
            return Err(Error::input(format!(
                "a {size} garden has {} cells, not {}",
                size.area(),
                ground.len()
            )));
        }
        let sites: Vec<_> = (0..ground.len())
            .filter(|&cell| ground[cell] == Ground::Site)
            .collect();
        Self::check_doses(greens, reds, sites.len())?;
        Ok(Self {
            size,
            ground,
            greens,
            reds,
            sites,
        })
    }

    pub(crate) fn checked_size(rows: usize, columns: usize) -> Result<Size, Error> {
        let size = Size::new(rows, columns);
        let limit = Self::MAX_SIDE;
        if !size.fits(limit) {
            return Err(Error::input(format!(
                "a {size} garden is outside the limit of 1 to {limit} cells a side"
            )));
        }
        Ok(size)
    }

    pub(crate) fn check_doses(greens: usize, reds: usize, sites: usize) -> Result<(), Error> {
        if greens == 0 || reds == 0 {
            return Err(Error::input(format!(
                "each colour needs at least 1 dose, but G is {greens} and R is {reds}"
            )));
        }
        if sites > Self::MAX_SITES {
            return Err(Error::input(format!(
                "the garden has {sites} sites, and the limit is {}",
                Self::MAX_SITES
            )));
        }
        if greens.saturating_add(reds) > sites {
            return Err(Error::input(format!(
                "too few sites: the garden has {} for {greens} green and {reds} red doses",
                counted(sites, "site")
            )));
        }
        Ok(())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// The number of green doses.
    pub fn greens(&self) -> usize {
        self.greens
    }

    /// The number of red doses.
    pub fn reds(&self) -> usize {
        self.reds
    }

    /// The ground at `cell`, or `None` outside the garden.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.size.index(cell).map(|index| self.ground[index])
    }

    /// The sites, row by row.
    pub fn sites(&self) -> impl Iterator<Item = Cell> {
        self.sites.iter().map(|&site| self.size.cell(site))
    }

    pub(crate) fn is_land(&self, cell: usize) -> bool {
        self.ground[cell] != Ground::Lake
    }

    /// The number of cells that are not lake.
    pub(crate) fn land(&self) -> usize {
        self.ground
            .iter()
            .filter(|&&ground| ground != Ground::Lake)
            .count()
    }

    pub(crate) fn land_beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.size
            .neighbours(cell)
            .filter(|&side| self.is_land(side))
    }

    /// The placement that a formula's decision variables stand for: green, then red, for each site.
    pub(crate) fn placement(&self, decisions: &[bool]) -> Placement {
        let mut placement = Placement::default();
        for (&site, doses) in self.sites.iter().zip(decisions.chunks(2)) {
            if doses[0] {
                placement.green.push(site);
            }
            if doses[1] {
                placement.red.push(site);
            }
        }
        placement
    }
}

/// The cells that get a dose of each colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    pub green: Vec<usize>,
    pub red: Vec<usize>,
}

/// What a garden engine found: the flowers that it claims, and the placement that grows them.
pub(crate) type Planting = Finding<Incumbent<(usize, Placement)>>;
