//! What a solution file says, whatever its format.

use rustc_hash::FxHashMap;

use crate::base::error::Error;
use crate::base::text::quoted;

/// How far a solver's 0 or 1 may be off.
const TOLERANCE: f64 = 0.001;

/// What the solver says. Nothing here verifies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolverStatus {
    Optimal,
    /// A solution, with no claim that it is the best.
    Feasible,
    /// The solver gave up, and left values that may be a solution.
    BestSoFar,
    Infeasible,
    Undecided,
}

#[derive(Debug)]
enum Variable {
    /// Counted from 1.
    Numbered(usize),
    Named(Box<str>),
}

#[derive(Debug)]
struct Setting {
    line: usize,
    variable: Variable,
    value: f64,
}

/// A solver's verdict and the values that it gave. A variable that it does not list is 0.
#[derive(Debug)]
pub(crate) struct SolutionFile {
    pub status: SolverStatus,
    settings: Vec<Setting>,
    /// The last line of a list that has no mark at its end. It is whole only if it reaches the last
    /// decision.
    pub(super) open_end: Option<usize>,
}

impl SolutionFile {
    pub(in crate::formula) fn new(status: SolverStatus) -> Self {
        Self {
            status,
            settings: Vec::new(),
            open_end: None,
        }
    }

    /// The values of the first variables of a CNF.
    pub(in crate::formula) fn numbered(&self, variables: usize) -> Vec<bool> {
        let mut values = vec![false; variables];
        for setting in &self.settings {
            if let Variable::Numbered(number) = setting.variable
                && number <= variables
            {
                values[number - 1] = setting.value > 0.5;
            }
        }
        values
    }

    /// The values of the decisions with these names. A name of their kind that is not among them
    /// shows that the solution is for another puzzle.
    pub fn decisions(&self, names: &[String]) -> Result<Vec<bool>, Error> {
        let known: FxHashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
        let mut values = vec![None; names.len()];
        let is_decision = |setting: &Setting| matches!(&setting.variable, Variable::Named(name) if known.contains_key(&**name));
        let has_our_names = self.settings.iter().any(is_decision);
        for &Setting {
            line,
            ref variable,
            value,
        } in &self.settings
        {
            let index = match variable {
                Variable::Numbered(number) if *number <= names.len() => number - 1,
                Variable::Named(name)
                    if looks_like_a_decision(name) || known.contains_key(&**name) =>
                {
                    *known.get(&**name).ok_or_else(|| {
                        Error::at(
                            line,
                            format!("{} is not a variable of this puzzle", quoted(name)),
                        )
                    })?
                }
                Variable::Named(name) if !has_our_names => match opb_number(name) {
                    Some(number) if (1..=names.len()).contains(&number) => number - 1,
                    _ => continue,
                },
                _ => continue,
            };
            let (name, is_set) = (&names[index], value > 0.5);
            if (value - f64::from(is_set)).abs() > TOLERANCE {
                return Err(Error::at(line, not_a_bit(name, value)));
            } else if values[index].replace(is_set) == Some(!is_set) {
                return Err(Error::at(
                    line,
                    format!("`{name}` is given as both 0 and 1"),
                ));
            }
        }
        match self.open_end {
            Some(line) if values.last() == Some(&None) => Err(Error::at(line, CUT_OFF)),
            _ => Ok(values.into_iter().map(Option::unwrap_or_default).collect()),
        }
    }

    pub(super) fn add_named(&mut self, line: usize, name: &str, value: &str) -> Result<(), Error> {
        self.settings.push(Setting {
            line,
            variable: Variable::Named(name.into()),
            value: number(line, value)?,
        });
        Ok(())
    }

    /// `number` counts from 1.
    pub(super) fn add_numbered(&mut self, line: usize, number: usize, value: f64) {
        self.settings.push(Setting {
            line,
            variable: Variable::Numbered(number),
            value,
        });
    }

    /// Returns whether the literals end in 0.
    pub(super) fn add_literals(&mut self, line: usize, text: &str) -> Result<bool, Error> {
        let mut last = None;
        for word in text.split_whitespace() {
            let lit: isize = word
                .parse()
                .map_err(|_| Error::at(line, format!("{} is not a literal", quoted(word))))?;
            if lit != 0 {
                self.add_numbered(line, lit.unsigned_abs(), f64::from(lit > 0));
            }
            last = Some(lit);
        }
        Ok(last == Some(0))
    }
}

/// OPB has no names but `x1`, `x2` and so on, which a solver such as SCIP then lists.
fn opb_number(name: &str) -> Option<usize> {
    name.strip_prefix('x')?.parse().ok()
}

fn not_a_bit(name: &str, value: f64) -> String {
    if (0.0..1.0).contains(&value) {
        format!(
            "the solution is fractional: `{name}` is {value}; have the solver solve the integer program, not its relaxation"
        )
    } else {
        format!("`{name}` is {value}, not 0 or 1")
    }
}

pub(super) fn number(line: usize, word: &str) -> Result<f64, Error> {
    let number = word.parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| Error::at(line, format!("{} is not a number", quoted(word))))
}

/// The lines that are not blank, trimmed, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

const CUT_OFF: &str = "the solution is cut off";

pub(super) fn cut_off(text: &str) -> Error {
    Error::at(text.lines().count().max(1), CUT_OFF)
}

/// One word and a cell, such as `bulb_r1c2`. Helper variables have other words, or more of them.
fn looks_like_a_decision(name: &str) -> bool {
    let is_cell = |place: &str| {
        place.split_once('c').is_some_and(|(row, column)| {
            [row, column]
                .iter()
                .all(|number| number.parse::<u32>().is_ok())
        })
    };
    name.split_once("_r")
        .is_some_and(|(word, place)| ["bulb", "green", "red"].contains(&word) && is_cell(place))
}
