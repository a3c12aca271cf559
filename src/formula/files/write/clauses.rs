//! Clauses as DIMACS CNF, and with their objective as WCNF.

use std::io::{self, Write};

use crate::formula::{Cnf, Lit};

pub(crate) fn dimacs(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    comments(out, cnf, notes)?;
    header(out, cnf)?;
    named_clauses(out, cnf, "")
}

/// As [`dimacs`], with the `c p show` line by which a model counter counts only the decisions.
pub(crate) fn projected_dimacs(
    out: &mut impl Write,
    cnf: &Cnf,
    notes: &[String],
) -> io::Result<()> {
    comments(out, cnf, notes)?;
    header(out, cnf)?;
    write!(out, "c p show ")?;
    clause(out, &cnf.decisions())?;
    named_clauses(out, cnf, "")
}

/// The form that the MaxSAT Evaluation has used since 2022, which has no header. A *hard* clause
/// must hold, and starts with `h`. A *soft* one starts with what it costs to break it.
pub(crate) fn wcnf(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    comments(out, cnf, notes)?;
    let ceiling = cnf.ceiling();
    writeln!(
        out,
        "c the objective, which is maximised, is {ceiling} minus the cost"
    )?;
    named_clauses(out, cnf, "h ")?;
    if cnf.offset > 0 {
        // A soft clause that always holds carries the constant, so that the objective is the weight
        // of those that hold.
        let always = cnf.variable_count() + 1;
        writeln!(out, "h {always} 0")?;
        writeln!(out, "{} {always} 0", cnf.offset)?;
    }
    for (lit, weight) in &cnf.rewards {
        writeln!(out, "{weight} {} 0", lit.dimacs())?;
    }
    Ok(())
}

/// The notes, and then the helper variables' names.
fn comments(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    for note in notes {
        writeln!(out, "c {note}")?;
    }
    for index in cnf.decision_count()..cnf.variable_count() {
        if let Some(name) = cnf.variable_name(index) {
            writeln!(out, "c helper {} {name}", index + 1)?;
        }
    }
    Ok(())
}

fn header(out: &mut impl Write, cnf: &Cnf) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count())
}

/// Writes each clause after `prefix`, below a comment with any name that it has.
fn named_clauses(out: &mut impl Write, cnf: &Cnf, prefix: &str) -> io::Result<()> {
    for (index, lits) in cnf.clauses().enumerate() {
        if let Some(name) = cnf.clause_name(index) {
            writeln!(out, "c name {name}")?;
        }
        write!(out, "{prefix}")?;
        clause(out, lits)?;
    }
    Ok(())
}

fn clause(out: &mut impl Write, lits: &[Lit]) -> io::Result<()> {
    for lit in lits {
        write!(out, "{} ", lit.dimacs())?;
    }
    writeln!(out, "0")
}
