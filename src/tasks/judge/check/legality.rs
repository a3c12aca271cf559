//! Whether a file is an input that the judge could give to a program.

use std::io::Read;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::base::error::Error;
use crate::base::text::{counted, quoted};
use crate::formats::answer::plain_number;
use crate::formats::judge::input_file;
use crate::formats::results::to_line;
use crate::formats::{Entry, Format, MAX_BYTES, Reader};
use crate::puzzle::{Puzzle, PuzzleKind, Status, judge};
use crate::solve::Solver;

/// What is said about an input file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Legality {
    /// Why the judge would not give it to a program. A legal file has none.
    pub faults: Vec<Error>,
    /// What is legal, but would trip a program that reads line by line.
    pub warnings: Vec<Error>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    file: Option<&'a str>,
    legal: bool,
    messages: Vec<String>,
}

impl Legality {
    /// Whether it has no fault.
    pub fn is_legal(&self) -> bool {
        self.faults.is_empty()
    }

    /// The fields of `check --judge-limits --json`, without the name of the file.
    pub fn to_json(&self) -> String {
        to_line(&self.record(None))
    }

    pub(crate) fn record(&self, file: Option<&str>) -> impl Serialize {
        Record {
            file,
            legal: self.is_legal(),
            messages: self.faults.iter().map(Error::to_string).collect(),
        }
    }
}

/// Says whether `input` is a legal input file for the judge: plain whole numbers in its format, for
/// at most 30 solvable boards or one garden, of its sizes. The kind of `puzzle` is detected if none
/// is given.
///
/// ```
/// assert!(bulbs::check_judge_limits("1\n1\n-2\n".as_bytes(), None)?.is_legal());
/// let unsolvable = bulbs::check_judge_limits("1\n1\n4\n".as_bytes(), Some(bulbs::PuzzleKind::LightUp))?;
/// assert_eq!(unsolvable.faults[0].to_string(), "line 2: board 1 has no solution");
/// # Ok::<(), bulbs::Error>(())
/// ```
///
/// # Errors
///
/// If `input` cannot be read. What it holds is never an error.
pub fn check_judge_limits(input: impl Read, puzzle: Option<PuzzleKind>) -> Result<Legality, Error> {
    let mut bytes = Vec::new();
    input
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::io)?;
    let text = String::from_utf8_lossy(&bytes);
    let entries = match read(&text, puzzle) {
        Ok(entries) => entries,
        Err(fault) => {
            return Ok(Legality {
                faults: vec![fault],
                warnings: Vec::new(),
            });
        }
    };
    let mut faults = Vec::new();
    for (number, entry) in (1..).zip(&entries) {
        faults.extend(
            broken_limits(number, &entry.puzzle)?
                .into_iter()
                .map(|cause| Error::at(entry.line, cause)),
        );
    }
    let puzzles: Vec<_> = entries.into_iter().map(Entry::into_puzzle).collect();
    Ok(Legality {
        faults,
        warnings: Vec::from_iter(first_odd_line(&text, &puzzles)),
    })
}

/// Allows none of what [`Reader`] forgives, since a contestant's program would not.
fn read(text: &str, puzzle: Option<PuzzleKind>) -> Result<Vec<Entry>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::input("the file is longer than 64 MiB"));
    } else if text.starts_with('\u{feff}') {
        return Err(Error::at(1, "the file starts with a byte-order mark"));
    }
    for (line, words) in (1..).zip(text.lines()) {
        if let Some(word) = words
            .split([' ', '\t'])
            .find(|word| !word.is_empty() && plain_number(word).is_none())
        {
            let cause = "is not a plain whole number, and the judge's format has nothing else";
            return Err(Error::at(line, format!("{} {cause}", quoted(word))));
        }
    }
    let reader = Reader::new(text.as_bytes()).format(Format::Judge);
    let reader = puzzle.into_iter().fold(reader, Reader::puzzle);
    let entries: Vec<_> = reader
        .take(judge::BOARDS_PER_FILE + 1)
        .collect::<Result<_, _>>()?;
    let (most, noun) = match entries.first().map(|entry| entry.puzzle.kind()) {
        Some(PuzzleKind::Garden) => (1, "garden"),
        _ => (judge::BOARDS_PER_FILE, "board"),
    };
    match entries.get(most) {
        Some(surplus) => Err(Error::at(
            surplus.line,
            format!("a file holds at most {}", counted(most, noun)),
        )),
        None => Ok(entries),
    }
}

fn broken_limits(number: usize, puzzle: &Puzzle) -> Result<Vec<String>, Error> {
    let outside = |what: &str, value: usize, allowed: RangeInclusive<usize>| {
        let (least, most) = allowed.clone().into_inner();
        (!allowed.contains(&value))
            .then(|| format!("{what} is {value}, and the judge allows {least} to {most}"))
    };
    let (size, sides) = (puzzle.size(), judge::sides(puzzle.kind()));
    Ok(match puzzle {
        Puzzle::LightUp(_) => {
            match outside(&format!("the side of board {number}"), size.rows, sides) {
                Some(fault) => vec![fault],
                // So small a board needs no time limit.
                None if Solver::new().solve(puzzle)?.status() == Status::Solved => Vec::new(),
                None => vec![format!("board {number} has no solution")],
            }
        }
        Puzzle::Garden(garden) => {
            let fewest_sites = (garden.greens + garden.reds).min(judge::SITES);
            let faults = [
                outside("the number of rows", size.rows, sides.clone()),
                outside("the number of columns", size.columns, sides),
                outside("G", garden.greens, judge::DOSES),
                outside("R", garden.reds, judge::DOSES),
                outside(
                    "the number of sites",
                    garden.sites.len(),
                    fewest_sites..=judge::SITES,
                ),
            ];
            faults.into_iter().flatten().collect()
        }
    })
}

fn first_odd_line(text: &str, puzzles: &[Puzzle]) -> Option<Error> {
    let usual = input_file(puzzles);
    let differs =
        |(ours, theirs): (&str, &str)| !ours.split_whitespace().eq(theirs.split_whitespace());
    let index = String::from_utf8_lossy(&usual)
        .lines()
        .zip(text.lines())
        .position(differs)?;
    Some(Error::at(
        index + 1,
        "the judge breaks its lines otherwise, so a program that reads line by line may fail",
    ))
}
