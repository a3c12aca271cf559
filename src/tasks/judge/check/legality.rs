//! Whether a file is an input that the judge could give to a program.

use std::io::Read;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use crate::base::error::Error;
use crate::base::text::{counted, quoted};
use crate::formats::answer::plain_number;
use crate::formats::judge::input_file;
use crate::formats::results::to_line;
use crate::formats::{Entry, Format, MAX_BYTES, Reader};
use crate::garden::Garden;
use crate::puzzle::{Puzzle, PuzzleKind, Status, judge};
use crate::solve::Solver;

/// What is said about an input file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Legality {
    legal: bool,
    /// Why the judge would not give it to a program. A legal file has none.
    #[serde(rename = "messages", serialize_with = "as_messages")]
    pub faults: Vec<Error>,
    /// What is legal, but would trip a program that reads line by line.
    #[serde(skip)]
    pub warnings: Vec<Error>,
}

impl Legality {
    fn new(faults: Vec<Error>, warning: Option<Error>) -> Self {
        Self {
            legal: faults.is_empty(),
            faults,
            warnings: Vec::from_iter(warning),
        }
    }

    /// Whether it has no fault.
    pub fn is_legal(&self) -> bool {
        self.legal
    }

    /// The fields of `check --judge-limits --json`, without the name of the file.
    pub fn to_json(&self) -> String {
        to_line(self)
    }
}

fn as_messages<S: Serializer>(faults: &[Error], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(faults.iter().map(Error::to_string))
}

/// Says whether `input` is a legal input file for the judge: plain whole numbers in its format, for
/// at most 30 solvable boards or one garden, of its sizes. The kind of `puzzle` is detected if none
/// is given.
///
/// ```
/// use bulbs::{PuzzleKind, check_judge_limits};
///
/// assert!(check_judge_limits("1\n1\n-2\n".as_bytes(), None)?.is_legal());
/// let unsolvable = check_judge_limits("1\n1\n4\n".as_bytes(), Some(PuzzleKind::LightUp))?;
/// assert_eq!(unsolvable.faults[0].to_string(), "line 2: board 1 has no solution");
/// # Ok::<(), bulbs::Error>(())
/// ```
///
/// # Errors
///
/// If `input` cannot be read. What it holds is never an error.
pub fn check_judge_limits(input: impl Read, puzzle: Option<PuzzleKind>) -> Result<Legality, Error> {
    examine(input, puzzle, false)
}

/// As [`check_judge_limits`], but as strict as a contest system's input validator: with single
/// spaces, the judge's own line breaks, LF at the end of each line, and nothing after the last.
///
/// # Errors
///
/// The same.
pub fn validate_judge_input(
    input: impl Read,
    puzzle: Option<PuzzleKind>,
) -> Result<Legality, Error> {
    examine(input, puzzle, true)
}

fn examine(
    input: impl Read,
    puzzle: Option<PuzzleKind>,
    is_strict: bool,
) -> Result<Legality, Error> {
    let mut bytes = Vec::new();
    input
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::io)?;
    let text = String::from_utf8_lossy(&bytes);
    let entries = match read_strictly(&text, puzzle) {
        Ok(entries) => entries,
        Err(fault) => return Ok(Legality::new(vec![fault], None)),
    };
    let mut faults = Vec::new();
    for (number, entry) in (1..).zip(&entries) {
        let causes = match entry.puzzle() {
            Puzzle::Garden(garden) => faults_of_garden(garden),
            board => Vec::from_iter(fault_of_board(number, board)?),
        };
        for cause in causes {
            faults.push(Error::at(entry.line(), cause));
        }
    }
    let puzzles: Vec<_> = entries.into_iter().map(Entry::into_puzzle).collect();
    if !is_strict {
        return Ok(Legality::new(faults, first_odd_line(&text, &puzzles)));
    }
    faults.extend(first_odd_byte(&bytes, &input_file(&puzzles)));
    Ok(Legality::new(faults, None))
}

fn first_odd_byte(theirs: &[u8], ours: &[u8]) -> Option<Error> {
    let same = theirs.iter().zip(ours).take_while(|(a, b)| a == b).count();
    let cause = match (theirs.get(same), ours.get(same)) {
        (None, None) => return None,
        (None, Some(_)) => "the last line does not end in a newline",
        (Some(_), None) => "there is more after the end",
        (Some(b'\r'), _) => "the line ends in CR, and not in LF alone",
        _ => "the numbers are not laid out as the judge does: a row to a line, with single spaces",
    };
    let line = 1 + theirs[..same].iter().filter(|&&byte| byte == b'\n').count();
    Some(Error::at(line, cause))
}

/// Allows none of what [`Reader`] forgives, since a contestant's program would not.
fn read_strictly(text: &str, puzzle: Option<PuzzleKind>) -> Result<Vec<Entry>, Error> {
    require_plain_numbers(text)?;
    let mut reader = Reader::new(text.as_bytes()).format(Format::Judge);
    if let Some(puzzle) = puzzle {
        reader = reader.puzzle(puzzle);
    }
    let entries: Vec<_> = reader
        .take(judge::BOARDS_PER_FILE + 1)
        .collect::<Result<_, _>>()?;
    let (most, noun) = match entries.first().map(|entry| entry.puzzle().kind()) {
        Some(PuzzleKind::Garden) => (1, "garden"),
        _ => (judge::BOARDS_PER_FILE, "board"),
    };
    if let Some(surplus) = entries.get(most) {
        let cause = format!("a file holds at most {}", counted(most, noun));
        return Err(Error::at(surplus.line(), cause));
    }
    Ok(entries)
}

fn require_plain_numbers(text: &str) -> Result<(), Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::input("the file is longer than 64 MiB"));
    }
    if text.starts_with('\u{feff}') {
        return Err(Error::at(1, "the file starts with a byte-order mark"));
    }
    for (number, line) in (1..).zip(text.lines()) {
        let mut words = line.split([' ', '\t']).filter(|word| !word.is_empty());
        if let Some(word) = words.find(|word| plain_number(word).is_none()) {
            let cause = "is not a plain whole number, and the judge's format has nothing else";
            return Err(Error::at(number, format!("{} {cause}", quoted(word))));
        }
    }
    Ok(())
}

fn fault_of_board(number: usize, board: &Puzzle) -> Result<Option<String>, Error> {
    let side = format!("the side of board {number}");
    let allowed = judge::sides(PuzzleKind::LightUp);
    if let Some(fault) = out_of_range(&side, board.size().rows, allowed) {
        return Ok(Some(fault));
    }
    // So small a board is solved long before any time limit.
    let is_solvable = Solver::new().solve(board)?.status() == Status::Solved;
    Ok((!is_solvable).then(|| format!("board {number} has no solution")))
}

fn faults_of_garden(garden: &Garden) -> Vec<String> {
    let sides = judge::sides(PuzzleKind::Garden);
    let fewest_sites = (garden.greens + garden.reds).min(judge::SITES);
    let sites = fewest_sites..=judge::SITES;
    let faults = [
        out_of_range("the number of rows", garden.size.rows, sides.clone()),
        out_of_range("the number of columns", garden.size.columns, sides),
        out_of_range("G", garden.greens, judge::DOSES),
        out_of_range("R", garden.reds, judge::DOSES),
        out_of_range("the number of sites", garden.sites.len(), sites),
    ];
    faults.into_iter().flatten().collect()
}

fn out_of_range(what: &str, value: usize, allowed: RangeInclusive<usize>) -> Option<String> {
    if allowed.contains(&value) {
        return None;
    }
    let (least, most) = allowed.into_inner();
    Some(format!(
        "{what} is {value}, and the judge allows {least} to {most}"
    ))
}

/// Warns of the first line that does not hold the numbers that the judge would put on it.
fn first_odd_line(text: &str, puzzles: &[Puzzle]) -> Option<Error> {
    let usual = input_file(puzzles);
    let index = String::from_utf8_lossy(&usual)
        .lines()
        .zip(text.lines())
        .position(|(ours, theirs)| !ours.split_whitespace().eq(theirs.split_whitespace()))?;
    Some(Error::at(
        index + 1,
        "the judge breaks its lines otherwise, so a program that reads line by line may fail",
    ))
}
