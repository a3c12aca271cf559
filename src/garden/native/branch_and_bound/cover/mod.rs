//! Finds terms that *cover* every flower: if a cell flowers in a placement, the placement meets one
//! of that cell's terms.
//!
//! The placements are split into *cases*, for each cell separately (`cases`). A case says that some
//! sites are used and some are unused, and leaves the others open.
//!
//! 1. A cell can flower only if its two nearest used sites are equally far. So its first cases are
//!    the pairs that can be those two, with every other site before the second unused, in a
//!    fixed order by distance.
//! 2. The used sites of a case are played out alone, in all their colourings.
//! 3. The *suspects* are the other sites that could change what became of the cell (`suspects`).
//! 4. If no suspect is used, the cell fares as in that play. So each colouring in which it flowered
//!    gives a term, whose *killers*, the sites that it needs to be unused, are the suspects and
//!    the case's unused sites (`harvest`).
//! 5. Otherwise some suspect is the first that is used. That gives a further case for each suspect,
//!    with one more used site, and those go back to step 2.
//!
//! # An example
//!
//! ```text
//! . A .
//! B x C
//! ```
//!
//! With three doses or more and further sites elsewhere, x starts with the cases "A and B used",
//! "A and C used, B unused" and "B and C used, A unused". In the first, x flowers if A and B
//! differ, and C is a suspect. That gives the term "A and B differ, C unused", and the further case
//! "A, B and C used". This has no suspects, and x flowers in it unless all three are alike.
//!
//! # Why no flower is missed
//!
//! Each flower of each placement falls into a case of step 1. Steps 4 and 5 divide all placements
//! of a case between them, so the flower is either covered or passed on to a further case. Cases
//! end, because each has more used sites than the last. Where they grow too large or too many, a
//! case becomes a term as it stands, with no colours, which all of its placements meet.

mod cases;
mod harvest;
mod suspects;

use std::cmp::Reverse;

use itertools::Itertools;

use super::term::Term;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::system::queue::Queue;
use crate::garden::native::play::{Colourings, Field};
use cases::{BYTES_PER_CASE, Case, Split, Splitter, first_cases};
use suspects::Surroundings;

/// Past this many cells in all plays together, or this many cases, no more cases are split. These
/// limit the time and the memory, at the price of a weaker bound.
const MOST_CELLS_PLAYED: usize = 250_000_000;
const MOST_CASES: usize = 2_000_000;
/// The limits are looked at between batches of plays with this many cells, so the terms do not
/// depend on the threads.
const CELLS_PER_BATCH: usize = 3_000_000;

/// The terms of each cell.
pub(super) fn terms(
    field: &Field,
    threads: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Term>>, Stop> {
    let surroundings = Surroundings::new(field, budget)?;
    let mut cases = first_cases(field, &surroundings, budget)?;
    let mut cover = Cover {
        field,
        surroundings: &surroundings,
        threads,
        budget,
        terms: vec![Vec::new(); field.cells()],
        plays: 0,
        further_cases: 0,
    };
    while !cases.is_empty() {
        cases = cover.round(cases)?;
    }
    Ok(cover.terms)
}

struct Cover<'a> {
    field: &'a Field,
    surroundings: &'a Surroundings,
    threads: usize,
    budget: &'a Budget,
    terms: Vec<Vec<Term>>,
    plays: usize,
    further_cases: usize,
}

impl Cover<'_> {
    /// Deals with cases that have equally many used sites, and returns those with one more.
    fn round(&mut self, mut cases: Vec<Case>) -> Result<Vec<Case>, Stop> {
        let fits_a_play = cases[0].used.count_ones() as usize <= Colourings::MOST_SITES;
        // One play serves all cases with the same used sites. Those that serve the most go first.
        cases.sort_by_key(|case| case.used);
        let mut groups = cases.chunk_by(|a, b| a.used == b.used).collect_vec();
        groups.sort_by_key(|group| Reverse(group.len()));

        let mut further = Vec::new();
        for batch in groups.chunks(CELLS_PER_BATCH.div_ceil(self.field.cells())) {
            let terms: usize = self.terms.iter().map(Vec::len).sum();
            let held = cases.len() + further.len() + terms;
            self.budget.require_room(held * BYTES_PER_CASE)?;
            if !fits_a_play || self.is_spent() {
                for case in batch.iter().copied().flatten() {
                    self.terms[case.cell].push(Term::colourless(case.used, case.unused));
                }
                continue;
            }
            self.plays += batch.len();
            for split in self.split_all(batch)? {
                split.harvest.add_to(&mut self.terms);
                self.further_cases += split.further.len();
                further.extend(split.further);
            }
        }
        Ok(further)
    }

    fn is_spent(&self) -> bool {
        self.plays * self.field.cells() > MOST_CELLS_PLAYED || self.further_cases > MOST_CASES
    }

    /// Splits each group of cases on some thread. The results keep the order of the groups.
    fn split_all(&self, groups: &[&[Case]]) -> Result<impl Iterator<Item = Split> + use<>, Stop> {
        let queue = Queue::new(groups.len() as u64);
        let by_thread = queue.share_out(self.threads, self.budget, || {
            let mut splitter = Splitter::new(self.field, self.surroundings);
            let mut splits = Vec::new();
            for number in queue.jobs() {
                self.budget.check()?;
                splits.push((number, splitter.split(groups[number as usize])));
            }
            Ok(splits)
        });
        let by_thread = by_thread.into_iter().collect::<Result<Vec<_>, Stop>>()?;
        let in_order = by_thread.into_iter().kmerge_by(|a, b| a.0 < b.0);
        Ok(in_order.map(|(_, split)| split))
    }
}
