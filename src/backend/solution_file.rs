//! Reads what other solvers write: the SAT competition's format (CaDiCaL, and MaxSAT solvers),
//! MiniSat's result file, and the solution files of CBC, HiGHS and GLPK.

use rustc_hash::FxHashSet;

use crate::base::error::{Error, quoted};

/// What the solver says. Nothing here verifies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolverStatus {
    Optimal,
    /// A solution, with no claim that it is the best.
    Feasible,
    Infeasible,
    Undecided,
}

/// A solver's verdict and the variables that it set, by number or by name.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SolutionFile {
    pub status: SolverStatus,
    /// Counted from 1.
    numbers: Vec<usize>,
    /// Each with its line.
    names: Vec<(usize, String)>,
}

type Lines<'a> = dyn Iterator<Item = (usize, &'a str)> + 'a;

impl SolutionFile {
    fn new(status: SolverStatus) -> Self {
        Self { status, numbers: Vec::new(), names: Vec::new() }
    }

    pub(super) fn numbered(&self, variables: usize) -> Vec<bool> {
        let mut values = vec![false; variables];
        self.numbers.iter().filter(|&&number| number <= variables).for_each(|number| values[number - 1] = true);
        values
    }

    /// The values of the decisions with these names. A name of their kind that is not among them
    /// shows that the solution is for another puzzle.
    pub fn decisions(&self, names: &[String]) -> Result<Vec<bool>, Error> {
        let known: FxHashSet<_> = names.iter().collect();
        if let Some((line, name)) = self.names.iter().find(|(_, name)| name.contains("_r") && !known.contains(name)) {
            return Err(Error::at(*line, format!("{} is not a variable of this puzzle", quoted(name))));
        }
        let set: FxHashSet<_> = self.names.iter().map(|(_, name)| name).collect();
        Ok(self
            .numbered(names.len())
            .iter()
            .zip(names)
            .map(|(&by_number, name)| by_number || set.contains(name))
            .collect())
    }

    fn add_named(&mut self, line: usize, name: &str, value: &str) -> Result<(), Error> {
        if is_set(line, value)? {
            self.names.push((line, name.to_owned()));
        }
        Ok(())
    }

    /// Returns whether the literals end in 0.
    fn add_literals(&mut self, line: usize, text: &str) -> Result<bool, Error> {
        let mut last = None;
        for word in text.split_whitespace() {
            let lit: i64 = word.parse().map_err(|_| Error::at(line, format!("{} is not a literal", quoted(word))))?;
            self.numbers.extend(usize::try_from(lit).ok().filter(|&number| number > 0));
            last = Some(lit);
        }
        Ok(last == Some(0))
    }
}

fn is_set(line: usize, value: &str) -> Result<bool, Error> {
    let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
    number.map(|number| number > 0.5).ok_or_else(|| Error::at(line, format!("{} is not a number", quoted(value))))
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn cut_off(text: &str) -> Error {
    Error::at(text.lines().count().max(1), "the solution is cut off")
}

/// Reads any of the formats.
pub(crate) fn read(text: &str) -> Result<SolutionFile, Error> {
    let mut rest = lines(text);
    let (_, first) = rest.next().ok_or_else(|| Error::at(1, "the solution file is empty"))?;
    match first {
        "UNSAT" => Ok(SolutionFile::new(SolverStatus::Infeasible)),
        "INDET" => Ok(SolutionFile::new(SolverStatus::Undecided)),
        "SAT" => {
            let mut solution = SolutionFile::new(SolverStatus::Feasible);
            let is_whole = rest.try_fold(false, |_, (line, text)| solution.add_literals(line, text))?;
            is_whole.then_some(solution).ok_or_else(|| cut_off(text))
        }
        "Model status" => read_highs(&mut rest)?.ok_or_else(|| cut_off(text)),
        _ if first.contains(" - objective value") => read_cbc(first, &mut rest),
        _ if first.starts_with("c Problem:") => read_glpk(&mut rest)?.ok_or_else(|| cut_off(text)),
        _ if lines(text).any(|(_, line)| line.starts_with("s ") || line == "c UNKNOWN") => read_competition(text),
        _ => Err(Error::at(1, "this is not a solution file of CaDiCaL, MiniSat, CBC, HiGHS or GLPK")),
    }
}

pub(super) fn read_competition(text: &str) -> Result<SolutionFile, Error> {
    let mut solution = SolutionFile::new(SolverStatus::Undecided);
    let (mut has_status, mut is_whole) = (false, false);
    let is_maxsat = lines(text).any(|(_, line)| line.starts_with("o ") || line == "s OPTIMUM FOUND");
    for (line, text) in lines(text) {
        match text.split_once(' ').map(|(key, value)| (key, value.trim())) {
            Some(("s", status)) | Some(("c", status @ "UNKNOWN")) => {
                has_status = true;
                solution.status = match status {
                    "SATISFIABLE" => SolverStatus::Feasible,
                    "OPTIMUM FOUND" => SolverStatus::Optimal,
                    "UNSATISFIABLE" => SolverStatus::Infeasible,
                    "UNKNOWN" | "INDETERMINATE" => SolverStatus::Undecided,
                    _ => return Err(Error::at(line, format!("{} is not a status", quoted(status)))),
                };
            }
            // MaxSAT solvers write one digit for each variable, or literals with no closing 0.
            Some(("v", digits)) if is_maxsat && digits.bytes().all(|digit| matches!(digit, b'0' | b'1')) => {
                solution.numbers =
                    (1..).zip(digits.bytes()).filter(|&(_, digit)| digit == b'1').map(|(n, _)| n).collect();
                is_whole = true;
            }
            Some(("v", literals)) => is_whole = solution.add_literals(line, literals)? || is_maxsat,
            _ => {}
        }
    }
    match solution.status {
        _ if !has_status => Err(Error::input("no line starts with `s`, as in `s SATISFIABLE`")),
        SolverStatus::Feasible | SolverStatus::Optimal if !is_whole => Err(cut_off(text)),
        _ => Ok(solution),
    }
}

fn read_cbc(status: &str, rest: &mut Lines) -> Result<SolutionFile, Error> {
    let mut solution = SolutionFile::new(match status {
        _ if status.starts_with("Optimal (within gap") => SolverStatus::Feasible,
        _ if status.starts_with("Optimal") => SolverStatus::Optimal,
        _ if status.to_lowercase().contains("infeasible") => return Ok(SolutionFile::new(SolverStatus::Infeasible)),
        _ if status.starts_with("Stopped") && !status.contains("no integer solution") => SolverStatus::Feasible,
        _ => return Ok(SolutionFile::new(SolverStatus::Undecided)),
    });
    for (line, text) in rest {
        match text.trim_start_matches('*').split_whitespace().collect::<Vec<_>>()[..] {
            [_, name, value, _] => solution.add_named(line, name, value)?,
            _ => return Err(Error::at(line, "expected a number, a name, a value and a cost")),
        }
    }
    Ok(solution)
}

/// `None` if the file ends too soon.
fn read_highs(rest: &mut Lines) -> Result<Option<SolutionFile>, Error> {
    let mut solution = SolutionFile::new(match rest.next() {
        Some((_, "Optimal")) => SolverStatus::Optimal,
        Some((_, "Infeasible")) => return Ok(Some(SolutionFile::new(SolverStatus::Infeasible))),
        Some(_) => SolverStatus::Feasible,
        None => return Ok(None),
    });
    if !matches!(rest.nth(1), Some((_, "Feasible"))) {
        return Ok((solution.status != SolverStatus::Optimal).then(|| SolutionFile::new(SolverStatus::Undecided)));
    }
    let count = rest.filter_map(|(_, line)| line.strip_prefix("# Columns ")?.parse::<i64>().ok()).next();
    let Some(count) = count else { return Ok(None) };
    // A negative count announces the sparse form, which adds an index to each line.
    for _ in 0..count.unsigned_abs() {
        let Some((line, text)) = rest.next() else { return Ok(None) };
        let mut words = text.split_whitespace();
        solution.add_named(line, words.next().unwrap_or_default(), words.next().unwrap_or_default())?;
    }
    Ok(Some(solution))
}

/// The file of `glpsol --write`, which numbers its columns. `None` if it ends too soon.
fn read_glpk(rest: &mut Lines) -> Result<Option<SolutionFile>, Error> {
    let mut solution = SolutionFile::new(SolverStatus::Undecided);
    for (line, text) in rest {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["s", "mip", _, _, "o", _] | ["s", "bas", _, _, "f", "f", _] => solution.status = SolverStatus::Optimal,
            ["s", "mip", _, _, "f", _] => solution.status = SolverStatus::Feasible,
            ["s", "mip" | "bas", _, _, "n", ..] => solution.status = SolverStatus::Infeasible,
            ["j", number, value] if is_set(line, value)? => {
                solution.numbers.extend(number.parse().ok().filter(|&n: &usize| n > 0))
            }
            ["e", "o", "f"] => return Ok(Some(solution)),
            _ => {}
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(text: &str) -> Result<(SolverStatus, Vec<bool>), String> {
        let names = ["bulb_r1c1".to_owned(), "bulb_r1c2".to_owned()];
        let solution = read(text).map_err(|error| error.to_string())?;
        Ok((solution.status, solution.decisions(&names).map_err(|error| error.to_string())?))
    }

    #[test]
    fn each_solver_is_understood() {
        let highs = "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 1\n# Columns 2\n";
        for (text, verdict) in [
            ("c hello\ns SATISFIABLE\nv -1 2\nv 3 0\n", SolverStatus::Feasible),
            ("SAT\r\n-1 2 0\r\n", SolverStatus::Feasible),
            ("o 1\ns OPTIMUM FOUND\nv 011\n", SolverStatus::Optimal),
            ("Optimal - objective value 1.0\n 1 bulb_r1c2 0.9999 0\n", SolverStatus::Optimal),
            ("Stopped on time - objective value 1.0\n 1 bulb_r1c2 1 0\n", SolverStatus::Feasible),
            (&format!("{highs}bulb_r1c1 -0\nbulb_r1c2 1\n# Rows 0\n"), SolverStatus::Optimal),
            ("c Problem:\ns mip 1 2 o 1\ni 1 1\nj 1 0\nj 2 1\ne o f\n", SolverStatus::Optimal),
        ] {
            assert_eq!(decode(text), Ok((verdict, vec![false, true])), "{text}");
        }
    }

    #[test]
    fn a_solver_that_gave_up_has_proven_nothing() {
        for text in [
            "INDET\n",
            "s UNKNOWN\n",
            "Stopped on time (no integer solution - continuous used) - objective value 1\n 0 bulb_r1c1 0.6 0\n",
            "Model status\nTime limit reached\n\n# Primal solution values\nNone\n",
        ] {
            assert_eq!(decode(text).unwrap().0, SolverStatus::Undecided, "{text}");
        }
    }

    #[test]
    fn damaged_and_foreign_files_are_refused() {
        assert_eq!(decode("s SATISFIABLE\nv -1 2").unwrap_err(), "line 2: the solution is cut off");
        assert_eq!(decode("SAT\n1 x 0").unwrap_err(), "line 2: `x` is not a literal");
        let foreign = decode("Optimal - objective value 1\n 0 bulb_r9c9 1 0\n").unwrap_err();
        assert_eq!(foreign, "line 2: `bulb_r9c9` is not a variable of this puzzle");
    }
}
