//! Answers as contestants and other programs give them.

use std::io::{Read, Write};

use super::lines::Lines;
use super::reader::{Hints, Reader};
use super::text;
use super::{MAX_BYTES, judge, read_text};
use crate::base::error::{Error, counted, quoted};
use crate::base::grid::{Cell, Size};
use crate::light_up::Tile;
use crate::puzzle::{Answer, Puzzle, PuzzleKind, Solution};
use crate::records::{Offered, Placed, Spot};

/// Stands in place of the answer to a board that has none.
pub(crate) const NO_SOLUTION: &str = "no solution";

/// An answer for each puzzle, or `None` for [`NO_SOLUTION`].
pub(crate) type Answers = Vec<Option<Solution>>;

/// Reads the judge's output: a 0 or 1 for each cell of each board, or a garden's number of flowers.
/// As at the judge, only white space may stand between them. With `padded`, a board's answer is for
/// the square that holds it.
pub(crate) fn read_judge(text: &str, puzzles: &[Puzzle], padded: bool) -> Result<Answers, Error> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').split('\n'));
    let mut words = lines.flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word))).peekable();
    let last_line = text.lines().count().max(1);
    let mut answers = Vec::new();
    for (case, puzzle) in (1..).zip(puzzles) {
        let of_case = if puzzles.len() > 1 { format!(" of case {case}") } else { String::new() };
        let &(line, first) =
            words.peek().ok_or_else(|| Error::at(last_line, format!("the answer{of_case} is missing")))?;
        if first.eq_ignore_ascii_case("no")
            && words.clone().nth(1).is_some_and(|(_, word)| word.eq_ignore_ascii_case("solution"))
        {
            words.nth(1);
            answers.push(None);
        } else if let Puzzle::LightUp(board) = puzzle {
            let side = board.size.rows.max(board.size.columns);
            let size = if padded { Size::new(side, side) } else { board.size };
            let mut bulbs = Vec::new();
            for index in 0..size.area() {
                let ends = || {
                    Error::at(last_line, format!("the answer{of_case} ends after {index} of its {} cells", size.area()))
                };
                let (line, word) = words.next().ok_or_else(ends)?;
                let cell = size.cell(index);
                match word {
                    "0" => {}
                    "1" => {
                        bulbs.push(board.size.index(cell).ok_or_else(|| {
                            Error::at(line, format!("the bulb at {cell}{of_case} is outside the board"))
                        })?)
                    }
                    _ => return Err(Error::at(line, format!("{} at {cell}{of_case} is not 0 or 1", quoted(word)))),
                }
            }
            answers.push(Some(Solution::Bulbs(bulbs)));
        } else {
            let flowers =
                first.parse().map_err(|_| Error::at(line, format!("{} is not a number of flowers", quoted(first))))?;
            words.next();
            answers.push(Some(Solution::Flowers(flowers, None)));
        }
    }
    match words.next() {
        Some((line, word)) => {
            Err(Error::at(line, format!("surplus output after the last answer, from {} on", quoted(word))))
        }
        None => Ok(answers),
    }
}

/// Reads answers in any form: the judge's, the JSON of `solve`, or boards with their bulbs marked.
/// It also gives a warning for each that seems to be meant for another puzzle.
pub(crate) fn read_any(text: &str, puzzles: &[Puzzle]) -> Result<(Answers, Vec<Error>), Error> {
    let (answers, warnings) = if text.trim_start().starts_with('{') {
        read_json(text, puzzles)?
    } else if puzzles.iter().all(|puzzle| matches!(puzzle, Puzzle::LightUp(_))) && shows_bulbs(text) {
        // `solve` puts one blank line between boards, which alone might pass for a stray one.
        let apart =
            read_marked(&text.replace("\n\n", "\n\n\n"), puzzles).ok().filter(|(all, _)| all.len() == puzzles.len());
        apart.map_or_else(|| read_marked(text, puzzles), Ok)?
    } else {
        let text = tidy_numbers(text)?;
        let answers = read_judge(&text, puzzles, false);
        (answers.or_else(|error| read_judge(&text, puzzles, true).map_err(|_| error))?, Vec::new())
    };
    if answers.len() != puzzles.len() {
        return Err(Error::input(format!(
            "it has {} for {}",
            counted(answers.len(), "answer"),
            counted(puzzles.len(), "puzzle")
        )));
    }
    Ok((answers, warnings))
}

/// The text without comments, and with spaces for all separators. Line numbers stay.
fn tidy_numbers(text: &str) -> Result<String, Error> {
    let (mut lines, mut tidy) = (Lines::new(text.as_bytes())?, String::new());
    while let Some(line) = lines.next()? {
        tidy += &"\n".repeat(line.gap);
        tidy.extend(super::numbers::words(&line.text).flat_map(|word| [word, " "]));
        tidy.push('\n');
    }
    Ok(tidy)
}

fn is_no_solution(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case(NO_SOLUTION)
}

fn shows_bulbs(text: &str) -> bool {
    let is_row =
        |line: &&str| !is_no_solution(line) && !line.contains(|c: char| c.is_alphabetic() && !text::LEGEND.is_cell(c));
    let has_format_name = ["pzprv3", "SAVEFILE"].iter().any(|name| text.contains(name));
    has_format_name
        || text
            .lines()
            .filter(is_row)
            .any(|row| row.contains(['*', 'L', 'o', 'O', '#', '_', 'x', 'X']) || row.contains(".."))
}

/// Only the bulbs of each board are taken, since answers often leave the puzzle out.
fn read_marked(text: &str, puzzles: &[Puzzle]) -> Result<(Answers, Vec<Error>), Error> {
    let (mut answers, mut warnings) = (Vec::new(), Vec::new());
    let lines: Vec<_> = text.lines().collect();
    let mut lines_before = 0;
    for (index, part) in lines.split(|line| is_no_solution(line)).enumerate() {
        answers.extend((index > 0).then_some(None));
        let relocate = |error: Error| Error::at(error.line().unwrap_or(1) + lines_before, error.cause());
        let boards = part.join("\n");
        for entry in Reader::with_hints(boards.as_bytes(), Hints::default())?.take_while(|_| !boards.trim().is_empty())
        {
            let entry = entry.map_err(relocate)?;
            if let Some(puzzle) = puzzles.get(answers.len()).filter(|puzzle| puzzle.size() != entry.puzzle.size()) {
                let cause = format!("the answer is {}, but the board is {}", entry.puzzle.size(), puzzle.size());
                return Err(relocate(Error::at(entry.line, cause)));
            }
            if let Some(cell) = puzzles.get(answers.len()).and_then(|puzzle| first_contradiction(puzzle, &entry.puzzle))
            {
                let cause =
                    format!("the answer shows another board, which differs at {cell}; only its bulbs are judged");
                warnings.push(relocate(Error::at(entry.line, cause)));
            }
            answers.push(Some(Solution::Bulbs(entry.marks.bulbs)));
        }
        lines_before += part.len() + 1;
    }
    Ok((answers, warnings))
}

/// An answer may leave out walls and numbers, but not add or change any.
fn first_contradiction(puzzle: &Puzzle, shown: &Puzzle) -> Option<Cell> {
    let (Puzzle::LightUp(board), Puzzle::LightUp(shown)) = (puzzle, shown) else { return None };
    let fits = |(&tile, &shown)| shown == tile || shown == Tile::White || shown == Tile::Wall && tile != Tile::White;
    board.tiles.iter().zip(&shown.tiles).position(|pair| !fits(pair)).map(|index| board.size.cell(index))
}

fn read_json(text: &str, puzzles: &[Puzzle]) -> Result<(Answers, Vec<Error>), Error> {
    let (mut answers, mut warnings) = (Vec::new(), Vec::new());
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<Offered>();
    while let Some(object) = objects.next() {
        let object =
            object.map_err(|error| Error::at(error.line(), crate::base::error::printable(&error.to_string())))?;
        let at_line = |error: Error| error.or_line(text[..objects.byte_offset()].lines().count());
        let puzzle = puzzles.get(answers.len());
        if puzzle.zip(object.id.as_ref()).is_some_and(|(puzzle, id)| puzzle.id() != *id) {
            warnings.push(at_line(Error::input("the answer has the `id` of another puzzle")));
        }
        answers.push(match puzzle.filter(|_| object.status.as_deref() != Some("unsolvable")) {
            Some(puzzle) => {
                object.placed.answer(puzzle.kind()).and_then(|answer| answer.solution(puzzle)).map_err(at_line)?
            }
            None => None,
        });
    }
    Ok((answers, warnings))
}

impl Placed {
    pub(crate) fn answer(self, kind: PuzzleKind) -> Result<Answer, Error> {
        let cells = |spots: Vec<Spot>| spots.into_iter().map(|[row, column]| Cell::new(row, column)).collect();
        match (kind, self) {
            (PuzzleKind::LightUp, Self { bulbs: Some(bulbs), .. }) => Ok(Answer::Bulbs(cells(bulbs))),
            (PuzzleKind::Garden, Self { flowers, green: Some(green), red: Some(red), .. }) => {
                Ok(Answer::Placement { green: cells(green), red: cells(red), flowers })
            }
            (PuzzleKind::Garden, Self { flowers: Some(flowers), green: None, red: None, .. }) => {
                Ok(Answer::Flowers(flowers))
            }
            (PuzzleKind::LightUp, _) => Err(Error::input("the object has no `bulbs`")),
            (PuzzleKind::Garden, _) => Err(Error::input("the object needs `flowers`, or both `green` and `red`")),
        }
    }
}

impl Answer {
    /// Reads an answer to each puzzle: the judge's output, the JSON of `solve`, or boards with their
    /// bulbs marked. It also gives a warning for each answer that seems to be meant for another puzzle.
    ///
    /// # Errors
    ///
    /// If the text is in none of those forms, or does not have exactly one answer for each puzzle.
    pub fn read(text: impl Read + Send, puzzles: &[Puzzle]) -> Result<(Vec<Self>, Vec<Error>), Error> {
        let (solutions, warnings) = read_any(&read_text(text, MAX_BYTES)?, puzzles)?;
        Ok((published(&solutions, puzzles), warnings))
    }

    /// As [`Answer::read`], but as strict as the judge: its output format, and nothing else.
    ///
    /// # Errors
    ///
    /// If the text is not in that format.
    pub fn read_strictly(text: impl Read + Send, puzzles: &[Puzzle]) -> Result<Vec<Self>, Error> {
        Ok(published(&read_judge(&read_text(text, MAX_BYTES)?, puzzles, false)?, puzzles))
    }
}

fn published(solutions: &Answers, puzzles: &[Puzzle]) -> Vec<Answer> {
    solutions.iter().zip(puzzles).map(|(solution, puzzle)| Answer::of(solution.as_ref(), puzzle.size())).collect()
}

/// Writes an answer as the judge expects it.
pub(crate) fn write_judge(out: &mut Vec<u8>, puzzle: &Puzzle, solution: Option<&Solution>) {
    match (puzzle, solution) {
        (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) => judge::write_bulbs(out, board, bulbs),
        (_, Some(Solution::Flowers(flowers, _))) => _ = writeln!(out, "{flowers}"),
        _ => _ = writeln!(out, "{NO_SOLUTION}"),
    }
}
