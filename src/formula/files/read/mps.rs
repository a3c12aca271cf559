//! MPS, which declares the rows and then lists each column's coefficients in them.
//!
//! In *free* MPS, spaces part the fields of a line. In *fixed* MPS each has its place, so a name
//! may have spaces. Where readers differ, this one follows HiGHS:
//!
//! - An integer column between markers is 0 or 1, unless `BOUNDS` names it.
//! - A negative upper bound leaves the lower one at 0.
//! - Of two values for one coefficient, right-hand side, range or bound, the first counts.
//! - The objective's right-hand side is minus its constant.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, Sense};
use super::expected::Expected;
use super::numbers::{bound, coefficient};
use super::unsupported::Unsupported;
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::linear::{Interval, Term};
use crate::formula::{Linear, Relation, Var};

/// Where the fields of a line stand in fixed MPS.
const FIXED_FIELDS: [Range<usize>; 6] = [1..3, 4..12, 14..22, 24..36, 39..47, 49..61];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Name,
    Sense,
    ObjectiveName,
    Rows,
    Columns,
    RightSides,
    Ranges,
    Bounds,
    /// Refused unless it is empty.
    Unsupported(Unsupported),
    End,
}

impl Section {
    fn of(heading: &str) -> Option<Self> {
        Some(match heading.to_ascii_uppercase().as_str() {
            "NAME" => Self::Name,
            "OBJSENSE" | "OBJSENS" => Self::Sense,
            "OBJNAME" => Self::ObjectiveName,
            "ROWS" | "LAZYCONS" | "DELAYEDROWS" | "USERCUTS" | "MODELCUTS" => Self::Rows,
            "COLUMNS" => Self::Columns,
            "RHS" => Self::RightSides,
            "RANGES" => Self::Ranges,
            "BOUNDS" => Self::Bounds,
            "SOS" | "SETS" => Self::Unsupported(Unsupported::Sos),
            "INDICATORS" => Self::Unsupported(Unsupported::Indicator),
            "QUADOBJ" | "QMATRIX" | "QSECTION" | "QCMATRIX" | "CSECTION" => {
                Self::Unsupported(Unsupported::Quadratic)
            }
            "GENCONS" | "PWLOBJ" | "PWLNAM" | "PWLCON" => Self::Unsupported(Unsupported::General),
            "ENDATA" => Self::End,
            _ => return None,
        })
    }

    /// Whether more may follow the heading on its line. After any other, that shows it to be a
    /// name.
    fn takes_argument(self) -> bool {
        matches!(
            self,
            Self::Name
                | Self::Sense
                | Self::ObjectiveName
                | Self::Unsupported(Unsupported::Quadratic)
        )
    }
}

struct Row<'a> {
    name: &'a str,
    /// `None` for a free row, such as the objective.
    relation: Option<Relation>,
    terms: Vec<Term>,
    /// The right-hand side.
    bound: Option<f64>,
    /// How far from that the sum may be, which gives the row a second side.
    range: Option<f64>,
}

impl Row<'_> {
    /// The values that the sum may take, if the row has two sides.
    fn two_sides(&self) -> Option<Interval> {
        let range = self.range?;
        let bound = self.bound.unwrap_or(0.0);
        if !bound.is_finite() {
            return None;
        }
        let reaches_down = match self.relation? {
            Relation::AtMost => true,
            Relation::Equal => range < 0.0,
            Relation::AtLeast => false,
        };
        Some(if reaches_down {
            Interval::new(bound - range.abs(), bound)
        } else {
            Interval::new(bound, bound + range.abs())
        })
    }
}

/// What a line of `BOUNDS` says of the column with this name.
struct Bound<'a> {
    name: &'a str,
    min: Option<f64>,
    max: Option<f64>,
    is_integer: bool,
}

/// Why a line is refused.
enum Refusal {
    /// Its words do not make a line of its section.
    Misfit,
    Other(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

struct Reader<'a> {
    draft: Draft<'a>,
    section: Section,
    rows: Vec<Row<'a>>,
    /// Where each row is in `rows`, by its name.
    places: FxHashMap<&'a str, usize>,
    /// The line of `OBJNAME`, and the row that it names. Without one, the first free row is the
    /// objective.
    objective: Option<(usize, &'a str)>,
    among_integers: bool,
    marked_integers: Vec<Var>,
    /// The variables to which `BOUNDS` has given a lower bound, and an upper one.
    have_min: FxHashSet<Var>,
    have_max: FxHashSet<Var>,
}

pub(super) fn resembles(start: &str) -> bool {
    let first_word = start.split_whitespace().next().unwrap_or_default();
    start.starts_with('*') || Section::of(first_word).is_some()
}

/// The two forms differ only if a name has a space, and then the file makes no sense as free MPS.
pub(super) fn read<'a>(text: &'a str, expected: &'a Expected<'a>) -> Result<Linear, Error> {
    let reader = match Reader::new(expected).read(text, free_fields) {
        Ok(reader) => reader,
        Err(error) => Reader::new(expected)
            .read(text, fixed_fields)
            .map_err(|_| error)?,
    };
    reader.finish()
}

/// GLPK starts a comment with `$`.
fn free_fields(text: &str) -> Vec<&str> {
    text.split_whitespace()
        .take_while(|&word| word != "$")
        .collect()
}

/// A line that does not keep to the fixed places, such as a heading, is split at its spaces.
fn fixed_fields(text: &str) -> Vec<&str> {
    let is_in_place = |(place, c): (usize, char)| {
        c == ' ' || FIXED_FIELDS.iter().any(|field| field.contains(&place))
    };
    if !text.is_ascii() || !text.char_indices().all(is_in_place) {
        return free_fields(text);
    }
    let fields = FIXED_FIELDS
        .iter()
        .filter_map(|field| text.get(field.start..field.end.min(text.len())));
    fields
        .map(str::trim)
        .filter(|field| !field.is_empty())
        .take_while(|field| !field.starts_with("$ "))
        .collect()
}

impl<'a> Reader<'a> {
    fn new(expected: &'a Expected<'a>) -> Self {
        Self {
            draft: Draft::new(expected),
            section: Section::Name,
            rows: Vec::new(),
            places: FxHashMap::default(),
            objective: None,
            among_integers: false,
            marked_integers: Vec::new(),
            have_min: FxHashSet::default(),
            have_max: FxHashSet::default(),
        }
    }

    fn read(mut self, text: &'a str, fields: fn(&str) -> Vec<&str>) -> Result<Self, Error> {
        let mut heading = "NAME";
        for (line, text) in (1..).zip(text.lines()) {
            // PuLP says it only in this comment.
            if text.trim() == "*SENSE:Maximize" {
                self.draft.sense = Sense::Maximise;
                continue;
            }
            let words = fields(text);
            let mut words = words.as_slice();
            if words.is_empty() || text.starts_with('*') {
                continue;
            }
            if self.section == Section::End {
                return Err(Error::at(line, "expected nothing after `ENDATA`"));
            }
            if let Some(section) = self.section_started_by(text, words) {
                self.section = section;
                heading = words[0];
                words = &words[1..];
                // Only these have their data on the line of the heading.
                if words.is_empty() || !matches!(section, Section::Sense | Section::ObjectiveName) {
                    continue;
                }
            }
            match self.read_line(words, line) {
                Ok(()) => {}
                Err(Refusal::Other(error)) => return Err(error),
                Err(Refusal::Misfit) => {
                    let text = quoted(text.trim());
                    let cause = format!("{text} does not fit the section {}", quoted(heading));
                    return Err(Error::at(line, cause));
                }
            }
        }
        if self.section != Section::End {
            let last_line = text.lines().count();
            return Err(Error::at(last_line, "the file ends before `ENDATA`"));
        }
        Ok(self)
    }

    /// A row or a column may have the name of a section.
    fn section_started_by(&self, text: &str, words: &[&str]) -> Option<Section> {
        let section = Section::of(words[0])?;
        let is_indented = text.starts_with(char::is_whitespace);
        let may_be_data = !self.rows.is_empty() && (is_indented || words.len() > 2);
        let is_heading = words.len() == 1 || section.takes_argument() && !may_be_data;
        is_heading.then_some(section)
    }

    fn read_line(&mut self, words: &[&'a str], line: usize) -> Result<(), Refusal> {
        match (self.section, words) {
            (Section::Unsupported(part), _) => Err(part.at(line).into()),
            (Section::Sense, [sense]) => self.read_sense(sense),
            (Section::ObjectiveName, &[name]) => {
                self.objective = Some((line, name));
                Ok(())
            }
            (Section::Rows, &[kind, name]) => self.declare_row(kind, name, line),
            (Section::Columns, _) => self.read_column(words, line),
            (Section::RightSides | Section::Ranges, _) => self.read_sides(words, line),
            (Section::Bounds, [kind, rest @ ..]) => {
                self.read_bound(&kind.to_ascii_uppercase(), rest, line)
            }
            _ => Err(Refusal::Misfit),
        }
    }

    fn read_sense(&mut self, word: &str) -> Result<(), Refusal> {
        self.draft.sense = match word.to_ascii_uppercase().get(..3) {
            Some("MAX") => Sense::Maximise,
            Some("MIN") => Sense::Minimise,
            _ => return Err(Refusal::Misfit),
        };
        Ok(())
    }

    fn declare_row(&mut self, kind: &str, name: &'a str, line: usize) -> Result<(), Refusal> {
        let relation = match kind {
            "N" | "n" => None,
            "L" | "l" => Some(Relation::AtMost),
            "E" | "e" => Some(Relation::Equal),
            "G" | "g" => Some(Relation::AtLeast),
            _ => return Err(Refusal::Misfit),
        };
        if self.places.insert(name, self.rows.len()).is_some() {
            let cause = format!("there are two rows {}", quoted(name));
            return Err(Error::at(line, cause).into());
        }
        self.rows.push(Row {
            name,
            relation,
            terms: Vec::new(),
            bound: None,
            range: None,
        });
        Ok(())
    }

    fn row(&mut self, name: &str, line: usize) -> Result<&mut Row<'a>, Error> {
        match self.places.get(name) {
            Some(&place) => Ok(&mut self.rows[place]),
            None => Err(Error::at(line, format!("there is no row {}", quoted(name)))),
        }
    }

    /// A marker, or a column and one or two pairs of a row and a coefficient.
    fn read_column(&mut self, words: &[&'a str], line: usize) -> Result<(), Refusal> {
        match words {
            [.., "'MARKER'", "'INTORG'"] => self.among_integers = true,
            [.., "'MARKER'", "'INTEND'"] => self.among_integers = false,
            [.., "'MARKER'", "'SOSORG'"] => return Err(Unsupported::Sos.at(line).into()),
            [name, pairs @ ..] if matches!(pairs.len(), 2 | 4) => {
                let is_new = !self.draft.knows(name);
                let variable = self.draft.variable(name);
                if is_new && self.among_integers {
                    self.marked_integers.push(variable);
                }
                for &[row, value] in pairs.as_chunks().0 {
                    let row = self.row(row, line)?;
                    row.terms.push((coefficient(value, line)?, variable));
                }
            }
            _ => return Err(Refusal::Misfit),
        }
        Ok(())
    }

    /// The name of a set, which may be left out, and one or two pairs of a row and a number.
    fn read_sides(&mut self, words: &[&str], line: usize) -> Result<(), Refusal> {
        if !(2..=5).contains(&words.len()) {
            return Err(Refusal::Misfit);
        }
        let is_range = self.section == Section::Ranges;
        let pairs = &words[words.len() % 2..];
        for &[row, value] in pairs.as_chunks().0 {
            let row = self.row(row, line)?;
            let value = match row.relation {
                Some(_) => bound(value, line)?,
                None => coefficient(value, line)?,
            };
            if is_range {
                row.range.get_or_insert(value);
            } else {
                row.bound.get_or_insert(value);
            }
        }
        Ok(())
    }

    /// After its kind, a bound has the name of a set, which may be left out, a column, and a value.
    fn parse_bound(
        &self,
        kind: &str,
        words: &[&'a str],
        line: usize,
    ) -> Result<Bound<'a>, Refusal> {
        let (name, value) = match (kind, words) {
            ("SC" | "SI", _) => return Err(Unsupported::SemiContinuous.at(line).into()),
            ("LO" | "LI" | "UP" | "UI" | "FX", &[_, name, value] | &[name, value]) => {
                (name, Some(bound(value, line)?))
            }
            ("MI" | "PL" | "FR" | "BV", _) => (self.column_of_plain_bound(words)?, None),
            _ => return Err(Refusal::Misfit),
        };
        let min = match kind {
            "LO" | "LI" | "FX" => value,
            "MI" | "FR" => Some(f64::NEG_INFINITY),
            "BV" => Some(0.0),
            _ => None,
        };
        let max = match kind {
            "UP" | "UI" | "FX" => value,
            "PL" | "FR" => Some(f64::INFINITY),
            "BV" => Some(1.0),
            _ => None,
        };
        Ok(Bound {
            name,
            min,
            max,
            is_integer: matches!(kind, "LI" | "UI" | "BV"),
        })
    }

    fn read_bound(&mut self, kind: &str, words: &[&'a str], line: usize) -> Result<(), Refusal> {
        let Bound {
            name,
            min,
            max,
            is_integer,
        } = self.parse_bound(kind, words, line)?;
        let variable = self.draft.variable(name);
        let repeats_min = min.is_some() && self.have_min.contains(&variable);
        let repeats_max = max.is_some() && self.have_max.contains(&variable);
        if repeats_min || repeats_max {
            return Ok(());
        }
        let column = self.draft.column(variable);
        column.is_integer |= is_integer;
        if let Some(min) = min {
            column.min = min;
            self.have_min.insert(variable);
        }
        if let Some(max) = max {
            column.max = max;
            self.have_max.insert(variable);
        }
        Ok(())
    }

    /// A kind of bound that needs no value may still have one, so of two words either may be the
    /// column.
    fn column_of_plain_bound(&self, words: &[&'a str]) -> Result<&'a str, Refusal> {
        match *words {
            [name, other] if self.draft.knows(name) && !self.draft.knows(other) => Ok(name),
            [name] | [_, name] | [_, name, _] => Ok(name),
            _ => Err(Refusal::Misfit),
        }
    }

    fn finish(mut self) -> Result<Linear, Error> {
        self.settle_marked_integers();
        let objective = self.objective_name()?;
        for row in &self.rows {
            let nonzero = row.terms.iter().copied().filter(|&(value, _)| value != 0.0);
            let terms = nonzero.unique_by(|&(_, variable)| variable).collect_vec();
            let bound = row.bound.unwrap_or(0.0);
            if let Some(Interval { min, max }) = row.two_sides() {
                self.draft.add_row(row.name, &terms, Relation::AtLeast, min);
                self.draft.add_row(row.name, &terms, Relation::AtMost, max);
            } else if let Some(relation) = row.relation {
                self.draft.add_row(row.name, &terms, relation, bound);
            } else if objective == Some(row.name) {
                self.draft.add_to_objective(&terms, -bound);
            }
        }
        self.draft.finish()
    }

    fn settle_marked_integers(&mut self) {
        for &variable in &self.marked_integers {
            let column = self.draft.column(variable);
            column.is_integer = true;
            if !self.have_min.contains(&variable) && !self.have_max.contains(&variable) {
                column.max = 1.0;
            }
        }
    }

    fn objective_name(&mut self) -> Result<Option<&'a str>, Error> {
        if let Some((line, name)) = self.objective {
            return Ok(Some(self.row(name, line)?.name));
        }
        let first_free = self.rows.iter().find(|row| row.relation.is_none());
        Ok(first_free.map(|row| row.name))
    }
}
