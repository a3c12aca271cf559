//! The request for gardens.

use super::series::{Series, require_share};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::text::counted;
use crate::garden::Garden;
use crate::garden::families::{Doses, scattered};

const JUDGE_SITES: usize = 10;

/// Makes gardens with lakes and sites anywhere.
///
/// By default they have 20% lakes, 10 sites and 3 doses of each colour, or what there is room for.
#[derive(Clone, Debug)]
pub struct GardenGenerator {
    rows: usize,
    columns: usize,
    lakes: f64,
    pub(crate) greens: Option<usize>,
    pub(crate) reds: Option<usize>,
    pub(crate) sites: Option<usize>,
}

impl GardenGenerator {
    /// A generator of gardens of this size.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            lakes: 0.2,
            greens: None,
            reds: None,
            sites: None,
        }
    }

    /// The share of cells that are lakes, from 0 to 1.
    #[must_use]
    pub fn lakes(self, lakes: f64) -> Self {
        Self { lakes, ..self }
    }

    /// The number of green doses.
    #[must_use]
    pub fn greens(self, greens: usize) -> Self {
        Self {
            greens: Some(greens),
            ..self
        }
    }

    /// The number of red doses.
    #[must_use]
    pub fn reds(self, reds: usize) -> Self {
        Self {
            reds: Some(reds),
            ..self
        }
    }

    /// The number of sites.
    #[must_use]
    pub fn sites(self, sites: usize) -> Self {
        Self {
            sites: Some(sites),
            ..self
        }
    }

    /// `count` gardens. A seed gives the same ones within one version.
    ///
    /// # Errors
    ///
    /// If the size, the lakes, the sites and the doses do not fit together.
    pub fn series(&self, seed: u64, count: u64, limits: &Limits) -> Result<Series, Error> {
        let (size, lakes) = (Garden::checked_size(self.rows, self.columns)?, self.lakes);
        require_share(lakes, "lakes")?;
        let needed = self
            .greens
            .unwrap_or(1)
            .saturating_add(self.reds.unwrap_or(1));
        let land = size.area() - (lakes * size.area() as f64).round() as usize;
        let sites = self.sites.unwrap_or(JUDGE_SITES.min(land).max(needed));
        let usual = |spare: usize| spare.clamp(1, 3);
        let greens = self.greens.unwrap_or(usual(
            self.reds
                .map_or(sites / 2, |reds| sites.saturating_sub(reds)),
        ));
        let reds = self.reds.unwrap_or(usual(sites.saturating_sub(greens)));
        if sites > land {
            let (percent, room) = (lakes * 100.0, counted(land, "site"));
            return Err(Error::usage(format!(
                "a {size} garden with {percent:.0}% lakes has room for {room}, not {sites}"
            )));
        }
        Garden::check_doses(greens, reds, sites)?;
        let doses = Doses {
            sites,
            greens,
            reds,
        };
        let make = move |rng: &mut _, _| {
            Ok(Finding::finished(Some(
                scattered(rng, size, lakes, doses).into(),
            )))
        };
        Ok(Series::new(seed, count, limits, Box::new(make)))
    }
}
