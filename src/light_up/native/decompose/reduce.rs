//! Settles what the rules force, and splits the rest into parts that share no run and no clue.
//!
//! Each cell and each run is a variable: it has a bulb. A run has at most one, a cell needs one in
//! a run through it, and a clue has its number. A value that leads to a contradiction is ruled out,
//! which loses no solution.

use std::cmp::Ordering;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::base::platform::discard;
use crate::light_up::Instance;
use crate::light_up::encode::runs::Runs;

/// Probing only makes tables smaller, so it ends after this many steps.
const PROBE_STEPS: usize = 30_000_000;
const STEPS_PER_POLL: usize = 1 << 17;

/// A cell that may hold a bulb, or that is not yet sure to be lit.
pub(super) struct Leaf {
    /// Its index on the board.
    pub cell: usize,
    pub is_candidate: bool,
    /// Its row run, its column run, and then the clues that would count its bulb.
    pub links: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Run,
    /// A run that must have a bulb.
    Required,
    /// A clue that still needs this many.
    Clue(u32),
}

/// A run or a clue.
pub(super) struct Link {
    pub kind: Kind,
    pub leaves: Vec<usize>,
    pub candidates: u32,
}

/// Leaves are in row-major order.
#[derive(Default)]
pub(super) struct Part {
    pub leaves: Vec<Leaf>,
    pub links: Vec<Link>,
}

impl Part {
    pub fn runs(&self) -> usize {
        self.links
            .iter()
            .filter(|link| !matches!(link.kind, Kind::Clue(_)))
            .count()
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        discard(std::mem::take(&mut self.leaves));
        discard(std::mem::take(&mut self.links));
    }
}

pub(super) struct Reduced {
    /// The bulbs that every solution has.
    pub bulbs: Vec<usize>,
    pub parts: Vec<Part>,
}

/// `None` if the board is found to have no solution.
pub(super) fn reduce(
    Instance { board, marks }: Instance,
    budget: &Budget,
) -> Result<Option<Reduced>, Stop> {
    let (runs, cells): (_, Vec<_>) = (Runs::of(board), board.whites().collect());
    budget.check_clock()?;
    let mut known = Known::new(&runs);
    budget.check_clock()?;
    let is_consistent = (0..runs.clues.len()).all(|clue| known.settle_clue(clue).is_some())
        && marks
            .iter()
            .all(|(cell, is_bulb)| match cells.binary_search(&cell) {
                Ok(white) => known.set(white, is_bulb).is_some(),
                Err(_) => !is_bulb,
            });
    if !is_consistent || known.propagate(0).is_none() || !known.probe(budget)? {
        return Ok(None);
    }
    let bulbs = (0..cells.len())
        .filter(|&white| known.values[white] == Some(true))
        .map(|white| cells[white])
        .collect();
    Ok(Some(Reduced {
        bulbs,
        parts: known.parts(&cells, budget)?,
    }))
}

/// The variables are the white cells, and then the runs. A step gives `None` for a contradiction.
struct Known<'a> {
    runs: &'a Runs,
    clues_beside: Vec<Vec<usize>>,
    values: Vec<Option<bool>>,
    trail: Vec<usize>,
    steps: usize,
}

impl<'a> Known<'a> {
    fn new(runs: &'a Runs) -> Self {
        let mut clues_beside = vec![Vec::new(); runs.through.len()];
        for (clue, (_, sides)) in runs.clues.iter().enumerate() {
            sides.iter().for_each(|&side| clues_beside[side].push(clue));
        }
        let values = vec![None; runs.through.len() + runs.cells.len()];
        Self {
            runs,
            clues_beside,
            values,
            trail: Vec::new(),
            steps: 0,
        }
    }

    fn whites(&self) -> usize {
        self.runs.through.len()
    }

    fn set(&mut self, variable: usize, value: bool) -> Option<()> {
        self.steps += 1;
        if self.values[variable].is_none() {
            self.trail.push(variable);
        }
        (*self.values[variable].get_or_insert(value) == value).then_some(())
    }

    fn propagate(&mut self, mut next: usize) -> Option<()> {
        let (runs, whites) = (self.runs, self.whites());
        while let Some(&variable) = self.trail.get(next) {
            next += 1;
            let has_bulb = self.values[variable] == Some(true);
            match variable.checked_sub(whites) {
                Some(run) if has_bulb => self.settle_run(run)?,
                Some(run) => runs.cells[run].iter().try_for_each(|&white| {
                    let [row, column] = runs.through[white];
                    self.set(white, false)
                        .and(self.set(whites + row + column - run, true))
                })?,
                None => {
                    if has_bulb {
                        runs.through[variable]
                            .iter()
                            .try_for_each(|run| self.set(whites + run, true))?;
                        let mut seen = runs.in_sight(variable).filter(|&other| other != variable);
                        seen.try_for_each(|other| self.set(other, false))?;
                    } else {
                        runs.through[variable]
                            .iter()
                            .try_for_each(|&run| self.settle_run(run))?;
                    }
                    (0..self.clues_beside[variable].len())
                        .try_for_each(|side| self.settle_clue(self.clues_beside[variable][side]))?;
                }
            }
        }
        Some(())
    }

    fn settle_run(&mut self, run: usize) -> Option<()> {
        self.steps += 2;
        let mut possible = self.runs.cells[run]
            .iter()
            .filter(|&&white| self.values[white] != Some(false));
        match (possible.next(), possible.next()) {
            (None, _) => self.set(self.whites() + run, false),
            (Some(&only), None) if self.values[self.whites() + run] == Some(true) => {
                self.set(only, true)
            }
            _ => Some(()),
        }
    }

    fn sides_with(&self, clue: usize, value: Option<bool>) -> usize {
        self.runs.clues[clue]
            .1
            .iter()
            .filter(|&&side| self.values[side] == value)
            .count()
    }

    fn settle_clue(&mut self, clue: usize) -> Option<()> {
        let (bulbs, sides) = &self.runs.clues[clue];
        let needed = bulbs.checked_sub(self.sides_with(clue, Some(true)))?;
        match needed.cmp(&self.sides_with(clue, None)) {
            Ordering::Greater => None,
            Ordering::Less if needed > 0 => Some(()),
            _ => sides
                .iter()
                .try_for_each(|&side| self.set(side, self.values[side].unwrap_or(needed > 0))),
        }
    }

    /// Tries each cell with a bulb, and each run without. It is false if both values of a variable
    /// fail.
    fn probe(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let (mut polled, mut settled) = (0, None);
        while settled.replace(self.trail.len()) != Some(self.trail.len()) {
            for variable in 0..self.values.len() {
                if self.values[variable].is_some() || self.steps > PROBE_STEPS {
                    continue;
                } else if self.steps > polled + STEPS_PER_POLL {
                    budget.check()?;
                    polled = self.steps;
                }
                let (start, value) = (self.trail.len(), variable < self.whites());
                let holds = self
                    .set(variable, value)
                    .and_then(|()| self.propagate(start))
                    .is_some();
                self.trail
                    .drain(start..)
                    .for_each(|variable| self.values[variable] = None);
                if !holds
                    && self
                        .set(variable, !value)
                        .and_then(|()| self.propagate(start))
                        .is_none()
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The links of a cell that is a leaf, as numbers of runs, and of clues after those.
    fn links(&self, white: usize) -> impl Iterator<Item = usize> {
        let clues = self.clues_beside[white]
            .iter()
            .filter(move |_| self.values[white].is_none());
        self.runs.through[white]
            .into_iter()
            .chain(clues.map(|clue| self.runs.cells.len() + clue))
    }

    fn is_leaf(&self, white: usize) -> bool {
        let is_open = |run: &usize| self.values[self.whites() + run].is_none();
        self.values[white].is_none() || self.runs.through[white].iter().all(is_open)
    }

    fn parts(&self, cells: &[usize], budget: &Budget) -> Result<Vec<Part>, Stop> {
        let runs = self.runs.cells.len();
        let (mut is_taken, mut parts) = (vec![false; cells.len()], Vec::new());
        let mut numbers = vec![None; runs + self.runs.clues.len()];
        let mut pacer = Pacer::default();
        for first in (0..cells.len()).filter(|&white| self.is_leaf(white)) {
            if std::mem::replace(&mut is_taken[first], true) {
                continue;
            }
            budget.check_clock()?;
            let (mut part, mut whites, mut next) = (Part::default(), vec![first], 0);
            while let Some(&white) = whites.get(next) {
                next += 1;
                pacer.charge_clock(Work::items(1), budget)?;
                for link in self.links(white) {
                    numbers[link].get_or_insert_with(|| {
                        let (kind, members) = self.link(link);
                        let joined = members.iter().filter(|&&other| {
                            self.is_leaf(other) && self.links(other).any(|its| its == link)
                        });
                        whites.extend(
                            joined.filter(|&&other| !std::mem::replace(&mut is_taken[other], true)),
                        );
                        part.links.push(Link {
                            kind,
                            leaves: Vec::new(),
                            candidates: 0,
                        });
                        part.links.len() - 1
                    });
                }
            }
            whites.sort_unstable();
            for (leaf, white) in whites.into_iter().enumerate() {
                pacer.charge_clock(Work::items(1), budget)?;
                let links: Vec<_> = self.links(white).filter_map(|link| numbers[link]).collect();
                let is_candidate = self.values[white].is_none();
                for &link in &links {
                    part.links[link].leaves.push(leaf);
                    part.links[link].candidates += u32::from(is_candidate);
                }
                part.leaves.push(Leaf {
                    cell: cells[white],
                    is_candidate,
                    links,
                });
            }
            parts.push(part);
        }
        // The largest is the likeliest to be out of reach.
        parts.sort_by_key(|part| std::cmp::Reverse(part.leaves.len()));
        Ok(parts)
    }

    fn link(&self, link: usize) -> (Kind, &[usize]) {
        match link.checked_sub(self.runs.cells.len()) {
            Some(clue) => {
                let (bulbs, sides) = &self.runs.clues[clue];
                (
                    Kind::Clue((bulbs - self.sides_with(clue, Some(true))) as u32),
                    sides,
                )
            }
            None if self.values[self.whites() + link].is_some() => {
                (Kind::Required, &self.runs.cells[link])
            }
            None => (Kind::Run, &self.runs.cells[link]),
        }
    }
}
