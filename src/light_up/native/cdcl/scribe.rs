//! Puts what the search does into the terms of the board, for a [`Journal`].

use crate::light_up::Board;
use crate::light_up::native::journal::{Atom, Journal, Premise, RunAt};
use crate::light_up::native::matching::Argument;
use crate::light_up::native::opening::{Opening, ROW, Unsolvable};
use crate::light_up::native::propagation::{Fact, Layout, Propagator, Reason, Var};

/// Tells a journal what the engine does on one board.
pub(crate) struct Scribe {
    journal: Box<dyn Journal>,
    /// The facts of the trail before this one have been looked at.
    scanned: usize,
    /// For each cell of the board, whether the sum by which it lights itself has been entered.
    is_entered: Vec<bool>,
    /// The memory of [`Scribe::nogood`].
    values: Vec<(Atom, bool)>,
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

    /// Plays the opening, and enters the opposite of each conclusion as a nogood.
    pub fn settle(&mut self, opening: &mut Opening, board: &Board) -> Result<(), Unsolvable> {
        opening.settle_telling(board, &mut |cell, has_bulb| {
            self.journal.nogood(&[(Atom::Bulb(cell), !has_bulb)], None);
        })
    }

    /// Enters what a checker needs to follow the trail. It can repeat every inference by itself,
    /// except that a cell must light itself.
    pub fn catch_up(&mut self, propagator: &Propagator) {
        let trail = propagator.trail();
        for fact in &trail.facts()[self.scanned..] {
            if trail.reason_of(fact.var()) == Reason::LightsItself {
                self.enter_lights_itself(propagator.layout(), fact.var());
            }
        }
        self.scanned = trail.facts().len();
    }

    /// Must follow each step back.
    pub fn went_back(&mut self, propagator: &Propagator) {
        self.scanned = self.scanned.min(propagator.trail().propagated().len());
    }

    pub fn nogood(
        &mut self,
        layout: &Layout,
        facts: impl Iterator<Item = Fact>,
        slot: Option<u32>,
    ) {
        self.values.clear();
        for fact in facts {
            self.values.push((atom(layout, fact.var()), fact.holds()));
        }
        self.journal.nogood(&self.values, slot);
    }

    /// Supposes that a part, which has these cells, has another solution than the one on the trail.
    /// That one lacks some of its bulbs, so its decisions form a nogood.
    pub fn exclude(&mut self, propagator: &Propagator, cells: &[Var]) {
        let layout = propagator.layout();
        let trail = propagator.trail();
        let bulbs: Vec<_> = cells
            .iter()
            .filter(|&&cell| trail.fact(cell).holds())
            .map(|&cell| layout.board_index(cell))
            .collect();
        self.suppose_fewer_than(bulbs.len(), &bulbs);
        self.nogood(layout, trail.decisions(), None);
    }

    pub fn suppose_fewer_than(&mut self, bulbs: usize, cells: &[usize]) {
        self.journal.suppose_fewer(bulbs, cells, true);
    }

    /// More bulbs are fewer empty cells.
    pub fn suppose_more_than(&mut self, bulbs: usize, cells: &[usize]) {
        let empty = cells.len() - bulbs;
        self.journal.suppose_fewer(empty, cells, false);
    }

    /// Enters the sum behind a conflict that came from counting.
    pub fn argue(&mut self, layout: &Layout, argument: &Argument) {
        let mut premises = Vec::new();
        for &run in &argument.filled {
            premises.push(Premise::HasBulb(run_at(layout, run)));
        }
        for &run in &argument.covering {
            premises.push(Premise::AtMostOne(run_at(layout, run)));
        }
        for &cell in &argument.lit {
            premises.push(Premise::Lit(layout.board_index(cell)));
        }
        for _ in 0..argument.suppositions {
            premises.push(Premise::Supposition);
        }
        self.journal.sum(&premises, false);
    }

    pub fn refute(&mut self) {
        self.journal.refute();
    }

    pub fn restart(&mut self) {
        self.journal.restart();
    }

    fn enter_lights_itself(&mut self, layout: &Layout, cell: Var) {
        let board_index = layout.board_index(cell);
        if self.is_entered[board_index] {
            return;
        }
        self.is_entered[board_index] = true;
        let [row, column] = layout.runs_through(cell);
        let premises = [
            Premise::HasBulb(run_at(layout, row)),
            Premise::HasBulb(run_at(layout, column)),
            Premise::Lit(board_index),
        ];
        self.journal.sum(&premises, true);
    }
}

fn atom(layout: &Layout, var: Var) -> Atom {
    if layout.is_cell(var) {
        Atom::Bulb(layout.board_index(var))
    } else {
        Atom::Run(run_at(layout, var))
    }
}

fn run_at(layout: &Layout, run: Var) -> RunAt {
    let run = layout.run(run);
    RunAt {
        is_row: run.axis() == ROW,
        cell: layout.board_index(run.first),
    }
}
