//! The stages of the search: a good placement, the terms, and passes over the tree.
//!
//! A *pass* looks for the best placement with more flowers than some floor. If there is none, it
//! has proved that floor to be a bound. The first pass has a high floor, so it is quick, and leaves
//! a bound in case time runs out. The last starts from the best placement known, and so proves the
//! optimum.
//!
//! Two sites can be equally far from a cell only if they have the same *parity*, their colour on a
//! chessboard. So good placements keep mostly to one parity, and a pass is two walks: over the
//! placements with at least half of their sites on the commoner parity, and over all the others.

use fearless_simd::Level;
use itertools::Itertools;

use super::node::{Goal, Picks, Quorum};
use super::term::Term;
use super::walk::Tree;
use super::words::Words;
use super::{anneal, cover, pockets};
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Incumbent, Stop};
use crate::garden::native::play::{Field, Placed, Played, Player, UNREACHED};
use crate::garden::{Garden, Planting};

/// The floor of the first pass, as a multiple of the flowers that annealing has found.
const HIGH_FLOOR: f64 = 1.8;
/// A run of annealing has this many plays for each site.
const PLAYS_PER_SITE: usize = 40;
/// But its plays have no more cells than this in all, so that a large garden gets on to the terms.
const MOST_CELLS_ANNEALED: usize = 40_000_000;

/// Whether every distance and every second of a play fits its type, as the terms need.
pub(in crate::garden::native) fn applies_to(garden: &Garden) -> bool {
    garden.land() < usize::from(UNREACHED - 1)
}

pub(in crate::garden::native) fn solve(
    level: Level,
    garden: &Garden,
    threads: usize,
    budget: &Budget,
) -> Planting {
    let plays = PLAYS_PER_SITE * garden.sites.len();
    solve_after(plays, level, garden, threads, budget)
}

/// Searches after runs of annealing with so many plays each.
pub(crate) fn solve_after(
    plays: usize,
    level: Level,
    garden: &Garden,
    threads: usize,
    budget: &Budget,
) -> Planting {
    let mut field = Field::new(garden);
    pockets::flood(&mut field);
    let sites = (0..garden.sites.len()).collect_vec();
    let mut search = Search {
        level,
        field: &field,
        threads,
        budget,
        parities: parities(garden),
        best: Player::new(&field).play(Placed::first_of(&sites, &field)),
        bound: None,
    };
    let stop = search.run(plays).err();
    let incumbent = Incumbent {
        best: Some((search.best.flowers, search.best.placed.on(garden))),
        bound: search.bound.filter(|_| stop.is_some()),
    };
    Finding {
        value: incumbent,
        stop,
    }
}

/// The sites of each parity, the larger set first.
fn parities(garden: &Garden) -> [u64; 2] {
    let mut sets = [0_u64; 2];
    for (site, &cell) in garden.sites.iter().enumerate() {
        let (row, column) = garden.size.position(cell);
        sets[(row + column) % 2] |= 1 << site;
    }
    let [even, odd] = sets;
    if odd.count_ones() >= even.count_ones() {
        [odd, even]
    } else {
        [even, odd]
    }
}

struct Search<'a> {
    level: Level,
    field: &'a Field,
    threads: usize,
    budget: &'a Budget,
    parities: [u64; 2],
    best: Played,
    /// No placement grows more flowers than this.
    bound: Option<usize>,
}

impl Search<'_> {
    fn run(&mut self, plays: usize) -> Result<(), Stop> {
        self.anneal(plays)?;
        let terms = cover::terms(self.field, self.threads, self.budget)?;
        if self.field.doses() <= u16::CAPACITY {
            self.make_passes::<u16>(terms)
        } else {
            self.make_passes::<u64>(terms)
        }
    }

    /// Two runs for each parity.
    fn anneal(&mut self, plays: usize) -> Result<(), Stop> {
        let plays = plays.min(MOST_CELLS_ANNEALED / self.field.cells());
        for (seed, preferred) in (0..).zip(self.parities.repeat(2)) {
            let run = anneal::Run {
                seed,
                plays,
                preferred,
            };
            run.improve(&mut self.best, self.field, self.budget)?;
        }
        Ok(())
    }

    fn make_passes<P: Picks>(&mut self, terms: Vec<Vec<Term>>) -> Result<(), Stop> {
        let cells_with_terms = terms.iter().filter(|terms| !terms.is_empty()).count();
        self.bound = Some(cells_with_terms);
        let tree = Tree {
            level: self.level,
            field: self.field,
            words: Words::<P>::new(terms, self.field, self.budget)?,
            budget: self.budget,
            threads: self.threads,
        };
        let annealed = self.best.flowers;
        let floors = [(annealed as f64 * HIGH_FLOOR) as usize, annealed];
        for floor in floors.into_iter().dedup() {
            if floor >= cells_with_terms {
                continue;
            }
            for quorum in self.quorums() {
                let goal = Goal {
                    greens: self.field.greens,
                    reds: self.field.reds,
                    quorum,
                    floor,
                };
                tree.search(goal, &mut self.best)?;
            }
            self.bound = Some(floor.max(self.best.flowers));
            if self.best.flowers >= floor {
                break;
            }
        }
        Ok(())
    }

    /// Two quorums, of which every placement fills just one. That of the best placement comes
    /// first, as the likelier to have a better one.
    fn quorums(&self) -> [Quorum; 2] {
        let [commoner, rarer] = self.parities;
        let half_or_more = Quorum {
            sites: commoner,
            count: self.field.doses().div_ceil(2),
        };
        let more_than_half = Quorum {
            sites: rarer,
            count: self.field.doses() / 2 + 1,
        };
        if (self.best.placed.used() & commoner).count_ones() as usize >= half_or_more.count {
            [half_or_more, more_than_half]
        } else {
            [more_than_half, half_or_more]
        }
    }
}
