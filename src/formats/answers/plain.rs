//! Answers as the judge takes them: whole numbers with only white space between them.

use std::io::Write;

use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::text::quoted;
use crate::formats::puzzles::judge;
use crate::puzzle::{Puzzle, Solution};

/// Stands in place of the answer to a board that has none.
pub(crate) const NO_SOLUTION: &str = "no solution";

/// An answer for each puzzle, or `None` for [`NO_SOLUTION`].
pub(crate) type Answers = Vec<Option<Solution>>;

/// Why a text is not the judge's output.
pub(in crate::formats) enum Flaw {
    /// It is too short or too long.
    Length(Error),
    /// It has a whole number that no answer can have.
    Range(Error),
    Word(Error),
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        let (Flaw::Length(error) | Flaw::Range(error) | Flaw::Word(error)) = flaw;
        error
    }
}

/// A number as testlib reads one: of 32 bits, with no `+` and no leading zero.
pub(crate) fn plain_number(word: &str) -> Option<i32> {
    word.parse()
        .ok()
        .filter(|number: &i32| number.to_string() == word)
}

fn refuse(word: &str, error: Error) -> Flaw {
    if plain_number(word).is_some() {
        Flaw::Range(error)
    } else {
        Flaw::Word(error)
    }
}

/// Reads the judge's output: a 0 or 1 for each cell of each board, or a garden's number of flowers.
/// As at the judge, only white space may stand between them. With `padded`, a board's answer is for
/// the square that holds it.
pub(crate) fn read_judge(text: &str, puzzles: &[Puzzle], padded: bool) -> Result<Answers, Error> {
    Ok(read_numbers(text, puzzles, padded)?)
}

pub(in crate::formats) fn read_numbers(
    text: &str,
    puzzles: &[Puzzle],
    padded: bool,
) -> Result<Answers, Flaw> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').split('\n'));
    let mut words = lines
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
        .peekable();
    let last_line = text.lines().count().max(1);
    let mut answers = Vec::new();
    for (case, puzzle) in (1..).zip(puzzles) {
        let of_case = if puzzles.len() > 1 {
            format!(" of case {case}")
        } else {
            String::new()
        };
        let &(line, first) = words.peek().ok_or_else(|| {
            Flaw::Length(Error::at(
                last_line,
                format!("the answer{of_case} is missing"),
            ))
        })?;
        if first.eq_ignore_ascii_case("no")
            && words
                .clone()
                .nth(1)
                .is_some_and(|(_, word)| word.eq_ignore_ascii_case("solution"))
        {
            words.nth(1);
            answers.push(None);
        } else if let Puzzle::LightUp(board) = puzzle {
            let side = board.size.rows.max(board.size.columns);
            let size = if padded {
                Size::new(side, side)
            } else {
                board.size
            };
            let mut bulbs = Vec::new();
            for index in 0..size.area() {
                let ends = || {
                    Error::at(
                        last_line,
                        format!(
                            "the answer{of_case} ends after {index} of its {} cells",
                            size.area()
                        ),
                    )
                };
                let (line, word) = words.next().ok_or_else(ends).map_err(Flaw::Length)?;
                let cell = size.cell(index);
                match word {
                    "0" => {}
                    "1" => bulbs.push(board.size.index(cell).ok_or_else(|| {
                        Flaw::Range(Error::at(
                            line,
                            format!("the bulb at {cell}{of_case} is outside the board"),
                        ))
                    })?),
                    _ => {
                        return Err(refuse(
                            word,
                            Error::at(
                                line,
                                format!("{} at {cell}{of_case} is not 0 or 1", quoted(word)),
                            ),
                        ));
                    }
                }
            }
            answers.push(Some(Solution::Bulbs(bulbs)));
        } else {
            let flowers = plain_number(first).and_then(|number| number.try_into().ok());
            let cause = || format!("{}{of_case} is not a number of flowers", quoted(first));
            let flowers = flowers.ok_or_else(|| refuse(first, Error::at(line, cause())))?;
            words.next();
            answers.push(Some(Solution::Flowers(flowers, None)));
        }
    }
    match words.next() {
        Some((line, word)) => Err(Flaw::Length(Error::at(
            line,
            format!(
                "surplus output after the last answer, from {} on",
                quoted(word)
            ),
        ))),
        None => Ok(answers),
    }
}

/// Writes an answer as the judge expects it.
pub(crate) fn write_judge(out: &mut Vec<u8>, puzzle: &Puzzle, solution: Option<&Solution>) {
    match (puzzle, solution) {
        (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) => {
            judge::write_bulbs(out, board, bulbs)
        }
        (_, Some(Solution::Flowers(flowers, _))) => _ = writeln!(out, "{flowers}"),
        _ => _ = writeln!(out, "{NO_SOLUTION}"),
    }
}
