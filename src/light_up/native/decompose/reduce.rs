//! Settles what the rules force, which leaves fewer cells and shorter borders for the tables.
//!
//! Each white cell and each run is a variable, which is true if it has a bulb. *Propagation* draws
//! the direct consequences of the rules:
//!
//! - A bulb makes its two runs true, and their other cells false.
//! - A false run makes its cells false, and so the runs that cross it true, to light them.
//! - A run with no cell left is false, and a true run with one cell left has its bulb there.
//! - A clue that has its bulbs takes no more, and one that needs all its open sides gets them.
//!
//! *Probing* supposes a value, and settles the opposite if propagation reaches a contradiction.
//! Neither loses a solution, so the count and the optima stay what they were.
//!
//! The search propagates the same rules, but this stands alone on purpose. The search's propagator
//! is built for learning: it keeps a reason for each fact, watches nogoods, and sees only what the
//! opening has left. None of that is of use here. And as the two share no inference, each is a
//! check on the other in the tests.

use std::cmp::Ordering;

use super::geometry::Geometry;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::light_up::Marks;

/// Probing only makes the tables smaller, so it ends after this much work.
const MOST_PROBING_WORK: usize = 30_000_000;
/// The work of looking along a run, where setting a variable is 1.
const WORK_PER_RUN: usize = 2;

struct Contradiction;

/// The values that every solution has.
pub(super) struct Forced<'a> {
    pub geometry: &'a Geometry,
    /// Of the whites, and then of the runs.
    values: Vec<Option<bool>>,
    /// The variables that have a value, in the order in which they got it.
    trail: Vec<usize>,
    work: usize,
}

impl<'a> Forced<'a> {
    /// `None` if it finds that no solution keeps the player's bulbs and dots.
    pub fn find(
        geometry: &'a Geometry,
        marks: &Marks,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut forced = Self {
            geometry,
            values: vec![None; geometry.cells.len() + geometry.runs.len()],
            trail: Vec::new(),
            work: 0,
        };
        let is_consistent = forced.start(marks).is_ok() && forced.probe_all(budget)?;
        Ok(is_consistent.then_some(forced))
    }

    /// Whether a white has a bulb, if that is settled.
    pub fn white(&self, white: usize) -> Option<bool> {
        self.values[white]
    }

    /// Whether a run has a bulb, if that is settled. Its place may still be open.
    pub fn run(&self, run: usize) -> Option<bool> {
        self.values[self.run_variable(run)]
    }

    /// How many sides of a clue have this value.
    pub fn sides_with(&self, clue: usize, value: Option<bool>) -> usize {
        let sides = self.geometry.clues[clue].sides.iter();
        sides.filter(|&&side| self.values[side] == value).count()
    }

    fn whites(&self) -> usize {
        self.geometry.cells.len()
    }

    fn run_variable(&self, run: usize) -> usize {
        self.whites() + run
    }

    fn start(&mut self, marks: &Marks) -> Result<(), Contradiction> {
        for clue in 0..self.geometry.clues.len() {
            self.settle_clue(clue)?;
        }
        for (cell, has_bulb) in marks.iter() {
            match self.geometry.cells.binary_search(&cell) {
                Ok(white) => self.set(white, has_bulb)?,
                Err(_) if has_bulb => return Err(Contradiction),
                Err(_) => {}
            }
        }
        self.propagate(0)
    }

    fn set(&mut self, variable: usize, value: bool) -> Result<(), Contradiction> {
        self.work += 1;
        match self.values[variable] {
            None => {
                self.values[variable] = Some(value);
                self.trail.push(variable);
                Ok(())
            }
            Some(known) if known == value => Ok(()),
            Some(_) => Err(Contradiction),
        }
    }

    /// Draws the consequences of the trail from the place `next` on, and theirs in turn.
    fn propagate(&mut self, mut next: usize) -> Result<(), Contradiction> {
        while let Some(&variable) = self.trail.get(next) {
            next += 1;
            let has_bulb = self.values[variable] == Some(true);
            match variable.checked_sub(self.whites()) {
                Some(run) if has_bulb => self.settle_run(run)?,
                Some(run) => self.follow_empty_run(run)?,
                None if has_bulb => self.follow_bulb(variable)?,
                None => self.follow_empty_white(variable)?,
            }
        }
        Ok(())
    }

    fn follow_empty_run(&mut self, run: usize) -> Result<(), Contradiction> {
        for &white in &self.geometry.runs[run] {
            let crossing = self.geometry.crossing(run, white);
            let emptied = self.set(white, false);
            let lit = self.set(self.run_variable(crossing), true);
            emptied.and(lit)?;
        }
        Ok(())
    }

    fn follow_bulb(&mut self, bulb: usize) -> Result<(), Contradiction> {
        let runs = self.geometry.runs_through[bulb];
        for run in runs {
            self.set(self.run_variable(run), true)?;
        }
        for run in runs {
            for &seen in &self.geometry.runs[run] {
                if seen != bulb {
                    self.set(seen, false)?;
                }
            }
        }
        self.settle_clues_beside(bulb)
    }

    fn follow_empty_white(&mut self, white: usize) -> Result<(), Contradiction> {
        for &run in &self.geometry.runs_through[white] {
            self.settle_run(run)?;
        }
        self.settle_clues_beside(white)
    }

    fn settle_run(&mut self, run: usize) -> Result<(), Contradiction> {
        self.work += WORK_PER_RUN;
        let whites = self.geometry.runs[run].iter();
        let mut possible = whites.filter(|&&white| self.values[white] != Some(false));
        match (possible.next(), possible.next()) {
            (None, _) => self.set(self.run_variable(run), false),
            (Some(&only), None) if self.run(run) == Some(true) => self.set(only, true),
            _ => Ok(()),
        }
    }

    fn settle_clues_beside(&mut self, white: usize) -> Result<(), Contradiction> {
        for &clue in &self.geometry.clues_beside[white] {
            self.settle_clue(clue)?;
        }
        Ok(())
    }

    fn settle_clue(&mut self, clue: usize) -> Result<(), Contradiction> {
        let number = self.geometry.clues[clue].number;
        let bulbs = self.sides_with(clue, Some(true));
        let lacking = number.checked_sub(bulbs).ok_or(Contradiction)?;
        match lacking.cmp(&self.sides_with(clue, None)) {
            Ordering::Greater => Err(Contradiction),
            Ordering::Less if lacking > 0 => Ok(()),
            _ => self.fill_open_sides(clue, lacking > 0),
        }
    }

    fn fill_open_sides(&mut self, clue: usize, value: bool) -> Result<(), Contradiction> {
        for &side in &self.geometry.clues[clue].sides {
            self.set(side, self.values[side].unwrap_or(value))?;
        }
        Ok(())
    }

    /// Goes round the open variables until a whole turn has settled nothing. It is false if both
    /// values of one fail.
    fn probe_all(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let mut pacer = Pacer::default();
        let mut charged = 0;
        loop {
            let settled = self.trail.len();
            for variable in 0..self.values.len() {
                if self.values[variable].is_some() {
                    continue;
                }
                if self.work > MOST_PROBING_WORK {
                    return Ok(true);
                }
                pacer.charge(Work::words(self.work - charged), budget)?;
                charged = self.work;
                if self.probe(variable).is_err() {
                    return Ok(false);
                }
            }
            if self.trail.len() == settled {
                return Ok(true);
            }
        }
    }

    /// Tries a white with a bulb, or a run without: the value from which more follows.
    fn probe(&mut self, variable: usize) -> Result<(), Contradiction> {
        let value = variable < self.whites();
        let start = self.trail.len();
        let supposed = self.assign(variable, value);
        for undone in self.trail.drain(start..) {
            self.values[undone] = None;
        }
        match supposed {
            Ok(()) => Ok(()),
            Err(Contradiction) => self.assign(variable, !value),
        }
    }

    fn assign(&mut self, variable: usize, value: bool) -> Result<(), Contradiction> {
        let start = self.trail.len();
        self.set(variable, value)?;
        self.propagate(start)
    }
}
