//! Reads the clauses of a claim, in DIMACS, and those of a proof, in DRAT as text or binary.
//!
//! As text, `1 -2 0` adds the clause "1 or not 2", and `d 1 -2 0` deletes it. In binary, a clause
//! is the byte `a` or `d`, the codes of its literals, and a zero byte.

use std::{fmt, iter};

use itertools::Either;

use crate::base::error::Error;
use crate::base::pacer::Work;
use crate::base::text::quoted;

/// In a binary literal, this bit is set in each byte but the last. The other seven are digits.
const MORE_FOLLOWS: u8 = 0x80;
/// Nine groups of seven bits fill an `i64`.
const LONGEST_LITERAL: usize = 9;

/// Where a clause starts, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Line(usize),
    /// A binary file has no lines, so its clauses are counted.
    Number(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "on line {line}"),
            Self::Number(number) => write!(f, "in step {number}"),
        }
    }
}

/// A clause of a claim, or one that a proof adds or deletes.
#[derive(Debug)]
pub(crate) struct Clause {
    pub place: Place,
    pub is_deletion: bool,
    /// Numbered as in DIMACS.
    pub lits: Vec<i64>,
}

impl Clause {
    /// What it takes to read or store one, which allocates.
    pub const WORK: Work = Work::items(4);
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Claim,
    Proof,
}

pub(crate) fn read_claim(dimacs: &[u8]) -> impl Iterator<Item = Result<Clause, Error>> {
    text_clauses(dimacs, Kind::Claim)
}

pub(crate) fn read_proof(proof: &[u8]) -> impl Iterator<Item = Result<Clause, Error>> {
    // Text may start with `d` too, but never has a zero byte.
    let is_binary = proof.starts_with(b"a") || proof.starts_with(b"d") && proof.contains(&0);
    if is_binary {
        let records = (1..).zip(proof.split_inclusive(|&byte| byte == 0));
        Either::Left(records.map(|(number, bytes)| binary_clause(number, bytes)))
    } else {
        Either::Right(text_clauses(proof, Kind::Proof))
    }
}

fn text_clauses(text: &[u8], kind: Kind) -> impl Iterator<Item = Result<Clause, Error>> {
    let mut words = words(text).peekable();
    iter::from_fn(move || {
        let &(start, first) = words.peek()?;
        let is_deletion = kind == Kind::Proof && first == b"d";
        if is_deletion {
            words.next();
        }
        let place = Place::Line(start);
        let lits = text_literals(&mut words, start);
        Some(lits.map(|lits| Clause {
            place,
            is_deletion,
            lits,
        }))
    })
}

/// The words outside comments and the header, each with its line.
fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = (1..).zip(text.split(|&byte| byte == b'\n'));
    let lines = lines.filter(|(_, line)| !matches!(line.trim_ascii_start(), [b'c' | b'p', ..]));
    lines.flat_map(|(number, line)| {
        let words = line
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty());
        words.map(move |word| (number, word))
    })
}

/// Takes the words of a clause that starts on the line `start`, up to its closing 0.
fn text_literals<'a>(
    words: &mut impl Iterator<Item = (usize, &'a [u8])>,
    start: usize,
) -> Result<Vec<i64>, Error> {
    let mut lits = Vec::new();
    for (line, word) in words {
        let word = String::from_utf8_lossy(word);
        match word.parse() {
            Ok(0) => return Ok(lits),
            Ok(lit) => lits.push(lit),
            Err(_) => {
                return Err(Error::at(
                    line,
                    format!("{} is not a literal", quoted(&word)),
                ));
            }
        }
    }
    Err(Error::at(start, "the last clause does not end in 0"))
}

fn binary_clause(number: usize, bytes: &[u8]) -> Result<Clause, Error> {
    let damaged = |cause| Error::input(format!("step {number} of this binary proof {cause}"));
    let codes = match bytes {
        [b'a' | b'd', codes @ .., 0] => codes,
        [b'a' | b'd', ..] => return Err(damaged("is cut off")),
        _ => return Err(damaged("starts with neither `a` nor `d`")),
    };
    let codes = codes.split_inclusive(|byte| byte & MORE_FOLLOWS == 0);
    let lits: Option<_> = codes.map(binary_literal).collect();
    Ok(Clause {
        place: Place::Number(number),
        is_deletion: bytes[0] == b'd',
        lits: lits.ok_or_else(|| damaged("has a damaged literal"))?,
    })
}

/// Twice the variable, plus 1 if it is negated, in groups of seven bits with the lowest first.
fn binary_literal(bytes: &[u8]) -> Option<i64> {
    let is_cut_off = bytes.last()? & MORE_FOLLOWS != 0;
    if is_cut_off || bytes.len() > LONGEST_LITERAL {
        return None;
    }
    let mut code = 0;
    for byte in bytes.iter().rev() {
        code = code << 7 | i64::from(byte & !MORE_FOLLOWS);
    }
    match code >> 1 {
        0 => None,
        variable if code & 1 == 1 => Some(-variable),
        variable => Some(variable),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(proof: &[u8]) -> Result<Vec<(bool, Vec<i64>)>, Error> {
        read_proof(proof)
            .map(|clause| clause.map(|clause| (clause.is_deletion, clause.lits)))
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
