//! The gardens of a suite. A file holds only one, so most are the best of many by what they are
//! meant to show.

use itertools::Itertools;
use rand::RngExt;

use super::recipe::{Draw, Recipe};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::random::Rng;
use crate::garden::families::{Doses, Family, any_family, of_family, scattered};
use crate::garden::rules::{Bloom, grow};
use crate::garden::{Garden, Ground, Placement, native};
use crate::puzzle::PuzzleKind;
use crate::puzzle::judge::{self, SITES};

const SIDE: usize = *judge::sides(PuzzleKind::Garden).end();
const LARGEST: Size = Size {
    rows: SIDE,
    columns: SIDE,
};
const SMALL: Size = Size {
    rows: 7,
    columns: 8,
};

pub(super) const RECIPES: &[Recipe<Garden>] = &[
    ("smallest, with flowers", |_| Ok(drawn(&["21", "12"], 1, 1))),
    ("smallest, with the sites side by side", |_| {
        Ok(drawn(&["22", "11"], 1, 1))
    }),
    ("smallest, with the sites cut off", |_| {
        Ok(drawn(&["20", "02"], 1, 1))
    }),
    ("smallest, with flowers on unused sites", |_| {
        Ok(drawn(&["22", "22"], 1, 1))
    }),
    ("a dose on every cell", |_| {
        Ok(drawn(&["22222", "22222"], 5, 5))
    }),
    ("two rows", |draw| {
        fertile(draw, 10, |rng| field(rng, Size::new(2, SIDE), 0.05, 3, 2))
    }),
    ("two columns", |draw| {
        fertile(draw, 10, |rng| field(rng, Size::new(SIDE, 2), 0.05, 2, 3))
    }),
    ("islands", |draw| {
        fertile(draw, 30, |rng| field(rng, Size::new(9, 12), 0.5, 2, 2))
    }),
    ("a spare green dose does harm", |draw| {
        draw.best_of(300, |rng| crowded(rng, 3, 1), harm_of_a_dose)
    }),
    ("a spare red dose does harm", |draw| {
        draw.best_of(300, |rng| crowded(rng, 2, 4), harm_of_a_dose)
    }),
    ("flowers block the way", |draw| {
        draw.best_of(100, |rng| field(rng, SMALL, 0.2, 2, 2), blocked_flowers)
    }),
    ("flowers block the way of two doses", |draw| {
        draw.best_of(
            100,
            |rng| {
                scattered(
                    rng,
                    SMALL,
                    0.15,
                    Doses {
                        sites: 2,
                        greens: 1,
                        reds: 1,
                    },
                )
            },
            blocked_flowers,
        )
    }),
    ("only the first sites are best", |draw| {
        one_best(draw, 2, 1, &[0, 1])
    }),
    ("only the last sites are best", |draw| {
        one_best(draw, 1, 2, &[SITES - 2, SITES - 1])
    }),
    ("only the first and the last site are best", |draw| {
        one_best(draw, 1, 1, &[0, SITES - 1])
    }),
    ("all ten sites matter", |draw| {
        draw.best_of(
            60,
            |rng| field(rng, Size::new(10, 11), 0.1, 5, 5),
            sites_that_matter,
        )
    }),
    ("late flowers, small", |draw| {
        late(draw, Size::new(7, 7), 300)
    }),
    ("late flowers", |draw| late(draw, Size::new(13, 15), 150)),
    ("late flowers, largest", |draw| {
        draw.best_of(
            20,
            |rng| of_family(rng, Family::Mirrored, LARGEST, 4),
            last_flower,
        )
    }),
    ("a corridor", |draw| {
        draw.best_of(
            10,
            |rng| of_family(rng, Family::Corridor, Size::new(11, 8), 2),
            last_flower,
        )
    }),
    ("the longest corridor", |draw| {
        draw.best_of(
            20,
            |rng| of_family(rng, Family::Corridor, LARGEST, 2),
            last_flower,
        )
    }),
    ("a maze", |draw| {
        fertile(draw, 10, |rng| {
            of_family(rng, Family::Maze, Size::new(21, 30), SITES)
        })
    }),
    ("the largest maze", |draw| {
        fertile(draw, 5, |rng| of_family(rng, Family::Maze, LARGEST, SITES))
    }),
    ("largest, with clustered sites", |draw| {
        fertile(draw, 5, |rng| {
            of_family(rng, Family::Clustered, LARGEST, SITES)
        })
    }),
    ("largest, with the most flowers", |draw| {
        fertile(draw, 20, |rng| even_field(rng, 5, 5))
    }),
    ("largest, with one green and five red", |draw| {
        Ok(field(&mut draw.rng, LARGEST, 0.1, 1, 5))
    }),
    ("largest, with five green and one red", |draw| {
        Ok(field(&mut draw.rng, LARGEST, 0.25, 5, 1))
    }),
    ("slowest: no lakes and the most placements", |draw| {
        Ok(field(&mut draw.rng, LARGEST, 0.0, 3, 4))
    }),
    ("slowest, and all sites can meet", |draw| {
        Ok(even_field(&mut draw.rng, 4, 3))
    }),
    ("of any kind", |draw| {
        fertile(draw, 3, |rng| any_family(rng, 20, SITES))
    }),
];

fn rebuilt(size: Size, ground: Vec<Ground>, greens: usize, reds: usize) -> Garden {
    Garden::new(size.rows, size.columns, ground, greens, reds)
        .expect("a recipe has a site for each dose")
}

fn drawn(rows: &[&str], greens: usize, reds: usize) -> Garden {
    let ground = |digit: u8| [Ground::Lake, Ground::Land, Ground::Site][usize::from(digit - b'0')];
    rebuilt(
        Size::new(rows.len(), rows[0].len()),
        rows.concat().bytes().map(ground).collect(),
        greens,
        reds,
    )
}

fn field(rng: &mut Rng, size: Size, lakes: f64, greens: usize, reds: usize) -> Garden {
    scattered(
        rng,
        size,
        lakes,
        Doses {
            sites: SITES,
            greens,
            reds,
        },
    )
}

/// Few cells, and no site to spare.
fn crowded(rng: &mut Rng, greens: usize, reds: usize) -> Garden {
    scattered(
        rng,
        Size::new(4, 5),
        0.1,
        Doses {
            sites: greens + reds,
            greens,
            reds,
        },
    )
}

/// No lakes, and all sites on one colour of the chessboard, so that any two colours meet in
/// flowers.
fn even_field(rng: &mut Rng, greens: usize, reds: usize) -> Garden {
    let mut ground = vec![Ground::Land; LARGEST.area()];
    let cells = std::iter::repeat_with(|| rng.random_range(0..LARGEST.area()));
    let even = cells.filter(|cell| (cell / SIDE + cell % SIDE).is_multiple_of(2));
    even.unique()
        .take(SITES)
        .for_each(|site| ground[site] = Ground::Site);
    rebuilt(LARGEST, ground, greens, reds)
}

fn best(garden: &Garden, budget: &Budget) -> Result<(usize, Placement), Stop> {
    Ok(native::solve(garden, 1, budget)
        .complete()?
        .best
        .expect("every garden has a placement"))
}

fn fertile(
    draw: &mut Draw,
    tries: usize,
    make: impl Fn(&mut Rng) -> Garden,
) -> Result<Garden, Stop> {
    draw.best_of(tries, make, |garden, budget| Ok(best(garden, budget)?.0))
}

/// The seconds that these doses, spreading alone, take to each cell.
fn distances(garden: &Garden, from: &[usize]) -> Vec<Option<u32>> {
    let growth = grow(
        garden,
        &Placement {
            green: from.to_vec(),
            red: Vec::new(),
        },
    );
    growth
        .0
        .iter()
        .map(|cell| cell.map(|(second, _)| second))
        .collect()
}

/// The second of the last flower of a best placement.
fn last_flower(garden: &Garden, budget: &Budget) -> Result<u32, Stop> {
    let cells = grow(garden, &best(garden, budget)?.1)
        .0
        .into_iter()
        .flatten();
    Ok(cells
        .filter(|&(_, bloom)| bloom == Bloom::Flower)
        .map(|(second, _)| second)
        .max()
        .unwrap_or(0))
}

/// A garden with one placement but for the colours, whose last flower comes long after the longest
/// distance.
fn late(draw: &mut Draw, size: Size, tries: usize) -> Result<Garden, Stop> {
    let delay = |garden: &Garden, budget: &Budget| {
        let land = (0..size.area()).filter(|&cell| garden.is_land(cell));
        let longest = land
            .flat_map(|cell| distances(garden, &[cell]))
            .flatten()
            .max()
            .unwrap_or(0);
        Ok(i64::from(last_flower(garden, budget)?) - i64::from(longest))
    };
    draw.best_of(
        tries,
        |rng| of_family(rng, Family::Mirrored, size, 2),
        delay,
    )
}

/// The flowers that would be gained if a dose of the commoner colour could be left out.
fn harm_of_a_dose(garden: &Garden, budget: &Budget) -> Result<usize, Stop> {
    let Garden {
        size, greens, reds, ..
    } = *garden;
    let (greens, reds) = if greens > reds {
        (greens - 1, reds)
    } else {
        (greens, reds - 1)
    };
    let fewer = rebuilt(size, garden.ground.clone(), greens, reds);
    Ok(best(&fewer, budget)?
        .0
        .saturating_sub(best(garden, budget)?.0))
}

/// The cells that are equally far from both colours of a best placement, and yet do not flower.
fn blocked_flowers(garden: &Garden, budget: &Budget) -> Result<usize, Stop> {
    let (flowers, Placement { green, red }) = best(garden, budget)?;
    let pairs = distances(garden, &green)
        .into_iter()
        .zip(distances(garden, &red));
    Ok(pairs
        .filter(|(green, red)| green.is_some() && green == red)
        .count()
        .saturating_sub(flowers))
}

/// The sites that every best placement needs a dose on, of those that it has one on.
fn needed_sites(garden: &Garden, sites: &[usize], budget: &Budget) -> Result<usize, Stop> {
    let (flowers, Placement { green, red }) = best(garden, budget)?;
    let mut needed = 0;
    for &site in sites
        .iter()
        .filter(|site| green.contains(site) || red.contains(site))
    {
        let mut ground = garden.ground.clone();
        ground[site] = Ground::Land;
        let reds = garden.reds.min(garden.sites.len() - 1 - garden.greens);
        needed += usize::from(
            best(&rebuilt(garden.size, ground, garden.greens, reds), budget)?.0 < flowers,
        );
    }
    Ok(needed)
}

fn sites_that_matter(garden: &Garden, budget: &Budget) -> Result<usize, Stop> {
    needed_sites(garden, &garden.sites, budget)
}

/// A garden whose most flowers need the sites at these places in reading order, which a loop that
/// is off by one misses.
fn one_best(draw: &mut Draw, greens: usize, reds: usize, places: &[usize]) -> Result<Garden, Stop> {
    let needed = |garden: &Garden, budget: &Budget| {
        needed_sites(
            garden,
            &places
                .iter()
                .map(|&place| garden.sites[place])
                .collect_vec(),
            budget,
        )
    };
    draw.best_of(400, |rng| field(rng, SMALL, 0.15, greens, reds), needed)
}
