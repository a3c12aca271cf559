//! The engine's journal as a proof in VeriPB's format, version 3.
//!
//! | The engine | The proof |
//! |---|---|
//! | learns a *nogood*: values that no solution has all of | `rup`, checked by propagation |
//! | argues by counting | `pol`, a sum of earlier constraints |
//! | forgets a nogood | `del` |
//! | knows a solution, and looks for a better one | `soli` |
//! | supposes that one part of the board can do better | two `red` lines |
//!
//! The `red` lines define a new variable, such as `part1`, that is false exactly if the supposition
//! holds. It is part of each nogood that may rest on the supposition, so a refutation shows that it
//! is true. The sum over all parts then contradicts the demand for a better solution.

use std::fmt::{self, Write as _};
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use super::claim::{Name, optimum};
use crate::base::system::platform::lock;
use crate::light_up::Board;
use crate::light_up::native::{Atom, Journal, Premise};
use crate::tasks::prove::statement::Statement;

/// Text is gathered until there is this much to write.
const BYTES_PER_WRITE: usize = 1 << 16;
/// Room for this much saves a small board's proof from growing its buffer.
const BYTES_OF_A_SMALL_PROOF: usize = 1000;

pub(super) struct Log<W> {
    board: Board,
    out: W,
    /// What has not been written yet.
    text: String,
    /// The first failure to write. The journal cannot report it, so it waits for the conclusion.
    failure: Option<io::Error>,
    /// How many have been made. The latest has this number.
    suppositions: usize,
    is_supposing: bool,
    /// Whether the sum `@count` is to be deleted after the next nogood, which alone needs it.
    has_passing_sum: bool,
    /// For each slot of the engine's store, whether it has had a nogood.
    is_slot_used: Vec<bool>,
}

impl<W: Write> Log<W> {
    pub fn start(board: &Board, out: W) -> Self {
        let mut text = String::with_capacity(BYTES_OF_A_SMALL_PROOF);
        text += "pseudo-Boolean proof version 3.0\n";
        Self {
            board: board.clone(),
            out,
            text,
            failure: None,
            suppositions: 0,
            is_supposing: false,
            has_passing_sum: false,
            is_slot_used: Vec::new(),
        }
    }

    /// Asks for better than these bulbs, which are in row-major order.
    pub fn improve_on(&mut self, bulbs: &[usize]) {
        self.text += "@better soli";
        let whites: Vec<_> = self.board.whites().collect();
        for cell in whites {
            let has_bulb = bulbs.binary_search(&cell).is_ok();
            self.add_name(if has_bulb { " " } else { " ~" }, Atom::Bulb(cell));
        }
        self.end_line();
    }

    /// For an optimum, each part must have had one supposition.
    pub fn conclude(&mut self, statement: &Statement) -> io::Result<()> {
        let optimum = optimum(statement);
        if optimum.is_some() {
            self.text += "pol @better";
            for part in 1..=self.suppositions {
                self.add(format_args!(" @then{part} +"));
            }
            self.end_line();
        }
        self.text += "rup >= 1 ;\noutput NONE ;\n";
        match optimum {
            Some(value) => self.add(format_args!("conclusion BOUNDS {value} {value} ;\n")),
            None => self.text += "conclusion UNSAT ;\n",
        }
        self.text += "end pseudo-Boolean proof ;\n";
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        self.out.write_all(self.text.as_bytes())?;
        self.out.flush()
    }

    /// Labels the next line after its slot, and deletes the nogood that had the slot before.
    fn take_slot(&mut self, slot: usize) {
        if slot >= self.is_slot_used.len() {
            self.is_slot_used.resize(slot + 1, false);
        }
        if self.is_slot_used[slot] {
            self.add(format_args!("del id @n{slot} ;\n"));
        }
        self.is_slot_used[slot] = true;
        self.add(format_args!("@n{slot} "));
    }

    fn add_premise(&mut self, premise: Premise) {
        match premise {
            Premise::HasBulb(run) => self.add_name(" @has_", Atom::Run(run)),
            Premise::AtMostOne(run) => self.add_name(" @one_", Atom::Run(run)),
            Premise::Lit(cell) => {
                let cell = self.board.size.cell(cell);
                self.add(format_args!(" @lit_{cell}"));
            }
            Premise::Supposition => {
                let part = self.suppositions;
                self.add(format_args!(" @else{part}"));
            }
        }
    }

    fn add_bulb_terms(&mut self, cells: &[usize], has_bulb: bool) {
        for &cell in cells {
            self.add_term(Atom::Bulb(cell), has_bulb);
        }
    }

    fn add_term(&mut self, atom: Atom, holds: bool) {
        self.add_name(if holds { " 1 " } else { " 1 ~" }, atom);
    }

    fn add_name(&mut self, prefix: &str, atom: Atom) {
        self.text += prefix;
        Name::of(&self.board, atom)
            .write_to(&mut self.text)
            .expect("a string takes any text");
    }

    fn add(&mut self, text: fmt::Arguments) {
        self.text.write_fmt(text).expect("a string takes any text");
    }

    fn end_line(&mut self) {
        self.text += " ;\n";
        if self.text.len() > BYTES_PER_WRITE {
            if self.failure.is_none() {
                self.failure = self.out.write_all(self.text.as_bytes()).err();
            }
            self.text.clear();
        }
    }
}

/// The engine has one handle, and the prover another.
impl<W: Write + Send> Journal for Arc<Mutex<Log<W>>> {
    fn nogood(&mut self, values: &[(Atom, bool)], slot: Option<u32>) {
        let log = &mut *lock(self);
        if let Some(slot) = slot {
            log.take_slot(slot as usize);
        }
        log.text += "rup";
        for &(atom, holds) in values {
            log.add_term(atom, !holds);
        }
        if log.is_supposing {
            let part = log.suppositions;
            log.add(format_args!(" 1 part{part}"));
        }
        log.text += " >= 1";
        if log.has_passing_sum {
            log.text += " ;\ndel id @count";
            log.has_passing_sum = false;
        }
        log.end_line();
    }

    fn sum(&mut self, premises: &[Premise], is_kept: bool) {
        let log = &mut *lock(self);
        log.text += if is_kept { "pol" } else { "@count pol" };
        // The notation is postfix: `a b + c +`.
        for (index, &premise) in premises.iter().enumerate() {
            log.add_premise(premise);
            if index > 0 {
                log.text += " +";
            }
        }
        log.has_passing_sum |= !is_kept;
        log.end_line();
    }

    fn suppose_fewer(&mut self, count: usize, cells: &[usize], has_bulb: bool) {
        let log = &mut *lock(self);
        log.suppositions += 1;
        log.is_supposing = true;
        let part = log.suppositions;

        // If the variable is true, at least `count` of the cells have the value.
        log.add(format_args!("@then{part} red {count} ~part{part}"));
        log.add_bulb_terms(cells, has_bulb);
        log.add(format_args!(" >= {count} : part{part} -> 0"));
        log.end_line();

        // If it is false, fewer have it, so at least this many have the other value.
        let others = cells.len() + 1 - count;
        log.add(format_args!("@else{part} red {others} part{part}"));
        log.add_bulb_terms(cells, !has_bulb);
        log.add(format_args!(" >= {others} : part{part} -> 1"));
        log.end_line();
    }

    fn refute(&mut self) {
        self.nogood(&[], None);
        lock(self).is_supposing = false;
    }

    fn restart(&mut self) {
        lock(self).text += "% restart\n";
    }
}
