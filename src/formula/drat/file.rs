//! Reads DIMACS clauses, and DRAT steps as text or binary.

use std::{fmt, iter};

use itertools::Either;

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::Cnf;

/// Where a step starts, counted from 1. A binary file has no lines.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Line(usize),
    Step(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "on line {line}"),
            Self::Step(step) => write!(f, "in step {step}"),
        }
    }
}

/// A clause of a claim, or one that a proof adds or deletes.
#[derive(Debug)]
pub(crate) struct Step {
    pub place: Place,
    pub is_deletion: bool,
    pub lits: Vec<i64>,
}

impl Cnf {
    /// Each clause, with its literals as DIMACS numbers them.
    pub(crate) fn dimacs_clauses(
        &self,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = i64>> {
        let mut clauses = self.clauses_from(0);
        (0..self.clause_count()).map(move |_| {
            clauses
                .next()
                .unwrap_or_default()
                .iter()
                .map(|lit| lit.dimacs())
        })
    }
}

pub(crate) fn clauses(dimacs: &[u8]) -> impl Iterator<Item = Result<Step, Error>> {
    text_steps(dimacs, false)
}

/// A binary step starts with `a` or `d`, and ends in a zero byte, which text never has.
pub(crate) fn steps(proof: &[u8]) -> impl Iterator<Item = Result<Step, Error>> {
    let is_binary = proof.starts_with(b"a") || proof.starts_with(b"d") && proof.contains(&0);
    if is_binary {
        Either::Left(binary_steps(proof))
    } else {
        Either::Right(text_steps(proof, true))
    }
}

fn text_steps(text: &[u8], may_delete: bool) -> impl Iterator<Item = Result<Step, Error>> {
    let lines = (1..).zip(text.split(|&byte| byte == b'\n'));
    let lines = lines.filter(|(_, line)| !matches!(line.trim_ascii_start(), [b'c' | b'p', ..]));
    let mut words = lines
        .flat_map(|(number, line)| {
            line.split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
                .map(move |word| (number, word))
        })
        .peekable();
    iter::from_fn(move || {
        let &(start, _) = words.peek()?;
        let is_deletion = words
            .next_if(|&(_, word)| may_delete && word == b"d")
            .is_some();
        let mut lits = Vec::new();
        for (line, word) in words.by_ref() {
            let word = String::from_utf8_lossy(word);
            match word.parse() {
                Ok(0) => {
                    return Some(Ok(Step {
                        place: Place::Line(start),
                        is_deletion,
                        lits,
                    }));
                }
                Ok(lit) => lits.push(lit),
                Err(_) => {
                    return Some(Err(Error::at(
                        line,
                        format!("{} is not a literal", quoted(&word)),
                    )));
                }
            }
        }
        Some(Err(Error::at(start, "the last clause does not end in 0")))
    })
}

fn binary_steps(proof: &[u8]) -> impl Iterator<Item = Result<Step, Error>> {
    (1..)
        .zip(proof.split_inclusive(|&byte| byte == 0))
        .map(|(number, bytes)| {
            let damaged =
                |cause| Error::input(format!("step {number} of this binary proof {cause}"));
            let (is_deletion, codes) = match bytes {
                [kind @ (b'a' | b'd'), codes @ .., 0] => (*kind == b'd', codes),
                [b'a' | b'd', ..] => return Err(damaged("is cut off")),
                _ => return Err(damaged("starts with neither `a` nor `d`")),
            };
            let lits = codes
                .split_inclusive(|&byte| byte < 0x80)
                .map(binary_literal)
                .collect::<Option<_>>();
            Ok(Step {
                place: Place::Step(number),
                is_deletion,
                lits: lits.ok_or_else(|| damaged("has a damaged literal"))?,
            })
        })
}

/// Twice the variable, plus 1 if it is negated, in groups of seven bits with the lowest first.
fn binary_literal(bytes: &[u8]) -> Option<i64> {
    let is_whole = bytes.len() <= 9 && bytes.last() < Some(&0x80);
    let code = is_whole.then(|| {
        bytes
            .iter()
            .rev()
            .fold(0, |code, byte| code << 7 | i64::from(byte & 0x7f))
    })?;
    (code > 1).then_some(if code & 1 == 1 {
        -(code >> 1)
    } else {
        code >> 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(proof: &[u8]) -> Result<Vec<(bool, Vec<i64>)>, Error> {
        steps(proof)
            .map(|step| step.map(|step| (step.is_deletion, step.lits)))
            .collect()
    }

    /// The example of DRAT-trim's description of the format.
    #[test]
    fn text_and_binary_say_the_same() {
        let expected = vec![
            (true, vec![-63, -8193]),
            (false, vec![129, -8191]),
            (false, vec![]),
        ];
        assert_eq!(
            read(b"d -63 -8193 0\nc note\n129\n-8191 0 0\n").unwrap(),
            expected
        );
        assert_eq!(
            read(b"d\x7f\x83\x80\x01\0a\x82\x02\xff\x7f\0a\0").unwrap(),
            expected
        );
    }

    #[test]
    fn damage_is_refused() {
        let too_long = [&b"a"[..], &[0xff; 12], b"\x01\0"].concat();
        for proof in [
            &b"a\x02"[..],
            b"a\x02\0x\0",
            b"a\x82\0",
            b"a\x01\0",
            &too_long,
            b"1 2",
            b"1 d 0",
        ] {
            assert!(read(proof).is_err(), "{proof:?}");
        }
    }
}
