//! The engine's reasoning in the terms of the board, for someone else to check.
//!
//! A checker that propagates the rules and all earlier entries finds a conflict once it denies a
//! nogood. Where the engine counts, or lets a cell light itself, the sum of the rules that it used
//! comes first. A part's search for a second or a better solution rests on a supposition, which its
//! final conflict refutes.

use crate::light_up::Board;
use crate::light_up::native::matching::checks::Argument;
use crate::light_up::native::opening::Opening;
use crate::light_up::native::opening::axis::ROW;
use crate::light_up::native::propagation::layout::{Layout, Var};
use crate::light_up::native::propagation::propagator::Propagator;
use crate::light_up::native::propagation::trail::{Fact, Reason};

/// A run, by any of its cells.
#[derive(Clone, Copy)]
pub(crate) struct RunAt {
    pub is_row: bool,
    pub cell: usize,
}

/// That a cell or a run holds a bulb.
#[derive(Clone, Copy)]
pub(crate) enum Atom {
    Bulb(usize),
    Run(RunAt),
}

#[derive(Clone, Copy)]
pub(crate) enum Premise {
    /// The run is true only if it has a bulb.
    HasBulb(RunAt),
    /// It has no bulb unless it is true, and then at most one.
    AtMostOne(RunAt),
    /// One of the runs through the cell is true.
    Lit(usize),
    Supposition,
}

pub(crate) trait Journal: Send {
    /// No solution has all of these values, or none that the supposition allows. A nogood that the
    /// engine keeps has a `slot`, and any earlier one in that slot is forgotten.
    fn nogood(&mut self, values: &[(Atom, bool)], slot: Option<u32>);

    /// The sum of some premises. Unless it `is_kept`, only the next nogood needs it.
    fn sum(&mut self, premises: &[Premise], is_kept: bool);

    /// Supposes that fewer than `count` of the cells have this value.
    fn suppose_fewer(&mut self, count: usize, cells: &[usize], has_bulb: bool);

    /// The supposition is refuted, or the board if there is none.
    fn refute(&mut self);

    fn restart(&mut self);
}

/// Tells a journal what the engine does on one board.
pub(crate) struct Scribe {
    pub journal: Box<dyn Journal>,
    /// The facts before this one have been looked at.
    scanned: usize,
    /// For each cell of the board, whether the sum by which it lights itself has been entered.
    is_entered: Vec<bool>,
    values: Vec<(Atom, bool)>,
}

fn run_at(layout: &Layout, run: Var) -> RunAt {
    RunAt {
        is_row: layout.run(run).axis() == ROW,
        cell: layout.board_index(layout.run(run).first),
    }
}

impl Scribe {
    pub fn new(journal: Box<dyn Journal>, cells: usize) -> Self {
        Self {
            journal,
            scanned: 0,
            is_entered: vec![false; cells],
            values: Vec::new(),
        }
    }

    pub fn settle(&mut self, opening: &mut Opening, board: &Board) -> bool {
        let enter =
            &mut |cell, has_bulb: bool| self.journal.nogood(&[(Atom::Bulb(cell), !has_bulb)], None);
        opening.settle_telling(board, enter).is_ok()
    }

    /// Enters what a checker needs to follow the trail.
    pub fn catch_up(&mut self, propagator: &Propagator) {
        let (layout, trail) = (propagator.layout(), propagator.trail());
        for fact in trail.facts()[self.scanned..]
            .iter()
            .filter(|fact| trail.reason_of(fact.var()) == Reason::LightsItself)
        {
            let [row, column] = layout
                .runs_through(fact.var())
                .map(|run| Premise::HasBulb(run_at(layout, run)));
            let cell = layout.board_index(fact.var());
            if !std::mem::replace(&mut self.is_entered[cell], true) {
                self.journal.sum(&[row, column, Premise::Lit(cell)], true);
            }
        }
        self.scanned = trail.len;
    }

    /// Must follow each step back.
    pub fn went_back(&mut self, propagator: &Propagator) {
        self.scanned = self.scanned.min(propagator.trail().head);
    }

    pub fn nogood(
        &mut self,
        layout: &Layout,
        facts: impl Iterator<Item = Fact>,
        slot: Option<u32>,
    ) {
        let atom = |var| {
            if layout.is_cell(var) {
                Atom::Bulb(layout.board_index(var))
            } else {
                Atom::Run(run_at(layout, var))
            }
        };
        self.values.clear();
        self.values
            .extend(facts.map(|fact| (atom(fact.var()), fact.holds())));
        self.journal.nogood(&self.values, slot);
    }

    /// Supposes that the part has another solution than the one on the trail, whose decisions then
    /// form a nogood.
    pub fn exclude(&mut self, propagator: &Propagator, cells: &[Var]) {
        let (layout, trail) = (propagator.layout(), propagator.trail());
        let bulbs = cells
            .iter()
            .filter(|&&cell| trail.fact(cell).holds())
            .map(|&cell| layout.board_index(cell));
        let bulbs: Vec<_> = bulbs.collect();
        self.journal.suppose_fewer(bulbs.len(), &bulbs, true);
        self.nogood(layout, trail.decisions(), None);
    }

    pub fn count(
        &mut self,
        layout: &Layout,
        Argument {
            filled,
            covering,
            lit,
            suppositions,
        }: Argument,
    ) {
        let filled = filled
            .into_iter()
            .map(|run| Premise::HasBulb(run_at(layout, run)));
        let covering = covering
            .into_iter()
            .map(|run| Premise::AtMostOne(run_at(layout, run)));
        let lit = lit
            .into_iter()
            .map(|cell| Premise::Lit(layout.board_index(cell)));
        let suppositions = std::iter::repeat_n(Premise::Supposition, suppositions);
        self.journal.sum(
            &filled
                .chain(covering)
                .chain(lit)
                .chain(suppositions)
                .collect::<Vec<_>>(),
            false,
        );
    }
}
