//! The format of the SAT competition and its MaxSAT and pseudo-Boolean kin: `s` gives the status,
//! `o` a cost, and `v` values.
//!
//! A solver that optimises may print each better solution as it finds it. Only the last one counts.

use super::answer::{SolutionFile, SolverStatus, cut_off, lines};
use crate::base::error::Error;
use crate::base::text::quoted;

/// The `v` lines of one solution, each with its number.
type Values<'a> = Vec<(usize, &'a str)>;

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
    // A MaxSAT solver that is killed prints no status.
    let status = status(text)?.or(has_cost.then_some(SolverStatus::Undecided));
    let status =
        status.ok_or_else(|| Error::input("no line starts with `s`, as in `s SATISFIABLE`"))?;
    let mut solutions = solutions(text);
    if status == SolverStatus::Undecided
        && matches!(&solutions[..], [.., a, b] if is_closed(a) && !is_closed(b))
    {
        solutions.pop();
    }
    let is_maxsat = has_cost || status == SolverStatus::Optimal;
    match (status, solutions.last()) {
        (SolverStatus::Infeasible | SolverStatus::Undecided, None) => Ok(SolutionFile::new(status)),
        (SolverStatus::Infeasible, Some(values)) => Err(Error::at(
            values[0].0,
            "there are values, but the status is unsatisfiable",
        )),
        (SolverStatus::Undecided, Some(values)) => {
            read_values(SolverStatus::BestSoFar, values, is_maxsat)
        }
        (_, Some(values)) => read_values(status, values, is_maxsat),
        (_, None) => Err(cut_off(text)),
    }
}

fn status(text: &str) -> Result<Option<SolverStatus>, Error> {
    let mut status = None;
    for (line, word) in lines(text).filter_map(|(line, text)| Some((line, status_word(text)?))) {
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
    let (mut solutions, mut open) = (Vec::new(), Vec::new());
    for (line, text) in lines(text) {
        let (key, rest) = key_and_rest(text);
        open.extend((key == "v").then_some((line, rest)));
        if !open.is_empty() && (matches!(key, "o" | "s") || is_closed(&open)) {
            solutions.push(std::mem::take(&mut open));
        }
    }
    solutions.extend((!open.is_empty()).then_some(open));
    solutions
}

fn is_closed(values: &Values) -> bool {
    values
        .last()
        .and_then(|(_, text)| text.split_whitespace().next_back())
        == Some("0")
}

/// The values are literals, which a pseudo-Boolean solver writes as `-x1`, or from a MaxSAT solver
/// one digit for each variable.
fn read_values(
    status: SolverStatus,
    values: &Values,
    is_maxsat: bool,
) -> Result<SolutionFile, Error> {
    let mut solution = SolutionFile::new(status);
    let digits = || {
        values
            .iter()
            .flat_map(|&(line, text)| text.bytes().map(move |digit| (line, digit)))
    };
    let is_one_word = matches!(values[..], [(_, text)] if text.len() > 1);
    let is_digits =
        (is_maxsat || is_one_word) && digits().all(|(_, digit)| matches!(digit, b'0' | b'1'));
    if is_digits {
        (1..).zip(digits()).for_each(|(number, (line, digit))| {
            solution.add_numbered(line, number, f64::from(digit - b'0'))
        });
    } else {
        values.iter().try_for_each(|&(line, text)| {
            solution
                .add_literals(line, &text.replace('x', ""))
                .map(drop)
        })?;
    }
    // Z3 writes no closing 0. Nor do older MaxSAT solvers, which may also leave out what is false.
    if is_digits || !is_maxsat && !is_closed(values) {
        solution.open_end = values.last().map(|&(line, _)| line);
    }
    Ok(solution)
}
