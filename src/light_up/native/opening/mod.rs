//! What is concluded before any decision, on the whole board at once. It settles most of a usual
//! board.
//!
//! Each inference holds in every solution, so none is lost. What is left is a smaller puzzle with
//! the same solutions: the cells that are still dark, and the clues that still have an open side.
//! Facts from here never have to be explained, so two patterns that the search lacks are used too.
//!
//! Everything here is inlined into a function that was compiled for the processor's vector
//! instructions.

pub(super) mod axis;
pub(super) mod clue_status;
pub(super) mod plane;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use crate::light_up::native::opening::axis::{COLUMN, ROW};
use crate::light_up::native::opening::clue_status::ClueStatus;
use crate::light_up::native::opening::plane::{Frame, Place, Plane, PlaneOps, SIDES, STRIP, any};
use crate::light_up::{Board, Instance, Marks, Tile};

/// Each round passes over the whole board. A longer chain of inferences is left to the search.
const MOST_ROUNDS: usize = 64;

/// The pairs of [`SIDES`] that meet at a corner.
const CORNERS: [[usize; 2]; 4] = [[0, 1], [0, 2], [3, 1], [3, 2]];

/// Sees each round before its bulbs are placed.
type Watch<'a> = Option<&'a mut dyn FnMut(&State)>;

/// The rules cannot all be kept.
pub(crate) struct Unsolvable;

#[derive(Default)]
pub(crate) struct Opening {
    pub frame: Frame,
    pub state: State,
    white: Plane,
    /// Each tile as a byte.
    kinds: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct State {
    pub bulbs: Plane,
    pub dark: Plane,
    /// The dark cells that may take a bulb.
    pub open: Plane,
    /// The clues that have an open side.
    pub unsettled: Plane,
    /// For each axis, the dark cells that are not the first dark one of their run.
    pub continues: [Plane; 2],
    /// The clues of each number.
    clues: [Plane; 5],
    /// The open cells that have just been found to need a bulb.
    forced: Plane,
    scratch: [Plane; 4],
    /// For each side, the clues that imply that it is empty, and those that imply a bulb on it.
    implied: [[Plane; 2]; 4],
}

impl Opening {
    pub fn settle(&mut self, instance: Instance) -> Result<(), Unsolvable> {
        self.settle_on(Level::new(), instance)
    }

    pub fn settle_on(&mut self, level: Level, instance: Instance) -> Result<(), Unsolvable> {
        self.take_rounds(level, instance, MOST_ROUNDS, None)
    }

    /// Tells the cells that each round empties or gives a bulb, light aside.
    pub fn settle_telling(
        &mut self,
        board: &Board,
        tell: &mut dyn FnMut(usize, bool),
    ) -> Result<(), Unsolvable> {
        let (frame, mut told) = (Frame::new(board.size), Plane::default());
        frame.clear(&mut told);
        let mut dots = Plane(told.0.clone());
        let mut watch = |state: &State| {
            for (dots, told, dark, open) in
                itertools::izip!(&mut dots.0, &mut told.0, &state.dark.0, &state.open.0)
            {
                *dots = dark & !open & !*told;
                *told |= *dots;
            }
            frame.for_each(&dots, |place| tell(board.size.index_at(place), false));
            frame.for_each(&state.forced, |place| {
                tell(board.size.index_at(place), true)
            });
        };
        self.take_rounds(Level::new(), board.into(), MOST_ROUNDS, Some(&mut watch))
    }

    /// Concludes nothing, for a search that may erase clues. The board must have a solution.
    pub fn leave_whole(&mut self, board: &Board) {
        assert!(
            self.take_rounds(Level::new(), board.into(), 0, None)
                .is_ok(),
            "a solved board has a broken clue"
        );
    }

    fn take_rounds(
        &mut self,
        level: Level,
        Instance { board, marks }: Instance,
        rounds: usize,
        watch: Watch,
    ) -> Result<(), Unsolvable> {
        dispatch!(level, simd => {
            self.load(simd, board);
            let ops = PlaneOps { simd, frame: self.frame, white: &self.white };
            if !marks.is_empty() {
                self.state.take_marks(ops, marks)?;
            }
            self.state.settle(ops, rounds, watch)
        })
    }

    /// The bulbs that a clue still needs.
    pub fn missing_at(&self, clue: Place) -> u8 {
        let has = |plane, place| u8::from(self.frame.has(plane, place));
        let number: u8 = (0..)
            .zip(&self.state.clues)
            .map(|(number, clues)| number * has(clues, clue))
            .sum();
        let sides = SIDES.iter().map(|&(down, right)| {
            (
                clue.0.wrapping_add_signed(down),
                clue.1.wrapping_add_signed(right),
            )
        });
        number - sides.map(|side| has(&self.state.bulbs, side)).sum::<u8>()
    }

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, board: &Board) {
        const WHITE: u8 = 5;
        const WALL: u8 = WHITE + 1;
        let frame = Frame::new(board.size);
        self.frame = frame;
        let State {
            bulbs,
            dark,
            open,
            unsettled,
            continues,
            clues,
            forced,
            scratch,
            implied,
        } = &mut self.state;
        let groups: [&mut [Plane]; 4] = [continues, clues, scratch, implied.as_flattened_mut()];
        groups
            .into_iter()
            .flatten()
            .chain([&mut self.white, bulbs, unsettled, forced])
            .for_each(|plane| frame.clear(plane));
        self.kinds.clear();
        self.kinds.extend(board.tiles.iter().map(|&tile| {
            let plain = WALL - u8::from(matches!(tile, Tile::White));
            if let Tile::Clue(number) = tile {
                number
            } else {
                plain
            }
        }));
        self.kinds.extend([WALL; STRIP]);
        for strip in 0..frame.strips {
            let on_board = u32::MAX >> (STRIP * (strip + 1)).saturating_sub(board.size.columns);
            for row in 0..board.size.rows {
                let kinds = u8x32::from_slice(
                    simd,
                    &self.kinds[board.size.index_at((row, STRIP * strip))..][..STRIP],
                );
                let word = frame.word(row, strip);
                self.white.0[word] = on_board & kinds.simd_eq(WHITE).to_bitmask() as u32;
                for (number, clues) in clues.iter_mut().enumerate() {
                    clues.0[word] = on_board & kinds.simd_eq(number as u8).to_bitmask() as u32;
                }
            }
        }
        dark.0.clone_from(&self.white.0);
        open.0.clone_from(&self.white.0);
    }
}

impl State {
    #[inline(always)]
    fn take_marks<S: Simd>(&mut self, ops: PlaneOps<S>, marks: &Marks) -> Result<(), Unsolvable> {
        for (cell, has_bulb) in marks.iter() {
            let (row, column) = ops.frame.size.position(cell);
            let plane = if has_bulb {
                &mut self.forced
            } else {
                &mut self.open
            };
            plane.0[ops.frame.word(row, column / STRIP)] ^= 1 << (column % STRIP);
        }
        self.place_forced_bulbs(ops, ROW)?;
        self.place_forced_bulbs(ops, COLUMN)
    }

    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        ops: PlaneOps<S>,
        rounds: usize,
        mut watch: Watch,
    ) -> Result<(), Unsolvable> {
        for round in 0.. {
            self.assess_clues(ops)?;
            if round == rounds {
                break;
            }
            self.derive_implications(ops);
            if !self.apply_implications(ops) && !self.find_only_lights(ops) {
                break;
            }
            if let Some(watch) = &mut watch {
                watch(self);
            }
            self.place_forced_bulbs(ops, ROW)?;
            self.place_forced_bulbs(ops, COLUMN)?;
        }
        for (axis, continues) in self.continues.iter_mut().enumerate() {
            ops.followers(axis, &self.dark, &mut self.scratch[0], continues);
        }
        Ok(())
    }

    /// Leaves the status of the clues in `scratch`.
    #[inline(always)]
    fn assess_clues<S: Simd>(&mut self, ops: PlaneOps<S>) -> Result<(), Unsolvable> {
        let [full, tight, nearly_full, nearly_tight] = &mut self.scratch;
        let mut broken = ops.none();
        for at in ops.frame.blocks() {
            let (mut clues, mut numbered) = ([ops.none(); 5], ops.none());
            for (block, plane) in clues.iter_mut().zip(&self.clues) {
                *block = ops.get(plane, at);
                numbered |= *block;
            }
            let open = ops.look_round(&self.open, at);
            let status = ClueStatus::of(clues, ops.look_round(&self.bulbs, at), open, ops.none());
            full.set(at, status.full);
            tight.set(at, status.tight);
            nearly_full.set(at, status.nearly_full);
            nearly_tight.set(at, status.nearly_tight);
            self.unsettled
                .set(at, numbered & (open[0] | open[1] | open[2] | open[3]));
            broken |= status.broken;
        }
        if any(broken) { Err(Unsolvable) } else { Ok(()) }
    }

    /// Works out what each clue implies for its sides. It leaves in `scratch` the cells at whose
    /// corner a clue needs a bulb on one of two sides, since a bulb there would see both.
    #[inline(always)]
    fn derive_implications<S: Simd>(&mut self, ops: PlaneOps<S>) {
        let [full, tight, nearly_full, nearly_tight] = &mut self.scratch;
        for at in ops.frame.blocks() {
            let open = ops.look_round(&self.open, at);
            let mut implied = [[ops.get(full, at), ops.get(tight, at)]; 4];
            let mut cornered = ops.none();
            for &[vertical, horizontal] in &CORNERS {
                let (corner, pair) = (
                    (SIDES[vertical].0, SIDES[horizontal].1),
                    open[vertical] & open[horizontal],
                );
                let needs_one = pair & ops.look(nearly_tight, at, corner);
                let takes_one = pair & ops.look(nearly_full, at, corner);
                cornered |= needs_one;
                // Clues that touch at a corner share two sides. If one needs a bulb on those and
                // the other takes only one, then the far sides of both are settled.
                for &far in &[3 - vertical, 3 - horizontal] {
                    implied[far][0] |= needs_one & ops.get(nearly_full, at);
                    implied[far][1] |= takes_one & ops.get(nearly_tight, at);
                }
            }
            full.set(at, cornered);
            for (side, [empty, bulb]) in self.implied.iter_mut().enumerate() {
                empty.set(at, implied[side][0]);
                bulb.set(at, implied[side][1]);
            }
        }
    }

    /// Empties and forces cells as the clues imply. Returns whether that settles any.
    #[inline(always)]
    fn apply_implications<S: Simd>(&mut self, ops: PlaneOps<S>) -> bool {
        let [cornered, ..] = &self.scratch;
        let mut settled = ops.none();
        for at in ops.frame.blocks() {
            let (open, mut emptied, mut forced) =
                (ops.get(&self.open, at), ops.get(cornered, at), ops.none());
            for ([empty, bulb], &(down, right)) in self.implied.iter().zip(&SIDES) {
                emptied |= ops.look(empty, at, (-down, -right));
                forced |= ops.look(bulb, at, (-down, -right));
            }
            self.open.set(at, open & !emptied);
            self.forced.set(at, open & forced);
            settled |= open & (emptied | forced);
        }
        any(settled)
    }

    /// Forces each open cell that alone can light some dark cell. Returns whether there are any.
    #[inline(always)]
    fn find_only_lights<S: Simd>(&mut self, ops: PlaneOps<S>) -> bool {
        let [crowded, needy, ..] = &mut self.implied;
        let [reach, seeds, ..] = &mut self.scratch;
        for axis in [ROW, COLUMN] {
            // The runs with at least one open cell, and with at least two.
            ops.followers(axis, &self.open, reach, seeds);
            ops.fill_backward(axis, reach);
            ops.fill(axis, seeds, &mut crowded[axis]);
            // A dark cell that this run cannot light needs a bulb in its other run.
            for at in ops.frame.blocks() {
                seeds.set(at, ops.get(&self.dark, at) & !ops.get(reach, at));
            }
            ops.fill(1 - axis, seeds, &mut needy[1 - axis]);
        }
        let mut all = ops.none();
        for at in ops.frame.blocks() {
            let open = ops.get(&self.open, at);
            let (row, column) = (
                open & !ops.get(&crowded[ROW], at),
                open & !ops.get(&crowded[COLUMN], at),
            );
            let forced = row & column
                | row & ops.get(&needy[ROW], at)
                | column & ops.get(&needy[COLUMN], at);
            self.forced.set(at, forced);
            all |= forced;
        }
        any(all)
    }

    #[inline(always)]
    fn place_forced_bulbs<S: Simd>(
        &mut self,
        ops: PlaneOps<S>,
        axis: usize,
    ) -> Result<(), Unsolvable> {
        let [lit, in_sight, ..] = &mut self.scratch;
        if ops.followers(axis, &self.forced, lit, in_sight) {
            return Err(Unsolvable);
        }
        ops.fill_backward(axis, lit);
        for at in ops.frame.blocks() {
            let unlit = !ops.get(lit, at);
            self.bulbs
                .set(at, ops.get(&self.bulbs, at) | ops.get(&self.forced, at));
            self.dark.set(at, ops.get(&self.dark, at) & unlit);
            self.open.set(at, ops.get(&self.open, at) & unlit);
        }
        Ok(())
    }
}
