//! Plays out one placement, or every colouring of a few sites at once.

use crate::base::bits::members;
use crate::garden::native::play::field::Field;

pub(crate) const NEVER: u16 = u16::MAX;
/// The most sites whose colourings fit a word, with the last one red.
pub(crate) const MOST_AT_ONCE: usize = 7;

/// The sites of each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Doses {
    pub green: u64,
    pub red: u64,
}

pub(crate) struct Player<'a> {
    field: &'a Field,
    /// For each cell, four times the second at which it was reached, plus a bit for each colour.
    marks: Vec<u32>,
    unreached: Vec<u32>,
    queue: Vec<u32>,
}

impl<'a> Player<'a> {
    pub fn new(field: &'a Field) -> Self {
        let unreached: Vec<_> = field
            .is_land
            .iter()
            .map(|&is_land| if is_land { u32::MAX } else { 0 })
            .collect();
        Self {
            field,
            marks: unreached.clone(),
            queue: vec![0; unreached.len() + 1],
            unreached,
        }
    }

    pub fn flowers(&mut self, doses: Doses) -> usize {
        const BOTH: u32 = 3;
        let Self {
            field,
            marks,
            queue,
            unreached,
        } = self;
        marks.copy_from_slice(unreached);
        let (mut head, mut tail, mut flowers) = (0, 0, 0);
        for site in members(doses.green | doses.red) {
            marks[field.sites[site]] = 1 + (doses.red >> site & 1) as u32;
            queue[tail] = field.sites[site] as u32;
            tail += 1;
        }
        while head < tail {
            let cell = queue[head] as usize;
            head += 1;
            if marks[cell] & BOTH == BOTH {
                flowers += 1;
                continue;
            }
            let offer = marks[cell] + 4;
            for side in field.sides(cell) {
                let mark = marks[side];
                queue[tail] = side as u32;
                tail += usize::from(mark == u32::MAX);
                marks[side] = if mark ^ offer <= BOTH {
                    mark | offer
                } else {
                    mark.min(offer)
                };
            }
        }
        flowers
    }
}

/// What became of a cell. Each bit is a colouring.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fate {
    pub dry: u64,
    pub flowers: u64,
    /// The last second at which a colouring reached it.
    pub latest: u16,
}

/// For each site of a set, the colourings in which it is green: a colouring's number has a bit for
/// each site but the last.
pub(crate) fn green_lanes(set: u64) -> [u64; 64] {
    let mut greens = [0; 64];
    for (place, site) in members(set).take(set.count_ones() as usize - 1).enumerate() {
        greens[site] = !(u64::MAX / ((1 << (1 << place)) + 1));
    }
    greens
}

pub(crate) struct Colourings<'a> {
    field: &'a Field,
    pub fates: Vec<Fate>,
    /// The colourings that the doses allow, in one way round or the other.
    pub legal: u64,

    offers: Vec<[u64; 2]>,
}

impl<'a> Colourings<'a> {
    pub fn new(field: &'a Field) -> Self {
        Self {
            field,
            fates: Vec::new(),
            legal: 0,
            offers: vec![[0; 2]; field.is_land.len()],
        }
    }

    pub fn play(&mut self, set: u64, [greens, reds]: [usize; 2]) {
        let is_legal = |lane: &u64| {
            let (green, red) = (
                lane.count_ones() as usize,
                (set.count_ones() - lane.count_ones()) as usize,
            );
            green <= greens && red <= reds || green <= reds && red <= greens
        };
        let legal: u64 = (0..1 << (set.count_ones() - 1))
            .filter(is_legal)
            .map(|lane| 1 << lane)
            .sum();
        let Self {
            field,
            fates,
            offers,
            ..
        } = self;
        fates.clear();
        fates.extend(field.is_land.iter().map(|&is_land| Fate {
            dry: if is_land { legal } else { 0 },
            ..Fate::default()
        }));
        let (mut front, mut reached) = (Vec::new(), vec![0; fates.len() + 1]);
        let green_lanes = green_lanes(set);
        for site in members(set) {
            front.push((
                field.sites[site],
                [green_lanes[site] & legal, !green_lanes[site] & legal],
            ));
            fates[field.sites[site]].dry = 0;
        }
        for second in 1..NEVER {
            let mut count = 0;
            for (cell, [green, red]) in front.drain(..) {
                for side in field.sides(cell) {
                    let (dry, offer) = (fates[side].dry, &mut offers[side]);
                    reached[count] = side as u32;
                    count += usize::from(((green | red) & dry != 0) & (offer[0] | offer[1] == 0));
                    *offer = [offer[0] | green & dry, offer[1] | red & dry];
                }
            }
            for &cell in &reached[..count] {
                let ([green, red], fate) = (
                    std::mem::take(&mut offers[cell as usize]),
                    &mut fates[cell as usize],
                );
                *fate = Fate {
                    dry: fate.dry & !(green | red),
                    flowers: fate.flowers | green & red,
                    latest: second,
                };
                if green != red {
                    front.push((cell as usize, [green & !red, red & !green]));
                }
            }
            if front.is_empty() {
                break;
            }
        }
        self.legal = legal;
    }
}
