//! The conclusions of the opening, drawn in rounds until one finds nothing.
//!
//! A round asks the clues first. A full clue empties its open sides, and a tight one gives each a
//! bulb (see [`ClueStatus`]). Only if they say nothing does it look for the cells that alone can
//! light some dark cell.
//!
//! Facts from here never have to be explained, so two patterns that the search lacks are used too.
//! Both are about two open sides `a` and `b` of a clue, and the corner between them.
//!
//! ```text
//! . a c        . a 1
//! . 3 b        . 3 b
//! . . .        . . .
//! ```
//!
//! On the left, the 3 needs a bulb on `a` or `b`. A bulb on `c` would see both, so `c` is empty.
//! On the right the corner is a clue that takes at most one. So `a` and `b` have exactly one bulb,
//! which settles the far sides of both clues: bulbs for the 3, and none for the 1.

use fearless_simd::prelude::*;

use super::axis::{COLUMN, ROW};
use super::clue_status::ClueStatus;
use super::plane::{DOWN, Frame, LEFT, Plane, RIGHT, SIDES, UP, opposite};
use super::shifts::{Shifts, any};
use crate::light_up::Marks;

/// The pairs of sides that meet at a corner.
const CORNERS: [[usize; 2]; 4] = [[UP, LEFT], [UP, RIGHT], [DOWN, LEFT], [DOWN, RIGHT]];

/// Sees each round before its bulbs are placed.
pub(super) type Watch<'a> = Option<&'a mut dyn FnMut(&State)>;

/// The rules cannot all be kept.
pub(crate) struct Unsolvable;

/// What is known of the board.
#[derive(Default)]
pub(super) struct State {
    pub bulbs: Plane,
    pub dark: Plane,
    pub open: Plane,
    /// The open cells that have just been found to need a bulb.
    pub forced: Plane,
    /// The clues that have an open side.
    pub unsettled: Plane,
    /// For each axis, the dark cells that are not the first dark one of their run. It is set after
    /// the last round.
    pub continues: [Plane; 2],
}

/// The state, and what one step of a round hands to the next. Each of those planes is written whole
/// before it is read, so none is cleared between boards of one size.
#[derive(Default)]
pub(super) struct Rounds {
    pub state: State,
    /// These four are the fields of [`ClueStatus`], for the whole board.
    full: Plane,
    tight: Plane,
    nearly_full: Plane,
    nearly_tight: Plane,
    /// For each side, the clues that empty it.
    empties: [Plane; 4],
    /// For each side, the clues that give it a bulb.
    fills: [Plane; 4],
    /// The places at the corner of two sides on which a clue needs a bulb.
    cornered: Plane,
    /// For each axis, the runs with at least two open cells.
    crowded: [Plane; 2],
    /// For each axis, the runs with a dark cell that its other run cannot light.
    needy: [Plane; 2],
    /// These two are used within one step: cells from which to fill runs, and what a fill reached.
    seeds: Plane,
    reach: Plane,
}

impl Rounds {
    pub fn resize(&mut self, frame: Frame) {
        let singles = [
            &mut self.state.bulbs,
            &mut self.state.forced,
            &mut self.state.unsettled,
            &mut self.full,
            &mut self.tight,
            &mut self.nearly_full,
            &mut self.nearly_tight,
            &mut self.cornered,
            &mut self.seeds,
            &mut self.reach,
        ];
        for plane in singles {
            frame.clear(plane);
        }
        let groups: [&mut [Plane]; 5] = [
            &mut self.state.continues,
            &mut self.empties,
            &mut self.fills,
            &mut self.crowded,
            &mut self.needy,
        ];
        for plane in groups.into_iter().flatten() {
            frame.clear(plane);
        }
    }

    /// Starts a board of the size that the planes have.
    pub fn start(&mut self, white: &Plane) {
        self.state.bulbs.0.fill(0);
        self.state.forced.0.fill(0);
        self.state.dark.0.clone_from(&white.0);
        self.state.open.0.clone_from(&white.0);
    }

    #[inline(always)]
    pub fn take_marks<S: Simd>(
        &mut self,
        shifts: Shifts<S>,
        marks: &Marks,
    ) -> Result<(), Unsolvable> {
        let frame = shifts.frame;
        for (cell, has_bulb) in marks.iter() {
            let place = frame.size.position(cell);
            if has_bulb {
                frame.toggle(&mut self.state.forced, place);
            } else {
                frame.toggle(&mut self.state.open, place);
            }
        }
        self.place_forced_bulbs(shifts, ROW)?;
        self.place_forced_bulbs(shifts, COLUMN)
    }

    /// `clues` has the clues of each number.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        shifts: Shifts<S>,
        clues: &[Plane; 5],
        most_rounds: usize,
        mut watch: Watch,
    ) -> Result<(), Unsolvable> {
        for round in 0.. {
            self.assess_clues(shifts, clues)?;
            if round == most_rounds {
                break;
            }
            self.derive_implications(shifts);
            let is_fruitful = self.apply_implications(shifts) || self.force_only_lights(shifts);
            if !is_fruitful {
                break;
            }
            if let Some(watch) = &mut watch {
                watch(&self.state);
            }
            self.place_forced_bulbs(shifts, ROW)?;
            self.place_forced_bulbs(shifts, COLUMN)?;
        }
        for (axis, continues) in self.state.continues.iter_mut().enumerate() {
            shifts.followers(axis, &self.state.dark, &mut self.reach, continues);
        }
        Ok(())
    }

    /// Works out how each clue stands. Fails if one is broken.
    #[inline(always)]
    fn assess_clues<S: Simd>(
        &mut self,
        shifts: Shifts<S>,
        clues: &[Plane; 5],
    ) -> Result<(), Unsolvable> {
        let mut broken = shifts.none();
        for at in shifts.frame.blocks() {
            let mut by_number = [shifts.none(); 5];
            let mut numbered = shifts.none();
            for (block, plane) in by_number.iter_mut().zip(clues) {
                *block = shifts.get(plane, at);
                numbered |= *block;
            }
            let open = shifts.look_round(&self.state.open, at);
            let bulbs = shifts.look_round(&self.state.bulbs, at);
            let status = ClueStatus::of(by_number, bulbs, open, shifts.none());
            self.full.set(at, status.full);
            self.tight.set(at, status.tight);
            self.nearly_full.set(at, status.nearly_full);
            self.nearly_tight.set(at, status.nearly_tight);
            let beside_open = open[UP] | open[LEFT] | open[RIGHT] | open[DOWN];
            self.state.unsettled.set(at, numbered & beside_open);
            broken |= status.broken;
        }
        if any(broken) { Err(Unsolvable) } else { Ok(()) }
    }

    /// Works out what each clue implies for its sides and corners.
    #[inline(always)]
    fn derive_implications<S: Simd>(&mut self, shifts: Shifts<S>) {
        for at in shifts.frame.blocks() {
            let open = shifts.look_round(&self.state.open, at);
            let nearly_full = shifts.get(&self.nearly_full, at);
            let nearly_tight = shifts.get(&self.nearly_tight, at);
            let mut empties = [shifts.get(&self.full, at); 4];
            let mut fills = [shifts.get(&self.tight, at); 4];
            let mut cornered = shifts.none();
            for &[vertical, horizontal] in &CORNERS {
                let corner = (SIDES[vertical].0, SIDES[horizontal].1);
                let open_pair = open[vertical] & open[horizontal];
                // What a clue at the corner asks of the pair, which are its sides too.
                let has_at_least_one = open_pair & shifts.look(&self.nearly_tight, at, corner);
                let has_at_most_one = open_pair & shifts.look(&self.nearly_full, at, corner);
                cornered |= has_at_least_one;
                for &far in &[opposite(vertical), opposite(horizontal)] {
                    empties[far] |= has_at_least_one & nearly_full;
                    fills[far] |= has_at_most_one & nearly_tight;
                }
            }
            self.cornered.set(at, cornered);
            for side in 0..SIDES.len() {
                self.empties[side].set(at, empties[side]);
                self.fills[side].set(at, fills[side]);
            }
        }
    }

    /// Empties and forces cells as the clues imply. Returns whether that settles any.
    #[inline(always)]
    fn apply_implications<S: Simd>(&mut self, shifts: Shifts<S>) -> bool {
        let mut settled = shifts.none();
        for at in shifts.frame.blocks() {
            let open = shifts.get(&self.state.open, at);
            let mut emptied = shifts.get(&self.cornered, at);
            let mut forced = shifts.none();
            for side in 0..SIDES.len() {
                let to_clue = SIDES[opposite(side)];
                emptied |= shifts.look(&self.empties[side], at, to_clue);
                forced |= shifts.look(&self.fills[side], at, to_clue);
            }
            self.state.open.set(at, open & !emptied);
            self.state.forced.set(at, open & forced);
            settled |= open & (emptied | forced);
        }
        any(settled)
    }

    /// Forces each open cell that alone can light some dark cell. Returns whether there are any.
    #[inline(always)]
    fn force_only_lights<S: Simd>(&mut self, shifts: Shifts<S>) -> bool {
        for axis in [ROW, COLUMN] {
            self.survey_runs(shifts, axis);
        }
        let mut all = shifts.none();
        for at in shifts.frame.blocks() {
            let open = shifts.get(&self.state.open, at);
            let last_in_row = open & !shifts.get(&self.crowded[ROW], at);
            let last_in_column = open & !shifts.get(&self.crowded[COLUMN], at);
            let lights_itself = last_in_row & last_in_column;
            let lights_row = last_in_row & shifts.get(&self.needy[ROW], at);
            let lights_column = last_in_column & shifts.get(&self.needy[COLUMN], at);
            let forced = lights_itself | lights_row | lights_column;
            self.state.forced.set(at, forced);
            all |= forced;
        }
        any(all)
    }

    /// Finds the crowded runs along an axis, and the needy ones across it.
    #[inline(always)]
    fn survey_runs<S: Simd>(&mut self, shifts: Shifts<S>, axis: usize) {
        let Self {
            state,
            seeds,
            reach,
            ..
        } = self;
        shifts.followers(axis, &state.open, reach, seeds);
        shifts.fill(axis, seeds, &mut self.crowded[axis]);
        // That makes `reach` the runs with an open cell.
        shifts.fill_backward(axis, reach);
        for at in shifts.frame.blocks() {
            let out_of_reach = shifts.get(&state.dark, at) & !shifts.get(reach, at);
            seeds.set(at, out_of_reach);
        }
        let across = 1 - axis;
        shifts.fill(across, seeds, &mut self.needy[across]);
    }

    /// Lights the runs of the forced cells along one axis. Fails if two are in one run.
    #[inline(always)]
    fn place_forced_bulbs<S: Simd>(
        &mut self,
        shifts: Shifts<S>,
        axis: usize,
    ) -> Result<(), Unsolvable> {
        let state = &mut self.state;
        let lit = &mut self.reach;
        if shifts.followers(axis, &state.forced, lit, &mut self.seeds) {
            return Err(Unsolvable);
        }
        shifts.fill_backward(axis, lit);
        for at in shifts.frame.blocks() {
            let unlit = !shifts.get(lit, at);
            let bulbs = shifts.get(&state.bulbs, at) | shifts.get(&state.forced, at);
            state.bulbs.set(at, bulbs);
            state.dark.set(at, shifts.get(&state.dark, at) & unlit);
            state.open.set(at, shifts.get(&state.open, at) & unlit);
        }
        Ok(())
    }
}
