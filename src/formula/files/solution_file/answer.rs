//! What a solution file says, whatever its format.

use rustc_hash::FxHashMap;

use super::text::{cut_off_at, number};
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

/// The value that a line gives a variable.
#[derive(Debug)]
struct Setting {
    line: usize,
    variable: Variable,
    value: f64,
}

impl Setting {
    /// Its value as that of the decision `name`.
    fn as_bit(&self, name: &str) -> Result<bool, Error> {
        let value = self.value;
        let is_set = value > 0.5;
        if (value - f64::from(is_set)).abs() <= TOLERANCE {
            return Ok(is_set);
        }
        let cause = if (0.0..1.0).contains(&value) {
            format!(
                "the solution is fractional: `{name}` is {value}; have the solver solve the \
                 integer program, not its relaxation"
            )
        } else {
            format!("`{name}` is {value}, not 0 or 1")
        };
        Err(Error::at(self.line, cause))
    }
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
    pub fn new(status: SolverStatus) -> Self {
        Self {
            status,
            settings: Vec::new(),
            open_end: None,
        }
    }

    /// The values of the first variables of a CNF.
    pub fn numbered(&self, variables: usize) -> Vec<bool> {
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

    /// The values of the first columns of a linear program, which are named `x1`, `x2` and so on.
    pub fn columns(&self, count: usize) -> Vec<f64> {
        let mut values = vec![0.0; count];
        for setting in &self.settings {
            let number = match &setting.variable {
                Variable::Numbered(number) => Some(*number),
                Variable::Named(name) => opb_number(name),
            };
            if let Some(number) = number.filter(|number| (1..=count).contains(number)) {
                values[number - 1] = setting.value;
            }
        }
        values
    }

    /// The values of the decisions with these names.
    pub fn decisions(&self, names: &[String]) -> Result<Vec<bool>, Error> {
        let decisions = Decisions::new(names, &self.settings);
        let mut values = vec![None; names.len()];
        for setting in &self.settings {
            let Some(index) = decisions.index_of(setting)? else {
                continue;
            };
            let name = &names[index];
            let is_set = setting.as_bit(name)?;
            if values[index] == Some(!is_set) {
                let cause = format!("`{name}` is given as both 0 and 1");
                return Err(Error::at(setting.line, cause));
            }
            values[index] = Some(is_set);
        }
        if let Some(line) = self.open_end
            && values.last() == Some(&None)
        {
            return Err(cut_off_at(line));
        }
        Ok(values.into_iter().map(Option::unwrap_or_default).collect())
    }

    pub(super) fn add_named(&mut self, line: usize, name: &str, value: &str) -> Result<(), Error> {
        let variable = Variable::Named(name.into());
        let value = number(line, value)?;
        self.settings.push(Setting {
            line,
            variable,
            value,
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

/// Finds a puzzle's decisions among the variables of a file.
struct Decisions<'a> {
    indexes: FxHashMap<&'a str, usize>,
    /// Whether the file calls any of them by its name.
    are_named: bool,
}

impl<'a> Decisions<'a> {
    fn new(names: &'a [String], settings: &[Setting]) -> Self {
        let indexes: FxHashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
        let are_named = settings.iter().any(|setting| match &setting.variable {
            Variable::Named(name) => indexes.contains_key(&**name),
            Variable::Numbered(_) => false,
        });
        Self { indexes, are_named }
    }

    /// `None` for a helper variable. A name like a decision's that is not among them shows that the
    /// solution is for another puzzle.
    fn index_of(&self, setting: &Setting) -> Result<Option<usize>, Error> {
        let name = match &setting.variable {
            Variable::Numbered(number) => return Ok(self.numbered(*number)),
            Variable::Named(name) => &**name,
        };
        if let Some(&index) = self.indexes.get(name) {
            return Ok(Some(index));
        }
        if looks_like_a_decision(name) {
            let cause = format!("{} is not a variable of this puzzle", quoted(name));
            return Err(Error::at(setting.line, cause));
        }
        if self.are_named {
            return Ok(None);
        }
        Ok(opb_number(name).and_then(|number| self.numbered(number)))
    }

    fn numbered(&self, number: usize) -> Option<usize> {
        number
            .checked_sub(1)
            .filter(|&index| index < self.indexes.len())
    }
}

/// OPB has no names but `x1`, `x2` and so on, which a solver such as SCIP then lists.
fn opb_number(name: &str) -> Option<usize> {
    name.strip_prefix('x')?.parse().ok()
}

/// One word and a cell, such as `bulb_r1c2`. Helper variables have other words, or more of them.
fn looks_like_a_decision(name: &str) -> bool {
    let Some(("bulb" | "green" | "red", cell)) = name.split_once("_r") else {
        return false;
    };
    let Some((row, column)) = cell.split_once('c') else {
        return false;
    };
    row.parse::<u32>().is_ok() && column.parse::<u32>().is_ok()
}
