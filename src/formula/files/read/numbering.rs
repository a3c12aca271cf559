//! Which variable of a DIMACS file each decision is.
//!
//! Decision n is variable n. But a tool such as Z3 numbers the variables itself, and gives their
//! names in comments.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::expected::{Expected, Numbering};
use crate::base::error::Error;
use crate::base::text::quoted;

/// The words that may stand beside the number and the name.
const FILLERS: [&str; 6] = ["var", "variable", "helper", "is", "-", "<-"];

/// The number and the name in a comment such as `c 3 bulb_r1c2` or `c var bulb_r1c2 = 3`.
pub(super) fn naming(line: &str) -> Option<(u64, &str)> {
    let comment = line.strip_prefix('c')?;
    let (first, second) = comment
        .split(|c: char| c.is_whitespace() || "=:>".contains(c))
        .filter(|word| !word.is_empty() && !FILLERS.contains(word))
        .collect_tuple()?;
    let (number, name) = match first.parse() {
        Ok(number) => (number, second),
        Err(_) => (second.parse().ok()?, first),
    };
    (number > 0).then_some((number, name))
}

/// The number of each decision's variable.
pub(super) fn decision_numbers(text: &str, expected: &Expected) -> Result<Vec<u64>, Error> {
    let decisions = expected.decisions;
    let may_be_in_order = match &expected.numbering {
        Numbering::InOrder => true,
        Numbering::ByName => false,
        Numbering::Given(numbers) => return Ok(numbers.clone()),
    };
    let given = numbers_in_comments(text, decisions)?;
    let usual: Vec<u64> = (1..).take(decisions.len()).collect();
    let agrees = |(given, &usual): (&Option<u64>, &u64)| given.is_none_or(|given| given == usual);
    if may_be_in_order && given.iter().zip(&usual).all(agrees) {
        return Ok(usual);
    }
    let mut numbers = Vec::new();
    for (number, name) in given.into_iter().zip(decisions) {
        let Some(number) = number else {
            let name = quoted(name);
            return Err(Error::input(if may_be_in_order {
                format!(
                    "comments give the decisions other numbers than their own, but none gives {name} one"
                )
            } else {
                format!("--variables names a decision {name}, but no comment `c NUMBER NAME` does")
            }));
        };
        numbers.push(number);
    }
    Ok(numbers)
}

/// For each decision, the number that a comment gives it.
fn numbers_in_comments(text: &str, decisions: &[String]) -> Result<Vec<Option<u64>>, Error> {
    let places: FxHashMap<&str, usize> = decisions.iter().map(String::as_str).zip(0..).collect();
    let mut numbers = vec![None; decisions.len()];
    let mut names = FxHashMap::default();
    for (line, text) in (1..).zip(text.lines()) {
        let Some((number, name)) = naming(text.trim()) else {
            continue;
        };
        let Some(&place) = places.get(name) else {
            continue;
        };
        let earlier_number = *numbers[place].get_or_insert(number);
        if earlier_number != number {
            let name = quoted(name);
            let cause =
                format!("{name} is the name of both variable {earlier_number} and {number}");
            return Err(Error::at(line, cause));
        }
        let earlier_name = *names.entry(number).or_insert(name);
        if earlier_name != name {
            let both = format!("{} and {}", quoted(earlier_name), quoted(name));
            return Err(Error::at(line, format!("variable {number} is both {both}")));
        }
    }
    Ok(numbers)
}
