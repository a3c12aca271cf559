//! Looks for a second solution round a known one, in time that depends only on the cells that it
//! touches.
//!
//! One cell is assumed to differ, and every open variable stands for its known value. Only a rule
//! with a changed variable can then be broken, so the search decides on those rules alone, and has
//! a solution once none is. Conflicts are learnt from as in the main search, so a refutation holds
//! for the whole board.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::Board;
use crate::light_up::native::cdcl::learn::{Learner, Learnt};
use crate::light_up::native::opening::Opening;
use crate::light_up::native::propagation::layout::{Clue, NO_CELL, Run, Var};
use crate::light_up::native::propagation::nogoods::Retention;
use crate::light_up::native::propagation::premises::explain_clash;
use crate::light_up::native::propagation::propagator::Propagator;
use crate::light_up::native::propagation::trail::{Fact, Value};

/// It has neither restarts nor matching, so a question that takes more conflicts is left to the
/// main search. That costs time in proportion to the board, so a larger one waits longer.
const FEWEST_CONFLICTS: usize = 40;
const VARIABLES_PER_CONFLICT: usize = 12;
/// Giving a longer run up can ask too many crossing runs for a bulb, which only counting shows.
const LONGEST_SPARE_RUN: usize = 5;
const WORK_PER_POLL: u64 = 1 << 14;

pub(crate) enum Repaired {
    /// The cells in which another solution differs from the known one.
    Changes(Vec<usize>),
    Impossible,
    Undecided,
}

#[derive(Default)]
pub(crate) struct Repair {
    propagator: Propagator,
    learner: Learner,
    conflict: Vec<Var>,
    /// The value of each variable in the known solution.
    known: Vec<bool>,
    /// Where the layout's clues are on the board, and what they are unless they are erased.
    clues: Vec<(usize, Clue)>,
    next_poll: u64,
}

impl Repair {
    /// `has_bulb` must be a solution of the board.
    pub fn new(board: &Board, has_bulb: &[bool]) -> Self {
        let (mut repair, mut opening) = (Self::default(), Opening::default());
        opening.leave_whole(board);
        repair.propagator.lay_out(&opening);
        let layout = repair.propagator.layout();
        repair.known = vec![false; layout.variables()];
        for bulb in layout
            .cells()
            .filter(|&cell| has_bulb[layout.board_index(cell)])
        {
            layout
                .runs_through(bulb)
                .into_iter()
                .chain([bulb])
                .for_each(|var| repair.known[var as usize] = true);
        }
        let has_side = |&clue: &usize| board.size.neighbours(clue).any(|side| board.is_white(side));
        repair.clues = board
            .clues()
            .map(|(clue, _)| clue)
            .filter(has_side)
            .zip(layout.clues.clone())
            .collect();
        repair
    }

    /// Holds a white cell to its known value, until a clue changes.
    pub fn keep(&mut self, cell: usize) {
        let cell = self.propagator.layout().cell_at(cell);
        self.propagator.enforce(
            &[Fact::new(cell, !self.known[cell as usize])],
            Retention::Permanent,
        );
    }

    /// Erases the number of a clue, or puts it back. What was learnt may rest on it, and so goes.
    pub fn set_erased(&mut self, clue: usize, is_erased: bool) {
        if let Ok(index) = self.clues.binary_search_by_key(&clue, |&(cell, _)| cell) {
            let blank = Clue {
                sides: [NO_CELL; 4],
                number: 0,
            };
            self.propagator.replace_clue(
                index,
                if is_erased {
                    blank
                } else {
                    self.clues[index].1
                },
            );
        }
    }

    /// Looks for a solution that differs from the known one in a white cell.
    pub fn differing_at(&mut self, cell: usize, budget: &Budget) -> Result<Repaired, Stop> {
        let cell = self.propagator.layout().cell_at(cell);
        let assumption = Fact::new(cell, !self.known[cell as usize]);
        let (mut conflicts, mut mended) = (0, 0);
        self.go_back_to(0);
        while conflicts < FEWEST_CONFLICTS + self.known.len() / VARIABLES_PER_CONFLICT {
            if self.propagator.work() >= self.next_poll {
                self.next_poll = self.propagator.work() + WORK_PER_POLL;
                budget.check()?;
            }
            if let Err(clash) = self.propagator.propagate() {
                explain_clash(&self.propagator, clash, &mut self.conflict);
                self.learn();
                (conflicts, mended) = (conflicts + 1, 0);
                continue;
            }
            let trail = self.propagator.trail();
            if trail.is_true(!assumption) {
                return Ok(Repaired::Impossible);
            } else if !trail.is_true(assumption) {
                self.propagator.decide(assumption);
                continue;
            }
            let facts = &trail.facts()[trail.level_starts[0]..];
            let is_change = |fact: &Fact| fact.holds() != self.known[fact.var() as usize];
            let mut changes = facts
                .iter()
                .enumerate()
                .skip(mended)
                .filter(|(_, fact)| is_change(fact));
            let Some((place, decision)) =
                changes.find_map(|(place, fact)| Some((place, self.mend(fact.var())?)))
            else {
                let layout = self.propagator.layout();
                let cells = facts
                    .iter()
                    .filter(|fact| is_change(fact) && layout.is_cell(fact.var()));
                return Ok(Repaired::Changes(
                    cells.map(|fact| layout.board_index(fact.var())).collect(),
                ));
            };
            mended = place;
            self.propagator.decide(decision);
        }
        Ok(Repaired::Undecided)
    }

    fn go_back_to(&mut self, level: u32) {
        if level < self.propagator.trail().level() {
            self.propagator.backtrack(level, |_| ());
        }
    }

    /// The known solution keeps all that rests on no decision, so every conflict rests on one.
    fn learn(&mut self) {
        let trail = self.propagator.trail();
        let level = self
            .conflict
            .iter()
            .map(|&var| trail.level_of(var))
            .max()
            .unwrap_or(0);
        assert!(level > 0, "a known solution met a conflict");
        self.go_back_to(level);
        let Learnt { nogood, lbd, .. } = self.learner.analyze(&self.propagator, &self.conflict);
        let bites_at = nogood
            .get(1)
            .map_or(0, |second| self.propagator.trail().level_of(second.var()));
        self.propagator.backtrack(bites_at, |_| ());
        self.propagator.enforce(nogood, Retention::Lbd(lbd));
        self.propagator.tidy_nogoods();
    }

    fn holds(&self, var: Var) -> bool {
        match self.propagator.trail().value(var) {
            Value::Open => self.known[var as usize],
            value => value == Value::True,
        }
    }

    /// A decision on a rule that a changed variable breaks, if it breaks any.
    fn mend(&self, var: Var) -> Option<Fact> {
        let (layout, trail) = (self.propagator.layout(), self.propagator.trail());
        if !layout.is_cell(var) {
            return self.mend_run(var);
        }
        let mut clues = layout.clues_beside(var).map(|clue| layout.clue(clue));
        let is_broken = |clue: &Clue| {
            clue.sides.iter().filter(|&&side| self.holds(side)).count() != usize::from(clue.number)
        };
        match clues
            .find(is_broken)
            .and_then(|clue| clue.sides.into_iter().find(|&side| trail.is_open(side)))
        {
            Some(side) => Some(Fact::new(side, self.known[side as usize])),
            None => layout
                .runs_through(var)
                .into_iter()
                .find_map(|run| self.mend_run(run)),
        }
    }

    /// For a changed run, or one through a changed cell. It takes the way that changes least else.
    fn mend_run(&self, run: Var) -> Option<Fact> {
        let (layout, trail) = (self.propagator.layout(), self.propagator.trail());
        let lacks_bulb = |run: Var| {
            trail.value(run) == Value::True && layout.run(run).candidates < Run::HAS_BULB
        };
        if trail.is_open(run) {
            let is_short = layout.crossings(run).nth(LONGEST_SPARE_RUN).is_none();
            let is_spare = is_short && layout.crossings(run).all(|(_, across)| self.holds(across));
            return Some(Fact::new(run, !is_spare));
        } else if !lacks_bulb(run) {
            return None;
        }
        let open = layout
            .crossings(run)
            .filter(|&(cell, _)| trail.is_open(cell));
        let upset = |&(cell, across): &(Var, Var)| {
            layout.squares[cell as usize].clue_count
                + u8::from(self.holds(across) && !lacks_bulb(across))
        };
        open.min_by_key(upset)
            .map(|(cell, _)| Fact::new(cell, true))
    }
}
