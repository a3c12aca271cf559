//! Looks for a second solution round a known one, in time that depends only on the cells that it
//! touches.
//!
//! One cell is assumed to differ, and every open variable stands for its known value. Only a rule
//! with a changed variable can then be broken, so the search decides on those rules alone, which
//! *mends* them, and has a solution once none is broken.
//!
//! ```text
//! a b
//! c d
//! ```
//!
//! Say that the known bulbs are `a` and `d`, and that `b` is assumed to have one. That empties `a`
//! and `d`, and then `c` must light itself. No rule is broken now, so these four changes are a
//! solution, however large the board round them is.
//!
//! Conflicts are learnt from as in the general search, so a refutation holds for the whole board.

use super::cdcl::Learner;
use super::opening::Opening;
use super::propagation::{Clue, Fact, Layout, Propagator, Retention, Value, Var, explain_clash};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::Board;

/// It has neither restarts nor matching, so a question that takes more conflicts is left to the
/// general search. That costs time in proportion to the board, so a larger one waits longer.
const FEWEST_CONFLICTS: usize = 40;
const VARIABLES_PER_CONFLICT: usize = 12;
/// Giving a longer run up can ask too many crossing runs for a bulb, which only counting shows.
const LONGEST_SPARE_RUN: usize = 5;

pub(crate) enum Repaired {
    /// The cells in which another solution differs from the known one.
    Changes(Vec<usize>),
    Impossible,
    /// It gave up.
    Undecided,
}

/// A clue of the layout, as it is unless it is erased.
struct PlacedClue {
    board_index: usize,
    clue: Clue,
}

/// Cells and clues go in and come out as indexes on the board.
pub(crate) struct Repair {
    propagator: Propagator,
    learner: Learner,
    conflict: Vec<Var>,
    /// The value of each variable in the known solution.
    known: Vec<bool>,
    clues: Vec<PlacedClue>,
}

impl Repair {
    /// `has_bulb` must be a solution of the board.
    pub fn new(board: &Board, has_bulb: &[bool]) -> Self {
        let mut opening = Opening::default();
        opening.leave_whole(board);
        let mut propagator = Propagator::default();
        propagator.lay_out(&opening);
        Self {
            known: values_in(propagator.layout(), has_bulb),
            clues: place_clues(propagator.layout(), board),
            propagator,
            learner: Learner::default(),
            conflict: Vec::new(),
        }
    }

    /// Holds a white cell to its known value, until a clue changes.
    pub fn keep(&mut self, cell: usize) {
        let change = self.change_at(cell);
        self.propagator.enforce(&[change], Retention::Permanent);
    }

    /// Erases the number of a clue, or puts it back. What was learnt may rest on it, and so goes.
    pub fn set_erased(&mut self, clue: usize, is_erased: bool) {
        let place = |placed: &PlacedClue| placed.board_index;
        let Ok(index) = self.clues.binary_search_by_key(&clue, place) else {
            return;
        };
        let clue = if is_erased {
            Clue::BLANK
        } else {
            self.clues[index].clue
        };
        self.propagator.replace_clue(index, clue);
    }

    /// Looks for a solution that differs from the known one in a white cell.
    pub fn differing_at(&mut self, cell: usize, budget: &Budget) -> Result<Repaired, Stop> {
        // A small board may never gather enough work for a poll, so the first question makes one.
        if self.propagator.work() == 0 {
            budget.check()?;
        }
        let assumption = self.change_at(cell);
        let mut conflicts_left = FEWEST_CONFLICTS + self.known.len() / VARIABLES_PER_CONFLICT;
        let mut mended = 0;
        self.go_back_to(0);
        while conflicts_left > 0 {
            self.propagator.pace(budget)?;
            if let Err(clash) = self.propagator.propagate() {
                explain_clash(&self.propagator, clash, &mut self.conflict);
                self.learn();
                conflicts_left -= 1;
                mended = 0;
                continue;
            }
            let trail = self.propagator.trail();
            if trail.is_true(!assumption) {
                return Ok(Repaired::Impossible);
            }
            if !trail.is_true(assumption) {
                self.propagator.decide(assumption);
                continue;
            }
            match self.next_decision(&mut mended) {
                Some(decision) => self.propagator.decide(decision),
                None => return Ok(Repaired::Changes(self.changed_cells())),
            }
        }
        Ok(Repaired::Undecided)
    }

    /// The fact that a white cell differs from the known solution.
    fn change_at(&self, board_index: usize) -> Fact {
        let cell = self.propagator.layout().cell_at(board_index);
        Fact::new(cell, !self.known[cell as usize])
    }

    fn is_change(&self, fact: Fact) -> bool {
        fact.holds() != self.known[fact.var() as usize]
    }

    /// The value of a variable, which is the known one while it is open.
    fn holds(&self, var: Var) -> bool {
        match self.propagator.trail().value(var) {
            Value::Open => self.known[var as usize],
            value => value == Value::True,
        }
    }

    /// The assumption, and all that was set after it. No earlier fact is a change.
    fn assumed_facts(&self) -> &[Fact] {
        let trail = self.propagator.trail();
        &trail.facts()[trail.end_of_level(0)..]
    }

    fn changed_cells(&self) -> Vec<usize> {
        let layout = self.propagator.layout();
        let facts = self.assumed_facts().iter();
        facts
            .filter(|&&fact| self.is_change(fact) && layout.is_cell(fact.var()))
            .map(|fact| layout.board_index(fact.var()))
            .collect()
    }

    /// A decision on the first rule that a change breaks. `mended` counts the assumed facts that
    /// are known to break none.
    fn next_decision(&self, mended: &mut usize) -> Option<Fact> {
        for &fact in self.assumed_facts().iter().skip(*mended) {
            if self.is_change(fact)
                && let Some(decision) = self.mend(fact.var())
            {
                return Some(decision);
            }
            *mended += 1;
        }
        None
    }

    /// A decision on a rule that a changed variable breaks, if it breaks any.
    fn mend(&self, var: Var) -> Option<Fact> {
        let layout = self.propagator.layout();
        if !layout.is_cell(var) {
            return self.mend_run(var);
        }
        let [row, column] = layout.runs_through(var);
        self.mend_clue_beside(var)
            .or_else(|| self.mend_run(row))
            .or_else(|| self.mend_run(column))
    }

    /// Holds one side of a broken clue to its known value. Propagation changes the last ones.
    fn mend_clue_beside(&self, cell: Var) -> Option<Fact> {
        let layout = self.propagator.layout();
        let trail = self.propagator.trail();
        let mut clues = layout.clues_beside(cell).map(|clue| layout.clue(clue));
        let sides = clues.find(|clue| self.is_broken(clue))?.sides;
        let side = sides.into_iter().find(|&side| trail.is_open(side))?;
        Some(Fact::new(side, self.known[side as usize]))
    }

    fn is_broken(&self, clue: &Clue) -> bool {
        let bulbs = clue.sides.iter().filter(|&&side| self.holds(side));
        bulbs.count() != usize::from(clue.number)
    }

    /// For a changed run, or one through a changed cell. It takes the way that changes least else.
    fn mend_run(&self, run: Var) -> Option<Fact> {
        let layout = self.propagator.layout();
        let trail = self.propagator.trail();
        if trail.is_open(run) {
            return Some(Fact::new(run, !self.is_spare(run)));
        }
        if !self.propagator.lacks_bulb(run) {
            return None;
        }
        let (cell, _) = layout
            .crossings(run)
            .filter(|&(cell, _)| trail.is_open(cell))
            .min_by_key(|&(cell, across)| self.rules_upset(cell, across))?;
        Some(Fact::new(cell, true))
    }

    /// Whether a run can do without a bulb, because the crossing runs light all its cells.
    fn is_spare(&self, run: Var) -> bool {
        let layout = self.propagator.layout();
        let is_short = layout.crossings(run).nth(LONGEST_SPARE_RUN).is_none();
        is_short && layout.crossings(run).all(|(_, across)| self.holds(across))
    }

    /// What a new bulb would upset: the clues beside it, and a crossing run that has one already.
    fn rules_upset(&self, cell: Var, across: Var) -> u8 {
        let is_taken = self.holds(across) && !self.propagator.lacks_bulb(across);
        self.propagator.layout().clue_count_beside(cell) + u8::from(is_taken)
    }

    /// The known solution keeps all that rests on no decision, so every conflict rests on one.
    fn learn(&mut self) {
        let level = self.propagator.trail().deepest_level(&self.conflict);
        assert!(level > 0, "a known solution met a conflict");
        self.go_back_to(level);
        let learnt = self.learner.analyze(&self.propagator, &self.conflict);
        let level = self.propagator.trail().assertion_level(learnt.nogood);
        self.propagator.backtrack(level, |_| ());
        self.propagator.enforce(learnt.nogood, learnt.retention);
        self.propagator.tidy_nogoods();
    }

    fn go_back_to(&mut self, level: u32) {
        if level < self.propagator.trail().level() {
            self.propagator.backtrack(level, |_| ());
        }
    }
}

/// The value of each variable in a solution.
fn values_in(layout: &Layout, has_bulb: &[bool]) -> Vec<bool> {
    let mut values = vec![false; layout.variables()];
    for cell in layout.cells() {
        if has_bulb[layout.board_index(cell)] {
            values[cell as usize] = true;
            for run in layout.runs_through(cell) {
                values[run as usize] = true;
            }
        }
    }
    values
}

/// The layout of a whole board has the clues with a white side, in the board's order.
fn place_clues(layout: &Layout, board: &Board) -> Vec<PlacedClue> {
    let has_white_side = |&clue: &usize| {
        let mut sides = board.size.neighbours(clue);
        sides.any(|side| board.is_white(side))
    };
    let places = board.clues().map(|(place, _)| place);
    places
        .filter(has_white_side)
        .zip(layout.clues())
        .map(|(board_index, &clue)| PlacedClue { board_index, clue })
        .collect()
}
