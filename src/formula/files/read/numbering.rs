//! Which variable of a DIMACS file each decision is.
//!
//! Decision n is variable n. But a tool such as Z3 numbers the variables itself, and gives their
//! names in comments.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::error::Error;
use crate::base::text::quoted;

/// The words that may stand beside the number and the name.
const FILLERS: [&str; 6] = ["var", "variable", "helper", "is", "-", "<-"];

/// The number and the name in a comment such as `c 3 bulb_r1c2` or `c var bulb_r1c2 = 3`.
pub(super) fn naming(line: &str) -> Option<(u64, &str)> {
    let words = line
        .strip_prefix('c')?
        .split(|c: char| c.is_whitespace() || "=:>".contains(c));
    let (first, second) = words
        .filter(|word| !word.is_empty() && !FILLERS.contains(word))
        .collect_tuple()?;
    let (number, name) = first
        .parse()
        .map(|number| (number, second))
        .or(second.parse().map(|it| (it, first)))
        .ok()?;
    (number > 0).then_some((number, name))
}

/// The number of each decision's variable.
pub(super) fn decision_numbers(text: &str, decisions: &[String]) -> Result<Vec<u64>, Error> {
    let places: FxHashMap<&str, usize> = decisions.iter().map(String::as_str).zip(0..).collect();
    let mut numbers = vec![None; decisions.len()];
    let mut names = FxHashMap::default();
    for (line, (number, name)) in (1..)
        .zip(text.lines())
        .filter_map(|(line, it)| Some((line, naming(it.trim())?)))
    {
        let Some(&place) = places.get(name) else {
            continue;
        };
        if let Some(other) = numbers[place]
            .replace(number)
            .filter(|&other| other != number)
        {
            return Err(Error::at(
                line,
                format!(
                    "{} is the name of both variable {other} and {number}",
                    quoted(name)
                ),
            ));
        } else if let Some(other) = names.insert(number, name).filter(|&other| other != name) {
            return Err(Error::at(
                line,
                format!(
                    "variable {number} is both {} and {}",
                    quoted(other),
                    quoted(name)
                ),
            ));
        }
    }
    if (1..)
        .zip(&numbers)
        .all(|(usual, number)| number.is_none_or(|number| number == usual))
    {
        return Ok((1..).take(decisions.len()).collect());
    }
    let unnamed = |name: &str| {
        let name = quoted(name);
        Error::input(format!(
            "comments give the decisions other numbers than their own, but none gives {name} one"
        ))
    };
    numbers
        .into_iter()
        .zip(decisions)
        .map(|(number, name)| number.ok_or_else(|| unnamed(name)))
        .collect()
}
