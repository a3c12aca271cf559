//! Linear programs as CPLEX's LP, which goes row by row, and as MPS, which goes column by column.

use std::io::{self, Write};

use super::portable::{Labels, OBJECTIVE, Portable};
use crate::formula::linear::Term;
use crate::formula::{Linear, Relation};

/// Some readers of LP limit the length of a line.
const TERMS_PER_LINE: usize = 8;

pub(crate) fn lp(out: &mut impl Write, linear: &Linear, labels: &Labels) -> io::Result<()> {
    let program = Portable::new(linear, labels);
    for note in labels.notes {
        writeln!(out, "\\ {note}")?;
    }
    let sense = if labels.minimise {
        "Minimize"
    } else {
        "Maximize"
    };
    writeln!(out, "{sense}")?;
    lp_objective(out, &program)?;
    lp_rows(out, &program)?;
    lp_bounds(out, &program)?;
    lp_integers(out, &program)?;
    writeln!(out, "End")
}

/// Naming every column here, in order, makes all readers number the columns alike.
fn lp_objective(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    let terms: Vec<_> = program
        .columns()
        .map(|(variable, column)| (column.reward, variable))
        .collect();
    write!(out, " {OBJECTIVE}:")?;
    lp_sum(out, program, &terms)?;
    writeln!(out)
}

fn lp_rows(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    writeln!(out, "Subject To")?;
    for (name, row) in program.rows() {
        let relation = match row.relation {
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::AtLeast => ">=",
        };
        write!(out, " {name}:")?;
        lp_sum(out, program, &row.terms)?;
        writeln!(out, " {relation} {}", row.bound)?;
    }
    Ok(())
}

fn lp_sum(out: &mut impl Write, program: &Portable, terms: &[Term]) -> io::Result<()> {
    let nothing = [(0.0, program.one())];
    let terms = if terms.is_empty() { &nothing } else { terms };
    for (index, line) in terms.chunks(TERMS_PER_LINE).enumerate() {
        if index > 0 {
            write!(out, "\n   ")?;
        }
        for &(coefficient, variable) in line {
            let sign = if coefficient < 0.0 { '-' } else { '+' };
            write!(
                out,
                " {sign} {} {}",
                coefficient.abs(),
                program.name(variable)
            )?;
        }
    }
    Ok(())
}

fn lp_bounds(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    writeln!(out, "Bounds")?;
    for (variable, column) in program.columns() {
        write!(out, " {} <= {} <= ", column.min, program.name(variable))?;
        if column.max.is_finite() {
            writeln!(out, "{}", column.max)?;
        } else {
            writeln!(out, "+inf")?;
        }
    }
    Ok(())
}

fn lp_integers(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    let mut integers = program
        .columns()
        .filter(|(_, column)| column.is_integer)
        .peekable();
    if integers.peek().is_some() {
        writeln!(out, "Generals")?;
    }
    for (variable, _) in integers {
        writeln!(out, " {}", program.name(variable))?;
    }
    Ok(())
}

/// Free-form MPS. Readers disagree on how it says "maximise", so it always minimises.
pub(crate) fn mps(out: &mut impl Write, linear: &Linear, labels: &Labels) -> io::Result<()> {
    let labels = Labels {
        minimise: true,
        ..*labels
    };
    let program = Portable::new(linear, &labels);
    for note in labels.notes {
        writeln!(out, "* {note}")?;
    }
    writeln!(out, "NAME bulbs FREE")?;
    mps_rows(out, &program)?;
    mps_columns(out, &program)?;
    mps_right_sides(out, &program)?;
    mps_bounds(out, &program)?;
    writeln!(out, "ENDATA")
}

fn mps_rows(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    writeln!(out, "ROWS")?;
    writeln!(out, " N {OBJECTIVE}")?;
    for (name, row) in program.rows() {
        let kind = match row.relation {
            Relation::AtMost => 'L',
            Relation::Equal => 'E',
            Relation::AtLeast => 'G',
        };
        writeln!(out, " {kind} {name}")?;
    }
    Ok(())
}

fn mps_columns(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    let mut entries = vec![Vec::new(); program.columns().count()];
    for (row_name, row) in program.rows() {
        for &(coefficient, variable) in &row.terms {
            entries[variable.0].push((row_name, coefficient));
        }
    }
    writeln!(out, "COLUMNS")?;
    // Integer columns stand between markers. The last column is continuous, and so closes them.
    let mut among_integers = false;
    for ((variable, column), entries) in program.columns().zip(entries) {
        if column.is_integer != among_integers {
            among_integers = column.is_integer;
            let marker = if among_integers { "INTORG" } else { "INTEND" };
            writeln!(out, "    MARKER    'MARKER'    '{marker}'")?;
        }
        let name = program.name(variable);
        writeln!(out, "    {name} {OBJECTIVE} {}", column.reward)?;
        for (row_name, coefficient) in entries {
            writeln!(out, "    {name} {row_name} {coefficient}")?;
        }
    }
    Ok(())
}

fn mps_right_sides(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    writeln!(out, "RHS")?;
    for (name, row) in program.rows() {
        writeln!(out, "    RHS {name} {}", row.bound)?;
    }
    Ok(())
}

fn mps_bounds(out: &mut impl Write, program: &Portable) -> io::Result<()> {
    writeln!(out, "BOUNDS")?;
    for (variable, column) in program.columns() {
        let name = program.name(variable);
        if column.min.is_finite() {
            writeln!(out, " LO BND {name} {}", column.min)?;
        } else {
            writeln!(out, " MI BND {name}")?;
        }
        if column.max.is_finite() {
            writeln!(out, " UP BND {name} {}", column.max)?;
        } else {
            writeln!(out, " PL BND {name}")?;
        }
    }
    Ok(())
}
