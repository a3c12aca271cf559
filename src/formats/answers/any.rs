//! Answers in any of the forms that people and programs give them.
//!
//! A text that is not understood is an error and no answer, since it may well be right.

use std::io::Read;

use super::marked as marked_answer;
use super::plain::{Answers, Flaw, NO_SOLUTION, plain_number, read_numbers};
use super::reply::{self, Origin, Unreadable};
use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::base::text::counted;
use crate::formats::grid::header;
use crate::formats::grid::numbers;
use crate::formats::input::encoding::read_text;
use crate::formats::input::lines::{Lines, MAX_BYTES};
use crate::formats::results::{Offered, Placed, Spot};
use crate::puzzle::{Answer, Puzzle, PuzzleKind};

impl Answer {
    /// Reads an answer to each puzzle: the judge's output, the JSON of `solve`, or boards with
    /// their bulbs marked; and for one board, whatever [`Answer::read_reply`] reads. It also gives warnings, as for a title that was skipped. An answer that
    /// shows another board, or has another puzzle's `id`, is [`Answer::Invalid`]. If the judge's
    /// output is too short or too long, each answer is.
    ///
    /// # Errors
    ///
    /// If the text is in none of those forms, or does not have exactly one answer for each puzzle.
    pub fn read(
        text: impl Read + Send,
        puzzles: &[Puzzle],
    ) -> Result<(Vec<Self>, Vec<Error>), Error> {
        Self::read_counting_from(text, puzzles, None)
    }

    /// As [`Answer::read`], and with an `origin` also pairs of row and column.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn read_counting_from(
        text: impl Read + Send,
        puzzles: &[Puzzle],
        origin: Option<Origin>,
    ) -> Result<(Vec<Self>, Vec<Error>), Error> {
        let text = read_text(text, MAX_BYTES)?;
        let as_file = Self::read_file(&text, puzzles);
        let [board @ Puzzle::LightUp(_)] = puzzles else {
            return as_file;
        };
        // What was passed over with a warning may be a later answer.
        let is_all_read = as_file
            .as_ref()
            .is_ok_and(|(_, warnings)| warnings.is_empty());
        let is_ours =
            text.contains("pzprv3") || text.contains("SAVEFILE") || text.contains("\"id\"");
        if is_all_read || is_ours {
            return as_file;
        }
        match (reply::read(&text, board, origin), as_file) {
            (Ok(answer), Ok(same)) if same.0 == [answer.clone()] => Ok(same),
            // It may only restate the board, and give its bulbs in a form that is not read.
            (Ok(Self::Bulbs(bulbs)), as_file @ Err(_)) if bulbs.is_empty() => as_file,
            (Ok(answer), _) => Ok((vec![answer], Vec::new())),
            (Err(Unreadable::NoAnswer), as_file)
            | (Err(Unreadable::Malformed(_)), as_file @ Err(_)) => as_file,
            (Err(cause), _) => Err(Error::input(cause.to_string())),
        }
    }

    /// The forms that hold nothing but answers.
    fn read_file(text: &str, puzzles: &[Puzzle]) -> Result<(Vec<Self>, Vec<Error>), Error> {
        let are_boards = puzzles
            .iter()
            .all(|puzzle| puzzle.kind() == PuzzleKind::LightUp);
        let (answers, warnings) = if text.trim_start().starts_with('{') {
            read_json(text, puzzles)?
        } else if are_boards && marked_answer::shows_bulbs(text) {
            marked_answer::read(text, puzzles)?
        } else {
            return Ok((read_loosely(text, puzzles, are_boards)?, Vec::new()));
        };
        if answers.len() != puzzles.len() {
            let (answers, puzzles) = (
                counted(answers.len(), "answer"),
                counted(puzzles.len(), "puzzle"),
            );
            return Err(Error::input(format!("it has {answers} for {puzzles}")));
        }
        Ok((answers, warnings))
    }

    /// As [`Answer::read`], but as strict as the judge: its output format, and nothing else. If a
    /// number is out of range, each answer is [`Answer::Invalid`].
    ///
    /// # Errors
    ///
    /// If the text is not in that format, or is too short or too long.
    pub fn read_strictly(text: impl Read + Send, puzzles: &[Puzzle]) -> Result<Vec<Self>, Error> {
        match read_numbers(&read_text(text, MAX_BYTES)?, puzzles, false) {
            Ok(answers) => Ok(published(&answers, puzzles)),
            Err(Flaw::Range(reason)) => Ok(vec![Self::Invalid(reason); puzzles.len()]),
            Err(flaw) => Err(flaw.into()),
        }
    }
}

fn published(solutions: &Answers, puzzles: &[Puzzle]) -> Vec<Answer> {
    solutions
        .iter()
        .zip(puzzles)
        .map(|(solution, puzzle)| Answer::of(solution.as_ref(), puzzle.size()))
        .collect()
}

/// Reads the judge's output, also as a spreadsheet saves it, and for a board that was padded to a
/// square.
fn read_loosely(text: &str, puzzles: &[Puzzle], are_boards: bool) -> Result<Vec<Answer>, Error> {
    let tidy = tidy_numbers(text, are_boards)?;
    let answers = read_numbers(&tidy, puzzles, false);
    let is_the_judges = |line: &str| match are_boards {
        true => line
            .split_whitespace()
            .all(|word| matches!(word, "0" | "1")),
        false => line.is_empty() || plain_number(line).is_some(),
    };
    let mut lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.eq_ignore_ascii_case(NO_SOLUTION));
    match answers
        .or_else(|flaw| read_numbers(&tidy, puzzles, true).map_err(|_| flaw))
        .map_err(Error::from)
    {
        Ok(answers) => Ok(published(&answers, puzzles)),
        Err(reason) if lines.all(is_the_judges) => Ok(vec![Answer::Invalid(reason); puzzles.len()]),
        Err(error) => {
            let forms = match are_boards {
                true => "a 0 or 1 for each cell with spaces between, a grid with `*` for a bulb,",
                false => "the number of flowers",
            };
            let cause = format!(
                "{}; an answer is {forms} or the JSON of `solve`",
                error.cause()
            );
            Err(Error::at(error.line().unwrap_or(1), cause))
        }
    }
}

/// The text without comments, with spaces for all separators, and with numbers spelled plainly.
/// Line numbers stay.
fn tidy_numbers(text: &str, are_boards: bool) -> Result<String, Error> {
    let mut lines = Lines::new(text.as_bytes());
    let mut tidy = String::new();
    while let Some(line) = lines.next()? {
        tidy += &"\n".repeat(line.gap);
        for word in numbers::words(&line.text).take_while(|word| !word.starts_with("//")) {
            // In a board's answer, `01` is two cells.
            match Some(word)
                .filter(|word| !are_boards || word.contains('.'))
                .and_then(numbers::parse)
            {
                Some(number) => tidy += &number.to_string(),
                None => tidy += word,
            }
            tidy.push(' ');
        }
        tidy.push('\n');
    }
    Ok(tidy)
}

fn read_json(text: &str, puzzles: &[Puzzle]) -> Result<(Vec<Answer>, Vec<Error>), Error> {
    let (mut answers, mut warnings) = (Vec::new(), Vec::new());
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<Offered>();
    while let Some(object) = objects.next() {
        let object = object.map_err(|error| {
            Error::at(
                error.line(),
                crate::base::text::printable(&error.to_string()),
            )
        })?;
        let at_line = |error: Error| error.or_line(text[..objects.byte_offset()].lines().count());
        // An answer too many is only counted.
        let Some(puzzle) = puzzles.get(answers.len()) else {
            answers.push(Answer::NoSolution);
            continue;
        };
        match object.id.filter(|id| *id != puzzle.id()) {
            Some(id) if header::is_puzzle_id(&id) => {
                answers.push(Answer::Invalid(at_line(Error::input(
                    "the answer has the `id` of another puzzle",
                ))));
                continue;
            }
            Some(_) => warnings.push(at_line(Error::input(
                "ignored the `id`, which is not one that bulbs gives",
            ))),
            None => {}
        }
        let solution = match object.status.as_deref() {
            Some("unsolvable") => None,
            _ => object
                .placed
                .answer(puzzle.kind())
                .and_then(|answer| answer.solution(puzzle))
                .map_err(at_line)?,
        };
        answers.push(Answer::of(solution.as_ref(), puzzle.size()));
    }
    Ok((answers, warnings))
}

impl Placed {
    pub(crate) fn answer(self, kind: PuzzleKind) -> Result<Answer, Error> {
        let cells = |spots: Vec<Spot>| {
            spots
                .into_iter()
                .map(|[row, column]| Cell::new(row, column))
                .collect()
        };
        match (kind, self) {
            (
                PuzzleKind::LightUp,
                Self {
                    bulbs: Some(bulbs), ..
                },
            ) => Ok(Answer::Bulbs(cells(bulbs))),
            (
                PuzzleKind::Garden,
                Self {
                    flowers,
                    green: Some(green),
                    red: Some(red),
                    ..
                },
            ) => Ok(Answer::Placement {
                green: cells(green),
                red: cells(red),
                flowers,
            }),
            (
                PuzzleKind::Garden,
                Self {
                    flowers: Some(flowers),
                    green: None,
                    red: None,
                    ..
                },
            ) => Ok(Answer::Flowers(flowers)),
            (PuzzleKind::LightUp, _) => Err(Error::input("the object has no `bulbs`")),
            (PuzzleKind::Garden, _) => Err(Error::input(
                "the object needs `flowers`, or both `green` and `red`",
            )),
        }
    }
}
