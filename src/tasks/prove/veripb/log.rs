//! The engine's journal as a proof in VeriPB's format, version 3.
//!
//! A supposition is that a new variable is false. That variable is defined as its opposite, and is
//! part of each nogood that may rest on it.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use super::claim::Name;
use crate::base::platform::lock;
use crate::light_up::native::{Atom, Journal, Premise};
use crate::light_up::{Board, Objective};

const BYTES_PER_WRITE: usize = 1 << 16;
const BYTES_OF_A_SMALL_PROOF: usize = 1000;

pub(super) struct Log<W> {
    board: Board,
    out: W,
    /// What has not been written yet, and the first failure to write.
    text: String,
    written: io::Result<()>,
    suppositions: usize,
    is_supposing: bool,
    has_passing_sum: bool,
    /// Whether each slot has a nogood.
    is_used: Vec<bool>,
}

impl<W: Write> Log<W> {
    pub fn start(board: &Board, out: W) -> Self {
        let (suppositions, is_supposing, has_passing_sum, is_used) = Default::default();
        let text =
            String::with_capacity(BYTES_OF_A_SMALL_PROOF) + "pseudo-Boolean proof version 3.0\n";
        Self {
            board: board.clone(),
            out,
            text,
            written: Ok(()),
            suppositions,
            is_supposing,
            has_passing_sum,
            is_used,
        }
    }

    /// Asks for better than these bulbs, which are in row-major order.
    pub fn improve_on(&mut self, bulbs: &[usize]) {
        self.text += "@better soli";
        for cell in self.board.whites().collect::<Vec<_>>() {
            self.add_name(
                if bulbs.binary_search(&cell).is_ok() {
                    " "
                } else {
                    " ~"
                },
                Atom::Bulb(cell),
            );
        }
        self.end_line();
    }

    /// With an objective, `bulbs` is the optimum, and each part has had one supposition.
    pub fn conclude(&mut self, objective: Objective, bulbs: usize) -> io::Result<()> {
        let mut conclusion = "UNSAT".to_owned();
        if objective != Objective::Any {
            self.text += "pol @better";
            (1..=self.suppositions).for_each(|part| _ = write!(self.text, " @then{part} +"));
            self.end_line();
            conclusion = format!("BOUNDS {0} {0}", value(objective, bulbs));
        }
        let _ = writeln!(
            self.text,
            "rup >= 1 ;\noutput NONE ;\nconclusion {conclusion} ;\nend pseudo-Boolean proof ;"
        );
        std::mem::replace(&mut self.written, Ok(()))?;
        self.out
            .write_all(self.text.as_bytes())
            .and_then(|()| self.out.flush())
    }

    fn end_line(&mut self) {
        self.text += " ;\n";
        if self.text.len() > BYTES_PER_WRITE {
            if self.written.is_ok() {
                self.written = self.out.write_all(self.text.as_bytes());
            }
            self.text.clear();
        }
    }

    fn add_literal(&mut self, atom: Atom, holds: bool) {
        self.add_name(if holds { " 1 " } else { " 1 ~" }, atom);
    }

    fn add_name(&mut self, prefix: &str, atom: Atom) {
        self.text += prefix;
        let _ = Name::of(&self.board, atom).write_to(&mut self.text);
    }
}

/// The value of the claim's objective, which is always minimised.
pub(super) fn value(objective: Objective, bulbs: usize) -> i64 {
    if objective == Objective::Most {
        -(bulbs as i64)
    } else {
        bulbs as i64
    }
}

/// The engine has one handle, and the prover another.
impl<W: Write + Send> Journal for Arc<Mutex<Log<W>>> {
    fn nogood(&mut self, values: &[(Atom, bool)], slot: Option<u32>) {
        let log = &mut *lock(self);
        if let Some(slot) = slot.map(|slot| slot as usize) {
            log.is_used.resize(log.is_used.len().max(slot + 1), false);
            if std::mem::replace(&mut log.is_used[slot], true) {
                let _ = writeln!(log.text, "del id @n{slot} ;");
            }
            let _ = write!(log.text, "@n{slot} ");
        }
        log.text += "rup";
        values
            .iter()
            .for_each(|&(atom, holds)| log.add_literal(atom, !holds));
        if log.is_supposing {
            let _ = write!(log.text, " 1 part{}", log.suppositions);
        }
        log.text += " >= 1";
        if std::mem::take(&mut log.has_passing_sum) {
            log.text += " ;\ndel id @count";
        }
        log.end_line();
    }

    fn sum(&mut self, premises: &[Premise], is_kept: bool) {
        let log = &mut *lock(self);
        log.text += if is_kept { "pol" } else { "@count pol" };
        for (index, &premise) in premises.iter().enumerate() {
            match premise {
                Premise::HasBulb(run) => log.add_name(" @has_", Atom::Run(run)),
                Premise::AtMostOne(run) => log.add_name(" @one_", Atom::Run(run)),
                Premise::Lit(cell) => _ = write!(log.text, " @lit_{}", log.board.size.cell(cell)),
                Premise::Supposition => _ = write!(log.text, " @else{}", log.suppositions),
            }
            log.text += if index > 0 { " +" } else { "" };
        }
        log.has_passing_sum |= !is_kept;
        log.end_line();
    }

    fn suppose_fewer(&mut self, count: usize, cells: &[usize], has_bulb: bool) {
        let log = &mut *lock(self);
        (log.suppositions, log.is_supposing) = (log.suppositions + 1, true);
        let (part, others) = (log.suppositions, cells.len() + 1 - count);
        for (label, count, sign, holds, witness) in [
            ("then", count, "~", has_bulb, 0),
            ("else", others, "", !has_bulb, 1),
        ] {
            let _ = write!(log.text, "@{label}{part} red {count} {sign}part{part}");
            cells
                .iter()
                .for_each(|&cell| log.add_literal(Atom::Bulb(cell), holds));
            let _ = write!(log.text, " >= {count} : part{part} -> {witness}");
            log.end_line();
        }
    }

    fn refute(&mut self) {
        self.nogood(&[], None);
        lock(self).is_supposing = false;
    }

    fn restart(&mut self) {
        lock(self).text += "% restart\n";
    }
}
