//! The format of the SAT competition and its MaxSAT and pseudo-Boolean kin: `s` gives the status,
//! `o` a cost, and `v` values.
//!
//! ```text
//! s SATISFIABLE
//! v 1 -2 3 0
//! ```
//!
//! A solver that optimises may print each better solution as it finds it. Only the last one counts.

use super::answer::{SolutionFile, SolverStatus};
use super::text::{cut_off, lines};
use crate::base::error::Error;
use crate::base::text::quoted;

/// The `v` lines of one solution, each with its number.
type Values<'a> = Vec<(usize, &'a str)>;

/// The kind of solver that wrote a file.
#[derive(Clone, Copy, PartialEq)]
enum Solver {
    Sat,
    /// Or any other that optimises.
    MaxSat,
}

fn key_and_rest(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(key, rest)| (key, rest.trim()))
}

/// The word of a line that gives a status. CaDiCaL gives up in a comment, and Z3 with a bare word.
fn status_word(line: &str) -> Option<&str> {
    match key_and_rest(line) {
        ("s", word) => Some(word),
        ("c", "UNKNOWN") | ("timeout" | "unknown", "") => Some("UNKNOWN"),
        _ => None,
    }
}

fn gives_cost(line: &str) -> bool {
    matches!(key_and_rest(line), ("o", cost) if cost.parse::<f64>().is_ok())
}

pub(super) fn resembles(text: &str) -> bool {
    lines(text).any(|(_, line)| status_word(line).is_some() || gives_cost(line))
}

pub(crate) fn read(text: &str) -> Result<SolutionFile, Error> {
    let has_cost = lines(text).any(|(_, line)| gives_cost(line));
    let status = match status(text)? {
        Some(status) => status,
        // A MaxSAT solver that is killed prints no status.
        None if has_cost => SolverStatus::Undecided,
        None => {
            return Err(Error::input(
                "no line starts with `s`, as in `s SATISFIABLE`",
            ));
        }
    };
    let mut solutions = solutions(text);
    // It may be killed in the middle of a solution, too.
    if status == SolverStatus::Undecided
        && let [.., earlier, last] = &solutions[..]
        && is_closed(earlier)
        && !is_closed(last)
    {
        solutions.pop();
    }
    let Some(values) = solutions.last() else {
        return match status {
            SolverStatus::Infeasible | SolverStatus::Undecided => Ok(SolutionFile::new(status)),
            _ => Err(cut_off(text)),
        };
    };
    let solver = if has_cost || status == SolverStatus::Optimal {
        Solver::MaxSat
    } else {
        Solver::Sat
    };
    match status {
        SolverStatus::Infeasible => {
            let (line, _) = values[0];
            Err(Error::at(
                line,
                "there are values, but the status is unsatisfiable",
            ))
        }
        SolverStatus::Undecided => read_values(SolverStatus::BestSoFar, values, solver),
        _ => read_values(status, values, solver),
    }
}

fn status(text: &str) -> Result<Option<SolverStatus>, Error> {
    let mut status = None;
    for (line, text) in lines(text) {
        let Some(word) = status_word(text) else {
            continue;
        };
        status = Some(match word {
            // A solver that lists solutions ends by saying that there are no more.
            "UNSATISFIABLE" if status == Some(SolverStatus::Feasible) => continue,
            "UNSATISFIABLE" => SolverStatus::Infeasible,
            "SATISFIABLE" => SolverStatus::Feasible,
            "OPTIMUM FOUND" => SolverStatus::Optimal,
            "UNKNOWN" | "INDETERMINATE" => SolverStatus::Undecided,
            _ => return Err(Error::at(line, format!("{} is not a status", quoted(word)))),
        });
    }
    Ok(status)
}

/// A solution ends at its closing 0, or at a cost or a status.
fn solutions(text: &str) -> Vec<Values<'_>> {
    let mut solutions = Vec::new();
    let mut open = Values::new();
    for (line, text) in lines(text) {
        let (key, rest) = key_and_rest(text);
        if key == "v" {
            open.push((line, rest));
        }
        if !open.is_empty() && (matches!(key, "o" | "s") || is_closed(&open)) {
            solutions.push(std::mem::take(&mut open));
        }
    }
    if !open.is_empty() {
        solutions.push(open);
    }
    solutions
}

fn is_closed(values: &Values) -> bool {
    let last_word = values
        .last()
        .and_then(|(_, text)| text.split_whitespace().next_back());
    last_word == Some("0")
}

/// The values are literals, which a pseudo-Boolean solver writes as `-x1`, or from a MaxSAT solver
/// one digit for each variable.
fn read_values(
    status: SolverStatus,
    values: &Values,
    solver: Solver,
) -> Result<SolutionFile, Error> {
    let mut solution = SolutionFile::new(status);
    let is_digits = is_digits(values, solver);
    if is_digits {
        add_digits(&mut solution, values);
    } else {
        for &(line, text) in values {
            solution.add_literals(line, &text.replace('x', ""))?;
        }
    }
    // Z3 writes no closing 0. Nor do older MaxSAT solvers, which may also leave out what is false.
    if is_digits || solver == Solver::Sat && !is_closed(values) {
        solution.open_end = values.last().map(|&(line, _)| line);
    }
    Ok(solution)
}

fn is_digits(values: &Values, solver: Solver) -> bool {
    let is_one_word = matches!(values[..], [(_, text)] if text.len() > 1);
    let mut bytes = values.iter().flat_map(|(_, text)| text.bytes());
    (solver == Solver::MaxSat || is_one_word) && bytes.all(|byte| matches!(byte, b'0' | b'1'))
}

fn add_digits(solution: &mut SolutionFile, values: &Values) {
    let mut number = 0;
    for &(line, text) in values {
        for digit in text.bytes() {
            number += 1;
            solution.add_numbered(line, number, f64::from(digit == b'1'));
        }
    }
}
