//! MPS, fixed or free, with names that have no spaces.

use rustc_hash::FxHashMap;

use super::draft::{Draft, Expected, bound, coefficient};
use crate::backend::{Linear, Relation, Var};
use crate::base::error::{Error, quoted};

struct Row<'a> {
    name: &'a str,
    /// `None` for a free row. The first of those is the objective.
    relation: Option<Relation>,
    terms: Vec<(f64, Var)>,
    bound: f64,
    range: Option<f64>,
}

struct Reader<'a> {
    draft: Draft<'a>,
    rows: Vec<Row<'a>>,
    places: FxHashMap<&'a str, usize>,
    among_integers: bool,
}

pub(super) fn read<'a>(text: &'a str, expected: &Expected<'a>) -> Result<Linear, Error> {
    let mut reader =
        Reader { draft: Draft::new(expected), rows: Vec::new(), places: FxHashMap::default(), among_integers: false };
    let mut section = "";
    for (line, text) in (1..).zip(text.lines()) {
        let words: Vec<_> = text.split_whitespace().collect();
        let is_heading = !text.starts_with(char::is_whitespace);
        match (words.as_slice(), section) {
            // PuLP says it only in this comment.
            (["*SENSE:Maximize"], _) => reader.draft.minimises = false,
            ([], _) => {}
            _ if text.starts_with('*') => {}
            (_, "ENDATA") => return Err(Error::at(line, "expected nothing after `ENDATA`")),
            (["OBJSENSE", sense], _) | ([sense @ ("MAX" | "MAXIMIZE" | "MIN" | "MINIMIZE")], "OBJSENSE") => {
                reader.draft.minimises = !sense.starts_with("MAX")
            }
            (
                [heading @ "NAME", ..]
                | [heading @ ("OBJSENSE" | "ROWS" | "COLUMNS" | "RHS" | "RANGES" | "BOUNDS" | "ENDATA")],
                _,
            ) if is_heading => section = heading,
            (words, _) => {
                let misfit =
                    || Error::at(line, format!("{} does not fit the section {}", quoted(text.trim()), quoted(section)));
                reader.read_line(section, words, line)?.ok_or_else(misfit)?;
            }
        }
    }
    if section != "ENDATA" {
        return Err(Error::at(text.lines().count(), "the file ends before `ENDATA`"));
    }
    Ok(reader.finish())
}

impl<'a> Reader<'a> {
    /// `None` if the words make no line of the section.
    fn read_line(&mut self, section: &str, words: &[&'a str], line: usize) -> Result<Option<()>, Error> {
        match (section, words) {
            ("ROWS", &[kind @ ("N" | "L" | "E" | "G"), name]) => {
                let relation = [("L", Relation::AtMost), ("E", Relation::Equal), ("G", Relation::AtLeast)]
                    .into_iter()
                    .find(|&(known, _)| known == kind);
                if self.places.insert(name, self.rows.len()).is_some() {
                    return Err(Error::at(line, format!("there are two rows {}", quoted(name))));
                }
                self.rows.push(Row {
                    name,
                    relation: relation.map(|(_, relation)| relation),
                    terms: Vec::new(),
                    bound: 0.0,
                    range: None,
                });
            }
            ("COLUMNS", &[_, "'MARKER'", kind @ ("'INTORG'" | "'INTEND'")]) => self.among_integers = kind == "'INTORG'",
            ("COLUMNS", &[name, ref pairs @ ..]) if matches!(pairs.len(), 2 | 4) => {
                self.draft.column(name).is_integer |= self.among_integers;
                let variable = self.draft.variable(name);
                self.for_pairs(pairs, line, |row, value| row.terms.push((value, variable)))?;
            }
            // The name of the set may be left out.
            ("RHS", _) if (2..=5).contains(&words.len()) => {
                self.for_pairs(&words[words.len() % 2..], line, |row, value| row.bound = value)?
            }
            ("RANGES", _) if (2..=5).contains(&words.len()) => {
                self.for_pairs(&words[words.len() % 2..], line, |row, value| row.range = Some(value))?
            }
            (
                "BOUNDS",
                &[kind @ ("LO" | "UP" | "FX" | "LI" | "UI"), _, name, value]
                | &[kind @ ("LO" | "UP" | "FX" | "LI" | "UI"), name, value],
            ) => {
                let (column, value) = (self.draft.column(name), bound(value, line)?);
                column.is_integer |= kind.ends_with('I');
                match kind {
                    "LO" | "LI" => column.min = value,
                    "FX" => (column.min, column.max) = (value, value),
                    _ if value < 0.0 && column.min == 0.0 => (column.min, column.max) = (f64::NEG_INFINITY, value),
                    _ => column.max = value,
                }
            }
            (
                "BOUNDS",
                &[kind @ ("FR" | "MI" | "PL" | "BV"), _, name]
                | &[kind @ ("FR" | "MI" | "PL" | "BV"), name]
                | &[kind @ "BV", _, name, _],
            ) => {
                let column = self.draft.column(name);
                match kind {
                    "FR" => (column.min, column.max) = (f64::NEG_INFINITY, f64::INFINITY),
                    "MI" => column.min = f64::NEG_INFINITY,
                    "PL" => column.max = f64::INFINITY,
                    _ => (column.is_integer, column.min, column.max) = (true, 0.0, 1.0),
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    fn for_pairs(&mut self, pairs: &[&str], line: usize, set: impl Fn(&mut Row, f64)) -> Result<(), Error> {
        for &[name, value] in pairs.as_chunks().0 {
            let place =
                self.places.get(name).ok_or_else(|| Error::at(line, format!("there is no row {}", quoted(name))))?;
            set(&mut self.rows[*place], coefficient(value, line)?);
        }
        Ok(())
    }

    fn finish(mut self) -> Linear {
        if let Some(objective) = self.rows.iter().find(|row| row.relation.is_none()) {
            self.draft.add_to_objective(&objective.terms, -objective.bound);
        }
        for Row { name, relation, terms, bound, range } in self.rows {
            match (relation, range) {
                (None, _) => {}
                (Some(relation), None) => self.draft.add_row(name, &terms, relation, bound),
                (Some(relation), Some(range)) => {
                    let is_below = relation == Relation::AtMost || relation == Relation::Equal && range < 0.0;
                    let least = if is_below { bound - range.abs() } else { bound };
                    self.draft.add_row(name, &terms, Relation::AtLeast, least);
                    self.draft.add_row(name, &terms, Relation::AtMost, least + range.abs());
                }
            }
        }
        self.draft.finish()
    }
}
