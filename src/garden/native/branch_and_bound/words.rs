//! The terms as bit sets, and what is left of them as sites are picked.
//!
//! Many cells have terms with the same sites and colours, which differ only in their killers. Up to
//! 64 such terms make a *word*, one bit each, so a pick removes all that it kills in one operation.
//!
//! A word is *live* at a node if a placement below may still meet one of its terms: some term is
//! not killed, and the sites that it misses are candidates, and no more than the picks left.

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::node::{Child, Picks};
use super::term::Term;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::Garden;
use crate::garden::native::play::Field;

const TERMS_PER_WORD: usize = u64::BITS as usize;

/// What is left of a word at a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Live<P> {
    /// Its terms that no pick has killed.
    pub terms: u64,
    /// Its sites that are not picked yet.
    pub missing: u64,
    /// Its number among the [`Words`].
    pub word: u32,
    /// The picks whose colour it asks for.
    pub asked: P,
    /// Those of them that it has green.
    pub green: P,
}

pub(super) struct Words<P> {
    /// Every word, before any pick.
    pub at_root: Vec<Live<P>>,
    /// Each word's green sites, as in [`Term::green`].
    pub green_sites: Vec<u64>,
    /// For each word and site, the terms that the site kills.
    pub killed_by_word: Vec<[u64; Garden::MAX_SITES]>,
    /// The same for each site and word, which is the order in which a pick reads it.
    killed_by_site: Vec<Vec<u64>>,
}

impl<P: Picks> Words<P> {
    /// Packs the terms of all cells. Which cell a term came from no longer matters.
    pub fn new(terms: Vec<Vec<Term>>, field: &Field, budget: &Budget) -> Result<Self, Stop> {
        let sites = field.sites.len();
        let terms = sorted(terms);
        let words = terms
            .chunk_by(|a, b| a.green == b.green && a.sites == b.sites)
            .flat_map(|alike| alike.chunks(TERMS_PER_WORD))
            .collect_vec();
        // A walk may have every word live at each of its picks.
        let killers = (Garden::MAX_SITES + sites) * size_of::<u64>();
        let bytes_per_word = killers + (1 + field.doses()) * size_of::<Live<P>>();
        budget.require_room(size_of_val(&terms[..]) + words.len() * bytes_per_word)?;

        let at_root = (0..).zip(&words).map(|(word, terms)| Live {
            terms: u64::MAX >> (TERMS_PER_WORD - terms.len()),
            missing: terms[0].sites,
            word,
            ..Live::default()
        });
        let killed_by_word: Vec<[u64; Garden::MAX_SITES]> = words
            .iter()
            .map(|terms| std::array::from_fn(|site| killed(terms, site)))
            .collect();
        let killed_by_site = (0..sites)
            .map(|site| killed_by_word.iter().map(|killed| killed[site]).collect())
            .collect();
        Ok(Self {
            at_root: at_root.collect(),
            green_sites: words.iter().map(|terms| terms[0].green).collect(),
            killed_by_word,
            killed_by_site,
        })
    }

    /// The words that are live at `child`, of those that were live at its parent.
    pub fn live_at<'a>(
        &self,
        level: Level,
        child: Child<P>,
        picks_left: usize,
        at_parent: &[Live<P>],
        buffer: &'a mut Vec<Live<P>>,
    ) -> &'a [Live<P>] {
        if buffer.len() < at_parent.len() {
            buffer.resize(at_parent.len(), Live::default());
        }
        let count = dispatch!(level, _ => self.keep_live(child, picks_left, at_parent, buffer));
        &buffer[..count]
    }

    /// Returns how many are kept. Which words stay is hard to predict, so each is written, and then
    /// counted or not.
    #[inline(always)]
    fn keep_live(
        &self,
        Child { site, node }: Child<P>,
        picks_left: usize,
        at_parent: &[Live<P>],
        kept: &mut [Live<P>],
    ) -> usize {
        let pick = node.depth - 1;
        let green_sites = self.green_sites.as_slice();
        let killed = &self.killed_by_site[site][..green_sites.len()];
        let mut count = 0;
        for live in at_parent {
            let green = green_sites[live.word as usize];
            let asks_for_colour = (live.missing >> site) & u64::from(green != 0);
            let asks_for_green = asks_for_colour & (green >> site);
            let terms = live.terms & !killed[live.word as usize];
            let missing = live.missing & !(1 << site);
            kept[count] = Live {
                terms,
                missing,
                word: live.word,
                asked: P::from_bits(live.asked.bits() | asks_for_colour << pick),
                green: P::from_bits(live.green.bits() | asks_for_green << pick),
            };
            let has_candidates = missing & !node.candidates == 0;
            let has_picks = missing.count_ones() as usize <= picks_left;
            count += usize::from((terms != 0) & has_candidates & has_picks);
        }
        count
    }
}

/// One list, in which terms with the same sites and colours stand together.
fn sorted(terms: Vec<Vec<Term>>) -> Vec<Term> {
    let mut terms = terms.concat();
    terms.sort_by_key(|term| (term.green, term.sites));
    terms
}

/// The terms of a word that `site` kills.
fn killed(word: &[Term], site: usize) -> u64 {
    word.iter()
        .enumerate()
        .map(|(bit, term)| (term.killers >> site & 1) << bit)
        .sum()
}
