//! MPS, fixed or free. Where readers differ, this one follows HiGHS:
//!
//! - An integer column between markers is 0 or 1, unless `BOUNDS` names it.
//! - A negative upper bound leaves the lower one at 0.
//! - Of two values for one coefficient, right-hand side, range or bound, the first counts.
//! - The objective's right-hand side is minus its constant.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, Expected, Unsupported, bound, coefficient};
use crate::base::error::Error;
use crate::base::text::quoted;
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
    terms: Vec<(f64, Var)>,
    bound: Option<f64>,
    range: Option<f64>,
}

struct Reader<'a> {
    draft: Draft<'a>,
    section: Section,
    rows: Vec<Row<'a>>,
    places: FxHashMap<&'a str, usize>,
    /// The line of `OBJNAME`, and the row that it names. Without one, the first free row is the
    /// objective.
    objective: Option<(usize, &'a str)>,
    among_integers: bool,
    marked_integers: Vec<Var>,
    have_min: FxHashSet<Var>,
    have_max: FxHashSet<Var>,
}

pub(super) fn resembles(start: &str) -> bool {
    start.starts_with('*')
        || start
            .split_whitespace()
            .next()
            .and_then(Section::of)
            .is_some()
}

/// The two forms differ only if a name has a space, and then the file makes no sense as free MPS.
pub(super) fn read<'a>(text: &'a str, expected: &'a Expected<'a>) -> Result<Linear, Error> {
    let free = Reader::new(expected).read(text, free_fields);
    free.or_else(|error| {
        Reader::new(expected)
            .read(text, fixed_fields)
            .map_err(|_| error)
    })?
    .finish()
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
                self.draft.minimises = false;
                continue;
            }
            let words = fields(text);
            let mut words = words.as_slice();
            if words.is_empty() || text.starts_with('*') {
                continue;
            } else if self.section == Section::End {
                return Err(Error::at(line, "expected nothing after `ENDATA`"));
            }
            if let Some(section) = self.heading(text, words) {
                self.section = section;
                heading = words[0];
                words = &words[1..];
                if words.is_empty() || !matches!(section, Section::Sense | Section::ObjectiveName) {
                    continue;
                }
            }
            if !self.read_line(words, line)? {
                let cause = format!(
                    "{} does not fit the section {}",
                    quoted(text.trim()),
                    quoted(heading)
                );
                return Err(Error::at(line, cause));
            }
        }
        if self.section != Section::End {
            return Err(Error::at(
                text.lines().count(),
                "the file ends before `ENDATA`",
            ));
        }
        Ok(self)
    }

    fn heading(&self, text: &str, words: &[&str]) -> Option<Section> {
        let may_be_data =
            !self.rows.is_empty() && (text.starts_with(char::is_whitespace) || words.len() > 2);
        Section::of(words[0])
            .filter(|section| words.len() == 1 || section.takes_argument() && !may_be_data)
    }

    /// Returns whether the words make a line of the section.
    fn read_line(&mut self, words: &[&'a str], line: usize) -> Result<bool, Error> {
        match (self.section, words) {
            (Section::Unsupported(part), _) => return Err(part.at(line)),
            (Section::Sense, [sense]) => match sense.to_ascii_uppercase().get(..3) {
                Some("MAX") => self.draft.minimises = false,
                Some("MIN") => self.draft.minimises = true,
                _ => return Ok(false),
            },
            (Section::ObjectiveName, &[name]) => self.objective = Some((line, name)),
            (Section::Rows, &[kind, name]) => return self.declare_row(kind, name, line),
            (Section::Columns, [.., "'MARKER'", "'INTORG'"]) => self.among_integers = true,
            (Section::Columns, [.., "'MARKER'", "'INTEND'"]) => self.among_integers = false,
            (Section::Columns, [.., "'MARKER'", "'SOSORG'"]) => {
                return Err(Unsupported::Sos.at(line));
            }
            (Section::Columns, &[name, ref pairs @ ..]) if matches!(pairs.len(), 2 | 4) => {
                if self.among_integers && !self.draft.knows(name) {
                    self.marked_integers.push(self.draft.variable(name));
                }
                let variable = self.draft.variable(name);
                for &[row, value] in pairs.as_chunks().0 {
                    self.row(row, line)?
                        .terms
                        .push((coefficient(value, line)?, variable));
                }
            }
            (Section::RightSides | Section::Ranges, _) if (2..=5).contains(&words.len()) => {
                let is_range = self.section == Section::Ranges;
                // The name of the set may be left out.
                for &[row, value] in words[words.len() % 2..].as_chunks().0 {
                    let row = self.row(row, line)?;
                    let value = if row.relation.is_some() {
                        bound(value, line)
                    } else {
                        coefficient(value, line)
                    };
                    let slot = if is_range {
                        &mut row.range
                    } else {
                        &mut row.bound
                    };
                    slot.get_or_insert(value?);
                }
            }
            (Section::Bounds, [kind, rest @ ..]) => {
                return self.read_bound(&kind.to_ascii_uppercase(), rest, line);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn declare_row(&mut self, kind: &str, name: &'a str, line: usize) -> Result<bool, Error> {
        let relation = match kind {
            "N" | "n" => None,
            "L" | "l" => Some(Relation::AtMost),
            "E" | "e" => Some(Relation::Equal),
            "G" | "g" => Some(Relation::AtLeast),
            _ => return Ok(false),
        };
        if self.places.insert(name, self.rows.len()).is_some() {
            return Err(Error::at(
                line,
                format!("there are two rows {}", quoted(name)),
            ));
        }
        self.rows.push(Row {
            name,
            relation,
            terms: Vec::new(),
            bound: None,
            range: None,
        });
        Ok(true)
    }

    fn row(&mut self, name: &str, line: usize) -> Result<&mut Row<'a>, Error> {
        let place = self
            .places
            .get(name)
            .ok_or_else(|| Error::at(line, format!("there is no row {}", quoted(name))))?;
        Ok(&mut self.rows[*place])
    }

    /// The name of the set may be left out, and a kind that needs no value may have one.
    fn read_bound(&mut self, kind: &str, words: &[&'a str], line: usize) -> Result<bool, Error> {
        let (name, value) = match (kind, words) {
            ("SC" | "SI", _) => return Err(Unsupported::SemiContinuous.at(line)),
            ("LO" | "UP" | "FX" | "LI" | "UI", &[_, name, value] | &[name, value]) => {
                (name, bound(value, line)?)
            }
            (_, &[name, other]) if self.draft.knows(name) && !self.draft.knows(other) => {
                (name, 0.0)
            }
            ("FR" | "MI" | "PL" | "BV", &[name] | &[_, name] | &[_, name, _]) => (name, 0.0),
            _ => return Ok(false),
        };
        let (min, max) = match kind {
            "LO" | "LI" => (Some(value), None),
            "UP" | "UI" => (None, Some(value)),
            "FX" => (Some(value), Some(value)),
            "MI" => (Some(f64::NEG_INFINITY), None),
            "PL" => (None, Some(f64::INFINITY)),
            "FR" => (Some(f64::NEG_INFINITY), Some(f64::INFINITY)),
            "BV" => (Some(0.0), Some(1.0)),
            _ => return Ok(false),
        };
        let variable = self.draft.variable(name);
        if min.is_some() && self.have_min.contains(&variable)
            || max.is_some() && self.have_max.contains(&variable)
        {
            return Ok(true);
        }
        let column = self.draft.column(variable);
        column.is_integer |= matches!(kind, "LI" | "UI" | "BV");
        if let Some(min) = min {
            column.min = min;
            self.have_min.insert(variable);
        }
        if let Some(max) = max {
            column.max = max;
            self.have_max.insert(variable);
        }
        Ok(true)
    }

    fn finish(mut self) -> Result<Linear, Error> {
        for &variable in &self.marked_integers {
            let column = self.draft.column(variable);
            column.is_integer = true;
            if !self.have_min.contains(&variable) && !self.have_max.contains(&variable) {
                column.max = 1.0;
            }
        }
        let objective = match self.objective {
            Some((line, name)) => Some(self.row(name, line)?.name),
            None => self
                .rows
                .iter()
                .find(|row| row.relation.is_none())
                .map(|row| row.name),
        };
        for Row {
            name,
            relation,
            terms,
            bound,
            range,
        } in self.rows
        {
            let terms = terms
                .into_iter()
                .filter(|&(value, _)| value != 0.0)
                .unique_by(|term| term.1)
                .collect_vec();
            let bound = bound.unwrap_or(0.0);
            match (relation, range) {
                (None, _) if Some(name) == objective => self.draft.add_to_objective(&terms, -bound),
                (None, _) => {}
                (Some(relation), Some(range)) if bound.is_finite() => {
                    let is_below =
                        relation == Relation::AtMost || relation == Relation::Equal && range < 0.0;
                    let (least, most) = if is_below {
                        (bound - range.abs(), bound)
                    } else {
                        (bound, bound + range.abs())
                    };
                    self.draft.add_row(name, &terms, Relation::AtLeast, least);
                    self.draft.add_row(name, &terms, Relation::AtMost, most);
                }
                (Some(relation), _) => self.draft.add_row(name, &terms, relation, bound),
            }
        }
        self.draft.finish()
    }
}
