//! Formulas as files: DIMACS CNF, WCNF, CPLEX LP and MPS.

use std::io::{self, Write};

use super::linear::{Column, Row};
use super::{Cnf, Linear, Lit, Relation, Var};

fn comments(out: &mut impl Write, marker: &str, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "{marker} {line}"))
}

fn clause(out: &mut impl Write, lits: &[Lit]) -> io::Result<()> {
    lits.iter().try_for_each(|lit| write!(out, "{} ", lit.dimacs()))?;
    writeln!(out, "0")
}

fn header(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    comments(out, "c", notes)?;
    writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count())
}

pub(crate) fn dimacs(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    header(out, cnf, notes)?;
    cnf.clauses_from(0).try_for_each(|lits| clause(out, lits))
}

/// As [`dimacs`], with the `c p show` line by which a model counter counts only the decisions.
pub(crate) fn projected_dimacs(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    header(out, cnf, notes)?;
    write!(out, "c p show ")?;
    clause(out, &cnf.decisions())?;
    cnf.clauses_from(0).try_for_each(|lits| clause(out, lits))
}

/// The form that the MaxSAT Evaluation has used since 2022: `h` marks a hard clause, and there is no header.
pub(crate) fn wcnf(out: &mut impl Write, cnf: &Cnf, notes: &[String]) -> io::Result<()> {
    comments(out, "c", notes)?;
    writeln!(out, "c the objective, which is maximised, is {} minus the cost", cnf.ceiling())?;
    for lits in cnf.clauses_from(0) {
        write!(out, "h ")?;
        clause(out, lits)?;
    }
    cnf.rewards.iter().try_for_each(|(lit, weight)| writeln!(out, "{weight} {} 0", lit.dimacs()))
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
}

impl<'a> Portable<'a> {
    fn new(linear: &'a Linear, labels: &'a Labels<'a>) -> Self {
        let one = Var(linear.columns.len());
        let filler = linear.rows.is_empty().then(|| Row { terms: vec![(1, one)], relation: Relation::Equal, bound: 1 });
        Self { linear, labels, filler }
    }

    fn one(&self) -> Var {
        Var(self.linear.columns.len())
    }

    /// Each column, with the sign of its reward as it is written.
    fn columns(&self) -> impl Iterator<Item = (Var, Column)> {
        let one = Column { is_integer: false, min: 1, max: 1, reward: self.linear.offset };
        let sign = if self.labels.minimise { -1 } else { 1 };
        let columns = self.linear.columns.iter().copied().chain([one]).enumerate();
        columns.map(move |(index, column)| (Var(index), Column { reward: sign * column.reward, ..column }))
    }

    fn rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        (1..).zip(self.linear.rows.iter().chain(&self.filler))
    }

    fn name(&self, variable: Var) -> String {
        match self.labels.names.get(variable.0) {
            Some(name) => name.clone(),
            None if variable == self.one() => "one".to_owned(),
            None => format!("y{}", variable.0 + 1),
        }
    }

    /// Some readers limit the length of a line.
    fn write_sum(&self, out: &mut impl Write, terms: &[(i64, Var)]) -> io::Result<()> {
        let nothing = [(0, self.one())];
        for (index, &(coefficient, variable)) in if terms.is_empty() { &nothing } else { terms }.iter().enumerate() {
            let wrap = if index > 0 && index % 8 == 0 { "\n   " } else { "" };
            write!(
                out,
                "{wrap} {} {} {}",
                if coefficient < 0 { '-' } else { '+' },
                coefficient.abs(),
                self.name(variable)
            )?;
        }
        Ok(())
    }
}

pub(crate) fn lp(out: &mut impl Write, linear: &Linear, labels: &Labels) -> io::Result<()> {
    let program = Portable::new(linear, labels);
    comments(out, "\\", labels.notes)?;
    write!(out, "{}\n value:", if labels.minimise { "Minimize" } else { "Maximize" })?;
    // Naming every column here, in order, makes all readers number the columns alike.
    program
        .write_sum(out, &program.columns().map(|(variable, column)| (column.reward, variable)).collect::<Vec<_>>())?;
    writeln!(out, "\nSubject To")?;
    for (number, row) in program.rows() {
        write!(out, " row{number}:")?;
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
        writeln!(out, " {} <= {} <= {}", column.min, program.name(variable), column.max)?;
    }
    let mut integers = program.columns().filter(|(_, column)| column.is_integer).peekable();
    if integers.peek().is_some() {
        writeln!(out, "Generals")?;
    }
    integers.try_for_each(|(variable, _)| writeln!(out, " {}", program.name(variable)))?;
    writeln!(out, "End")
}

/// Free-form MPS. Readers disagree on how it says "maximise", so it always minimises.
pub(crate) fn mps(out: &mut impl Write, linear: &Linear, labels: &Labels) -> io::Result<()> {
    let labels = Labels { minimise: true, ..*labels };
    let program = Portable::new(linear, &labels);
    comments(out, "*", labels.notes)?;
    writeln!(out, "NAME bulbs FREE\nROWS\n N value")?;
    let mut entries = vec![Vec::new(); linear.columns.len() + 1];
    for (number, row) in program.rows() {
        let kind = match row.relation {
            Relation::AtMost => 'L',
            Relation::Equal => 'E',
            Relation::AtLeast => 'G',
        };
        writeln!(out, " {kind} row{number}")?;
        row.terms.iter().for_each(|&(coefficient, variable)| entries[variable.0].push((number, coefficient)));
    }
    writeln!(out, "COLUMNS")?;
    // The last column is continuous, which closes any block of integers.
    let mut among_integers = false;
    for ((variable, column), entries) in program.columns().zip(entries) {
        if std::mem::replace(&mut among_integers, column.is_integer) != column.is_integer {
            writeln!(out, "    MARKER    'MARKER'    '{}'", if column.is_integer { "INTORG" } else { "INTEND" })?;
        }
        let name = program.name(variable);
        writeln!(out, "    {name} value {}", column.reward)?;
        entries.iter().try_for_each(|(number, coefficient)| writeln!(out, "    {name} row{number} {coefficient}"))?;
    }
    writeln!(out, "RHS")?;
    program.rows().try_for_each(|(number, row)| writeln!(out, "    RHS row{number} {}", row.bound))?;
    writeln!(out, "BOUNDS")?;
    for (variable, column) in program.columns() {
        let name = program.name(variable);
        writeln!(out, " LO BND {name} {}\n UP BND {name} {}", column.min, column.max)?;
    }
    writeln!(out, "ENDATA")
}
