//! Plays out every colouring of a few sites at once, one in each lane of a word.
//!
//! Swapping the colours changes no flower, so the last site is always red. Bit n of a lane's number
//! says whether the nth site is green. For the sites A, B and C:
//!
//! ```text
//! lane   0     1       2       3
//! A      red   green   red     green
//! B      red   red     green   green
//! C      red   red     red     red
//! ```

use super::distances::UNREACHED;
use super::field::Field;
use crate::base::bits::members;
use crate::garden::Garden;

/// For each n, the lanes whose number has bit n.
const LANES_WITH_BIT: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// What became of a cell.
#[derive(Clone, Copy)]
pub(crate) struct Fate {
    /// The lanes in which it is land that nothing reached.
    pub dry: u64,
    /// The lanes in which it flowered.
    pub flowers: u64,
    /// The last second at which it was reached in any lane.
    pub latest: u16,
}

impl Fate {
    fn dry_in(dry: u64) -> Self {
        Self {
            dry,
            flowers: 0,
            latest: 0,
        }
    }
}

/// The lanes of each colour.
#[derive(Clone, Copy, Default)]
struct Colours {
    green: u64,
    red: u64,
}

impl Colours {
    fn either(self) -> u64 {
        self.green | self.red
    }
}

pub(crate) struct Colourings<'a> {
    field: &'a Field,
    legal: u64,
    fates: Vec<Fate>,
    /// The cells that took a colour a second ago, with what they pass on.
    front: Vec<(usize, Colours)>,
    /// For each cell, what reaches it in this second.
    offers: Vec<Colours>,
    /// The cells that have an offer. Only a prefix is in use.
    offered: Vec<u32>,
}

impl<'a> Colourings<'a> {
    /// The most sites whose colourings fit a word.
    pub const MOST_SITES: usize = LANES_WITH_BIT.len() + 1;

    pub fn new(field: &'a Field) -> Self {
        Self {
            field,
            legal: 0,
            fates: Vec::new(),
            front: Vec::new(),
            offers: vec![Colours::default(); field.cells()],
            offered: vec![0; field.cells() + 1],
        }
    }

    /// For each of the `used` sites, the lanes in which it is green.
    pub fn green_lanes(used: u64) -> [u64; Garden::MAX_SITES] {
        let mut green_lanes = [0; Garden::MAX_SITES];
        let all_but_last = members(used).take(used.count_ones() as usize - 1);
        for (place, site) in all_but_last.enumerate() {
            green_lanes[site] = LANES_WITH_BIT[place];
        }
        green_lanes
    }

    /// The lanes of the last play for which there are doses enough, as they stand or swapped. No
    /// others are played.
    pub fn legal(&self) -> u64 {
        self.legal
    }

    /// What became of each cell in the last play.
    pub fn fates(&self) -> &[Fate] {
        &self.fates
    }

    /// Plays with doses on the `used` sites alone.
    pub fn play(&mut self, used: u64) {
        self.sow(used);
        for second in 1..UNREACHED {
            let offered = self.make_offers();
            self.take_offers(offered, second);
            if self.front.is_empty() {
                break;
            }
        }
    }

    fn sow(&mut self, used: u64) {
        let legal = self.legal_lanes(used.count_ones() as usize);
        self.legal = legal;
        self.fates.clear();
        self.fates
            .extend(self.field.map(legal, 0).map(Fate::dry_in));
        self.front.clear();
        let green_lanes = Self::green_lanes(used);
        for site in members(used) {
            let cell = self.field.sites[site];
            let colours = Colours {
                green: legal & green_lanes[site],
                red: legal & !green_lanes[site],
            };
            self.front.push((cell, colours));
            self.fates[cell].dry = 0;
        }
    }

    fn legal_lanes(&self, sites: usize) -> u64 {
        let fits = |greens, reds| greens <= self.field.greens && reds <= self.field.reds;
        let is_legal = |lane: &u64| {
            let greens = lane.count_ones() as usize;
            let reds = sites - greens;
            fits(greens, reds) || fits(reds, greens)
        };
        let lanes = 0..1 << (sites - 1);
        lanes.filter(is_legal).map(|lane| 1 << lane).sum()
    }

    /// Empties the front into the offers. Returns how many cells have one.
    fn make_offers(&mut self) -> usize {
        let field = self.field;
        let fates = self.fates.as_slice();
        let offers = &mut self.offers[..fates.len()];
        let offered = self.offered.as_mut_slice();
        let mut count = 0;
        for &(cell, colours) in &self.front {
            for side in field.sides(cell) {
                let dry = fates[side].dry;
                let offer = &mut offers[side];
                let is_first = (colours.either() & dry != 0) & (offer.either() == 0);
                offer.green |= colours.green & dry;
                offer.red |= colours.red & dry;
                offered[count] = side as u32;
                count += usize::from(is_first);
            }
        }
        self.front.clear();
        count
    }

    fn take_offers(&mut self, offered: usize, second: u16) {
        let fates = self.fates.as_mut_slice();
        let offers = &mut self.offers[..fates.len()];
        for &cell in &self.offered[..offered] {
            let cell = cell as usize;
            let Colours { green, red } = std::mem::take(&mut offers[cell]);
            let fate = &mut fates[cell];
            fate.dry &= !(green | red);
            fate.flowers |= green & red;
            fate.latest = second;
            if green != red {
                let passed_on = Colours {
                    green: green & !red,
                    red: red & !green,
                };
                self.front.push((cell, passed_on));
            }
        }
    }
}
