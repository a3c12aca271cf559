//! The rules of the garden, read as plainly as possible. No engine shares logic with this module.

use itertools::Itertools;

use super::{Garden, Ground, Placement, Planting};
use crate::base::budget::Budget;
use crate::base::finding::Finding;
use crate::base::finding::Incumbent;
use crate::base::text::counted;

/// What a cell of a garden becomes once it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Bloom {
    /// Green reached it first.
    Green,
    /// Red reached it first.
    Red,
    /// Both reached it in the same second.
    Flower,
}

/// For each cell that was reached, the second at which it was and what it became.
pub(crate) struct Growth(pub Vec<Option<(u32, Bloom)>>);

impl Growth {
    pub fn flowers(&self) -> usize {
        self.0
            .iter()
            .filter(|cell| matches!(cell, Some((_, Bloom::Flower))))
            .count()
    }
}

/// Plays a placement out. A queue hands out cells in order of time, so all that reaches a cell in
/// one second has arrived before that cell passes anything on.
pub(crate) fn grow(garden: &Garden, placement: &Placement) -> Growth {
    let mut cells = vec![None; garden.size.area()];
    let mut queue = Vec::with_capacity(cells.len());
    for (doses, colour) in [
        (&placement.green, Bloom::Green),
        (&placement.red, Bloom::Red),
    ] {
        for &site in doses {
            cells[site] = Some((0, colour));
            queue.push(site);
        }
    }
    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        next += 1;
        let Some((second, colour @ (Bloom::Green | Bloom::Red))) = cells[cell] else {
            continue;
        };
        garden.land_beside(cell).for_each(|side| match cells[side] {
            None => {
                cells[side] = Some((second + 1, colour));
                queue.push(side);
            }
            Some((arrival, other)) if arrival == second + 1 && other != colour => {
                cells[side] = Some((arrival, Bloom::Flower));
            }
            Some(_) => {}
        });
    }
    Growth(cells)
}

/// Checks that a placement is legal and grows the `claimed` number of flowers. Returns that number.
pub(crate) fn verify(
    garden: &Garden,
    placement: &Placement,
    claimed: Option<usize>,
) -> Result<usize, String> {
    for (doses, needed, colour) in [
        (&placement.green, garden.greens, "green"),
        (&placement.red, garden.reds, "red"),
    ] {
        if doses.len() != needed {
            let needed = counted(needed, &format!("{colour} dose"));
            return Err(format!(
                "the garden needs {needed} and the placement has {}",
                doses.len()
            ));
        }
        if let Some(&cell) = doses
            .iter()
            .find(|&&cell| garden.ground[cell] != Ground::Site)
        {
            return Err(format!(
                "the {colour} dose at {} is not on a site",
                garden.size.cell(cell)
            ));
        }
    }
    if let Some(&site) = placement
        .green
        .iter()
        .chain(&placement.red)
        .duplicates()
        .next()
    {
        return Err(format!(
            "the site {} has more than one dose",
            garden.size.cell(site)
        ));
    }
    let flowers = grow(garden, placement).flowers();
    match claimed {
        Some(claimed) if claimed != flowers => Err(format!(
            "the placement grows {}, not {claimed}",
            counted(flowers, "flower")
        )),
        _ => Ok(flowers),
    }
}

/// A bound on the flowers of any placement. A flower has at least two coloured neighbours, and a
/// coloured cell at most four flowers beside it, so at most two thirds of the land can flower.
pub(crate) fn most_conceivable(garden: &Garden) -> usize {
    (garden.land() - garden.greens - garden.reds).min(garden.land() * 2 / 3)
}

/// The number of legal placements, roughly: it can pass any integer type.
pub(crate) fn placements(garden: &Garden) -> f64 {
    let choose = |n: usize, k: usize| {
        (0..k)
            .map(|i| (n - i) as f64 / (i + 1) as f64)
            .product::<f64>()
    };
    choose(garden.sites.len(), garden.greens)
        * choose(garden.sites.len() - garden.greens, garden.reds)
}

pub(crate) fn every_placement(garden: &Garden) -> impl Iterator<Item = Placement> {
    let sites = || garden.sites.iter().copied();
    sites().combinations(garden.greens).flat_map(move |green| {
        let free = sites().filter(|site| !green.contains(site)).collect_vec();
        let reds = free.into_iter().combinations(garden.reds);
        reds.map(move |red| Placement {
            green: green.clone(),
            red,
        })
    })
}

/// Plays out every placement.
pub(crate) fn brute_force(garden: &Garden, budget: &Budget) -> Planting {
    Finding::of(|Incumbent { best, .. }| {
        for placement in every_placement(garden) {
            budget.check()?;
            let flowers = grow(garden, &placement).flowers();
            if best.as_ref().is_none_or(|(most, _)| flowers > *most) {
                *best = Some((flowers, placement));
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn illegal_placements_are_named() {
        let garden: Garden = "1 5 1 1\n2 1 2 1 2".parse().unwrap();
        let check = |green: &[usize], red: &[usize], claimed| {
            verify(
                &garden,
                &Placement {
                    green: green.to_vec(),
                    red: red.to_vec(),
                },
                claimed,
            )
        };
        assert_eq!(check(&[0], &[4], Some(1)), Ok(1));
        assert_eq!(
            check(&[0], &[4], Some(2)).unwrap_err(),
            "the placement grows 1 flower, not 2"
        );
        assert_eq!(
            check(&[0], &[0], None).unwrap_err(),
            "the site r1c1 has more than one dose"
        );
        assert_eq!(
            check(&[0], &[1], None).unwrap_err(),
            "the red dose at r1c2 is not on a site"
        );
        assert_eq!(
            check(&[], &[4], None).unwrap_err(),
            "the garden needs 1 green dose and the placement has 0"
        );
    }
}
