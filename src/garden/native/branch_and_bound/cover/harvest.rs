//! Turns the flowers of a play into as few new terms as it can.
//!
//! A term for each colouring would be right, but the search slows down with every term. Often an
//! older term of the cell, on fewer sites, already covers a colouring. Or it would, but for some of
//! its killers: then it is *widened*, by dropping those. A widened term is met by all placements
//! that met it before, so nothing that was covered is lost.
//!
//! A set of colourings is a word here, with one in each bit or *lane*, as in [`Colourings`].

use crate::base::bits::members;
use crate::garden::Garden;
use crate::garden::native::branch_and_bound::term::Term;
use crate::garden::native::play::Colourings;

/// A play with no more flowering cases than this is not worth more terms. So it may widen a term
/// even if that then covers colourings without a flower.
const FEW_FLOWERS: usize = 8;

/// A cell that flowers in some lanes of a play, unless one of `killers` is used.
pub(super) struct Flowering {
    pub cell: usize,
    pub killers: u64,
    pub lanes: u64,
}

/// The flowers of one play.
pub(super) struct Harvest {
    pub used: u64,
    /// The lanes that the doses allow.
    pub legal: u64,
    /// The cases whose cell flowered, even if their killers leave too few sites for a flowering.
    pub flowering_cases: usize,
    pub flowerings: Vec<Flowering>,
}

/// For each site, the lanes in which it is green.
type GreenLanes = [u64; Garden::MAX_SITES];

/// An older term that would cover some lanes if it were widened. The one that loses the fewest
/// killers is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Widening {
    killers_lost: u32,
    term: usize,
    lanes: u64,
}

impl Harvest {
    /// Covers its flowerings in the `terms` of each cell.
    pub fn add_to(&self, terms: &mut [Vec<Term>]) {
        let green_lanes = Colourings::green_lanes(self.used);
        for flowering in &self.flowerings {
            let terms = &mut terms[flowering.cell];
            let uncovered = self.reuse(terms, flowering, &green_lanes);
            terms.extend(members(uncovered).map(|lane| Term {
                sites: self.used,
                green: self.green_sites(lane, &green_lanes),
                killers: flowering.killers,
            }));
        }
    }

    /// Covers what it can with older terms, widened or not. Returns the lanes that are left.
    fn reuse(&self, terms: &mut [Term], flowering: &Flowering, green_lanes: &GreenLanes) -> u64 {
        let mut uncovered = flowering.lanes;
        let mut widenings = Vec::new();
        for (number, term) in terms.iter().enumerate() {
            if term.sites & !self.used != 0 {
                continue;
            }
            let lanes = lanes_with_colours_of(term, green_lanes);
            match (term.killers & !flowering.killers).count_ones() {
                0 => uncovered &= !lanes,
                killers_lost => widenings.push(Widening {
                    killers_lost,
                    term: number,
                    lanes,
                }),
            }
        }
        widenings.retain(|widening| widening.lanes & uncovered != 0);
        widenings.sort_unstable();
        for Widening { term, lanes, .. } in widenings {
            let helps = lanes & uncovered != 0;
            let overcounts = lanes & self.legal & !uncovered != 0;
            if helps && (!overcounts || self.flowering_cases <= FEW_FLOWERS) {
                terms[term].killers &= flowering.killers;
                uncovered &= !lanes;
            }
        }
        uncovered
    }

    fn green_sites(&self, lane: usize, green_lanes: &GreenLanes) -> u64 {
        members(self.used)
            .map(|site| (green_lanes[site] >> lane & 1) << site)
            .sum()
    }
}

/// The lanes in which a term's sites have its colours, or their swap.
fn lanes_with_colours_of(term: &Term, green_lanes: &GreenLanes) -> u64 {
    let mut as_given = u64::MAX;
    let mut swapped = u64::MAX;
    for site in members(term.coloured_sites()) {
        let agreeing = if term.green >> site & 1 == 1 {
            green_lanes[site]
        } else {
            !green_lanes[site]
        };
        as_given &= agreeing;
        swapped &= !agreeing;
    }
    as_given | swapped
}
