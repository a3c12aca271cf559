//! Formulas as files: DIMACS CNF, WCNF, CPLEX LP and MPS.

use std::io::{self, Write};

use crate::formula::linear::{Column, Row};
use crate::formula::{Cnf, Linear, Lit, Relation, Var};

fn comments(out: &mut impl Write, marker: &str, lines: &[String]) -> io::Result<()> {
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{marker} {line}"))
}

fn clause(out: &mut impl Write, lits: &[Lit]) -> io::Result<()> {
    lits.iter()
        .try_for_each(|lit| write!(out, "{} ", lit.dimacs()))?;
    writeln!(out, "0")
}

fn header(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    preamble(out, cnf, notes)?;
    writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count())
}

/// Writes the hard clauses after `prefix`, each below a comment with any name that it has.
fn named_clauses(out: &mut impl Write, cnf: &Cnf, prefix: &str) -> io::Result<()> {
    for (index, lits) in cnf.clauses_from(0).enumerate() {
        cnf.names
            .constraint(index, cnf.clause_count())
            .map_or(Ok(()), |name| writeln!(out, "c name {name}"))?;
        write!(out, "{prefix}")?;
        clause(out, lits)?;
    }
    Ok(())
}

/// The notes, and then the helper variables' names.
fn preamble(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    comments(out, "c", notes)?;
    let mut named = (cnf.decision_count()..cnf.variable_count())
        .filter_map(|index| Some((index + 1, cnf.names.variable(index)?)));
    named.try_for_each(|(number, name)| writeln!(out, "c helper {number} {name}"))
}

pub(crate) fn dimacs(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    header(out, cnf, notes)?;
    named_clauses(out, cnf, "")
}

/// As [`dimacs`], with the `c p show` line by which a model counter counts only the decisions.
pub(crate) fn projected_dimacs(
    out: &mut impl Write,
    cnf: &Cnf,
    notes: &[String],
) -> io::Result<()> {
    header(out, cnf, notes)?;
    write!(out, "c p show ")?;
    clause(out, &cnf.decisions())?;
    named_clauses(out, cnf, "")
}

/// The form that the MaxSAT Evaluation has used since 2022: `h` marks a hard clause, and there is
/// no header.
pub(crate) fn wcnf(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    preamble(out, cnf, notes)?;
    writeln!(
        out,
        "c the objective, which is maximised, is {} minus the cost",
        cnf.ceiling()
    )?;
    named_clauses(out, cnf, "h ")?;
    if cnf.offset > 0 {
        // A clause that always holds carries the constant, so the objective is the weight of those
        // that hold.
        writeln!(
            out,
            "h {0} 0\n{1} {0} 0",
            cnf.variable_count() + 1,
            cnf.offset
        )?;
    }
    cnf.rewards
        .iter()
        .try_for_each(|(lit, weight)| writeln!(out, "{weight} {} 0", lit.dimacs()))
}

/// How a linear program reads to its user.
pub(crate) struct Labels<'a> {
    pub notes: &'a [String],
    /// The name of each decision.
    pub names: &'a [String],
    /// Whether to write the objective negated, as one to minimise.
    pub minimise: bool,
}

/// A program in the shape that every reader takes. A column fixed at 1 carries the objective's
/// constant, and stands in wherever a sum or the list of rows would be empty.
struct Portable<'a> {
    linear: &'a Linear,
    labels: &'a Labels<'a>,
    filler: Option<Row>,
    column_names: Vec<String>,
    row_names: Vec<String>,
}

impl<'a> Portable<'a> {
    fn new(linear: &'a Linear, labels: &'a Labels<'a>) -> Self {
        let one = Var(linear.columns.len());
        let filler = linear.rows.is_empty().then(|| Row {
            terms: vec![(1.0, one)],
            relation: Relation::Equal,
            bound: 1.0,
        });
        let columns = (0..one.0).map(|index| {
            labels
                .names
                .get(index)
                .cloned()
                .or_else(|| linear.names.variable(index))
        });
        let mut column_names = portable_names(columns, "y", "one");
        column_names.push("one".to_owned());
        let rows = (0..linear.rows.len().max(1)).map(|index| {
            linear
                .names
                .constraint(index, linear.rows.len())
                .filter(|_| filler.is_none())
        });
        Self {
            linear,
            labels,
            column_names,
            row_names: portable_names(rows, "row", "value"),
            filler,
        }
    }

    fn one(&self) -> Var {
        Var(self.linear.columns.len())
    }

    /// Each column, with the sign of its reward as it is written.
    fn columns(&self) -> impl Iterator<Item = (Var, Column)> {
        let one = Column {
            is_integer: false,
            min: 1.0,
            max: 1.0,
            reward: self.linear.offset,
        };
        let sign = if self.labels.minimise { -1.0 } else { 1.0 };
        let columns = self.linear.columns.iter().copied().chain([one]).enumerate();
        columns.map(move |(index, column)| {
            (
                Var(index),
                Column {
                    reward: sign * column.reward + 0.0,
                    ..column
                },
            )
        })
    }

    fn rows(&self) -> impl Iterator<Item = (&String, &Row)> {
        self.row_names
            .iter()
            .zip(self.linear.rows.iter().chain(&self.filler))
    }

    fn name(&self, variable: Var) -> &str {
        &self.column_names[variable.0]
    }

    /// Some readers limit the length of a line.
    fn write_sum(&self, out: &mut impl Write, terms: &[(f64, Var)]) -> io::Result<()> {
        let nothing = [(0.0, self.one())];
        for (index, &(coefficient, variable)) in if terms.is_empty() { &nothing } else { terms }
            .iter()
            .enumerate()
        {
            let wrap = if index > 0 && index % 8 == 0 {
                "\n   "
            } else {
                ""
            };
            write!(
                out,
                "{wrap} {} {} {}",
                if coefficient < 0.0 { '-' } else { '+' },
                coefficient.abs(),
                self.name(variable)
            )?;
        }
        Ok(())
    }
}

/// Distinct names that every reader takes. Any other gives way to `stem` and its number.
fn portable_names(
    wanted: impl Iterator<Item = Option<String>>,
    stem: &str,
    reserved: &str,
) -> Vec<String> {
    let mut taken = rustc_hash::FxHashSet::from_iter([reserved.to_owned()]);
    let is_plain = |name: &String| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let choose = |(index, name): (usize, Option<String>)| {
        let mut name = name
            .filter(|name| is_plain(name) && !taken.contains(name))
            .unwrap_or_else(|| format!("{stem}{}", index + 1));
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    };
    wanted.enumerate().map(choose).collect()
}

pub(crate) fn lp(out: &mut impl Write, linear: &Linear, labels: &Labels) -> io::Result<()> {
    let program = Portable::new(linear, labels);
    comments(out, "\\", labels.notes)?;
    write!(
        out,
        "{}\n value:",
        if labels.minimise {
            "Minimize"
        } else {
            "Maximize"
        }
    )?;
    // Naming every column here, in order, makes all readers number the columns alike.
    program.write_sum(
        out,
        &program
            .columns()
            .map(|(variable, column)| (column.reward, variable))
            .collect::<Vec<_>>(),
    )?;
    writeln!(out, "\nSubject To")?;
    for (row_name, row) in program.rows() {
        write!(out, " {row_name}:")?;
        program.write_sum(out, &row.terms)?;
        let relation = match row.relation {
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::AtLeast => ">=",
        };
        writeln!(out, " {relation} {}", row.bound)?;
    }
    writeln!(out, "Bounds")?;
    for (variable, column) in program.columns() {
        writeln!(
            out,
            " {} <= {} <= {}",
            column.min,
            program.name(variable),
            if column.max.is_finite() {
                column.max.to_string()
            } else {
                "+inf".to_owned()
            }
        )?;
    }
    let mut integers = program
        .columns()
        .filter(|(_, column)| column.is_integer)
        .peekable();
    if integers.peek().is_some() {
        writeln!(out, "Generals")?;
    }
    integers.try_for_each(|(variable, _)| writeln!(out, " {}", program.name(variable)))?;
    writeln!(out, "End")
}

/// Free-form MPS. Readers disagree on how it says "maximise", so it always minimises.
pub(crate) fn mps(out: &mut impl Write, linear: &Linear, labels: &Labels) -> io::Result<()> {
    let labels = Labels {
        minimise: true,
        ..*labels
    };
    let program = Portable::new(linear, &labels);
    comments(out, "*", labels.notes)?;
    writeln!(out, "NAME bulbs FREE\nROWS\n N value")?;
    let mut entries = vec![Vec::new(); linear.columns.len() + 1];
    for (row_name, row) in program.rows() {
        let kind = match row.relation {
            Relation::AtMost => 'L',
            Relation::Equal => 'E',
            Relation::AtLeast => 'G',
        };
        writeln!(out, " {kind} {row_name}")?;
        row.terms
            .iter()
            .for_each(|&(coefficient, variable)| entries[variable.0].push((row_name, coefficient)));
    }
    writeln!(out, "COLUMNS")?;
    // The last column is continuous, which closes any block of integers.
    let mut among_integers = false;
    for ((variable, column), entries) in program.columns().zip(entries) {
        if std::mem::replace(&mut among_integers, column.is_integer) != column.is_integer {
            writeln!(
                out,
                "    MARKER    'MARKER'    '{}'",
                if column.is_integer {
                    "INTORG"
                } else {
                    "INTEND"
                }
            )?;
        }
        let name = program.name(variable);
        writeln!(out, "    {name} value {}", column.reward)?;
        entries.iter().try_for_each(|(row_name, coefficient)| {
            writeln!(out, "    {name} {row_name} {coefficient}")
        })?;
    }
    writeln!(out, "RHS")?;
    program
        .rows()
        .try_for_each(|(row_name, row)| writeln!(out, "    RHS {row_name} {}", row.bound))?;
    writeln!(out, "BOUNDS")?;
    for (variable, column) in program.columns() {
        let name = program.name(variable);
        for (bound, kind, infinite) in [(column.min, "LO", "MI"), (column.max, "UP", "PL")] {
            if bound.is_finite() {
                writeln!(out, " {kind} BND {name} {bound}")
            } else {
                writeln!(out, " {infinite} BND {name}")
            }?;
        }
    }
    writeln!(out, "ENDATA")
}
