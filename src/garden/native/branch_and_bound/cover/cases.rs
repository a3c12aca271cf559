//! The cases of a cell, and how one is split into flowerings and further cases.

use super::harvest::{Flowering, Harvest};
use super::suspects::{Surroundings, Suspects};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::native::play::{Colourings, Field};

/// The memory of a case or of a term, in a list that may have grown to twice its length and is
/// copied once to be sorted.
pub(super) const BYTES_PER_CASE: usize = 3 * size_of::<Case>();

/// The placements that have a dose on all of `used` and none of `unused`, as they concern one cell.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub cell: usize,
    pub used: u64,
    pub unused: u64,
}

/// A case for each cell and each pair of equally far sites that can be its first two used ones, in
/// the cell's order from the nearest.
pub(super) fn first_cases(
    field: &Field,
    surroundings: &Surroundings,
    budget: &Budget,
) -> Result<Vec<Case>, Stop> {
    let mut cases = Vec::new();
    for cell in 0..field.cells() {
        budget.require_room(cases.len() * BYTES_PER_CASE)?;
        let nearest = surroundings.of(cell);
        let mut before_first = 0;
        for (place, first) in nearest.iter().enumerate() {
            let equally_far = nearest[place + 1..]
                .iter()
                .take_while(|second| second.distance == first.distance);
            let mut unused = before_first;
            for second in equally_far {
                if leaves_enough(field, unused) {
                    let used = first.site | second.site;
                    cases.push(Case { cell, used, unused });
                }
                unused |= second.site;
            }
            before_first |= first.site;
        }
    }
    Ok(cases)
}

/// Whether all doses find a site without the `unused` ones. If not, the case has no placement.
fn leaves_enough(field: &Field, unused: u64) -> bool {
    field.sites.len() - unused.count_ones() as usize >= field.doses()
}

/// What the cases of one set of used sites give.
pub(super) struct Split {
    /// For their placements that use no suspect.
    pub harvest: Harvest,
    /// For all their other placements.
    pub further: Vec<Case>,
}

/// One thread's memory for splitting cases.
pub(super) struct Splitter<'a> {
    field: &'a Field,
    surroundings: &'a Surroundings,
    play: Colourings<'a>,
    suspects: Suspects<'a>,
}

impl<'a> Splitter<'a> {
    pub fn new(field: &'a Field, surroundings: &'a Surroundings) -> Self {
        Self {
            field,
            surroundings,
            play: Colourings::new(field),
            suspects: Suspects::new(field, surroundings),
        }
    }

    /// Splits cases that all have the same used sites.
    pub fn split(&mut self, cases: &[Case]) -> Split {
        let used = cases[0].used;
        self.play.play(used);
        let fates = self.play.fates();
        let has_doses_left = (used.count_ones() as usize) < self.field.doses();
        let mut flowering_cases = 0;
        let mut flowerings = Vec::new();
        let mut further = Vec::new();
        for case in cases {
            let suspects = self.suspects.of(case.cell, used, fates) & !used;
            let flowering = Flowering {
                cell: case.cell,
                killers: case.unused | suspects,
                lanes: fates[case.cell].flowers,
            };
            if flowering.lanes != 0 {
                flowering_cases += 1;
                if leaves_enough(self.field, flowering.killers) {
                    flowerings.push(flowering);
                }
            }
            if has_doses_left {
                self.add_further_cases(case, suspects, &mut further);
            }
        }
        let harvest = Harvest {
            used,
            legal: self.play.legal(),
            flowering_cases,
            flowerings,
        };
        Split { harvest, further }
    }

    /// Adds a case for each suspect, in which it is used and the suspects before it are not.
    fn add_further_cases(&self, case: &Case, suspects: u64, further: &mut Vec<Case>) {
        let open = suspects & !case.unused;
        let nearest = self.surroundings.of(case.cell).iter();
        let mut unused = case.unused;
        for suspect in nearest
            .filter(|near| near.site & open != 0)
            .take(open.count_ones() as usize)
        {
            if leaves_enough(self.field, unused) {
                further.push(Case {
                    cell: case.cell,
                    used: case.used | suspect.site,
                    unused,
                });
            }
            unused |= suspect.site;
        }
    }
}
