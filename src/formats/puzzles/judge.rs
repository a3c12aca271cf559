//! The input formats of Baekjoon 13200 (Light Up) and 18809 (the garden).

use std::fmt::Display;
use std::io::Write;

use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::text::counted;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::numbers::{self, Cursor};
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;
use crate::garden::{Garden, Ground};
use crate::light_up::{Board, Tile};
use crate::puzzle::{Puzzle, PuzzleKind};

const WHITE: i64 = -2;
const WALL: i64 = -1;
/// The numbers before a garden's ground: rows, columns, green doses and red doses.
const GARDEN_HEADER: usize = 4;
const LIGHT_UP_HEADER: &str =
    "the judge's format starts with the number of cases, and each case with its one side";

fn tile(number: i64) -> Option<Tile> {
    match number {
        WHITE => Some(Tile::White),
        WALL => Some(Tile::Wall),
        0..=4 => Some(Tile::Clue(number as u8)),
        _ => None,
    }
}

fn ground(number: i64) -> Option<Ground> {
    [Ground::Lake, Ground::Land, Ground::Site]
        .get(usize::try_from(number).ok()?)
        .copied()
}

/// Looks ahead to tell which puzzle a stream of numbers is. If it is neither, the answer is the one
/// that it comes closer to, whose reader will then say what is wrong.
pub(in crate::formats) fn which_puzzle(lines: &mut Lines) -> Result<PuzzleKind, Error> {
    const ENOUGH: usize = GARDEN_HEADER + Garden::MAX_SIDE * Garden::MAX_SIDE + 1;
    let on_first_line = lines
        .peek(0)?
        .map_or(0, |line| numbers::words(&line.text).take(5).count());
    let starts_like_garden = on_first_line == GARDEN_HEADER;
    // The usual files are told apart without parsing them twice.
    let (mut ahead, mut bytes, mut has_sign) = (0, 0, false);
    while let Some(line) = lines
        .peek(ahead)?
        .filter(|_| bytes < 4 * ENOUGH && ahead < ENOUGH)
    {
        if !starts_like_garden && line.text.contains("-2") {
            return Ok(PuzzleKind::LightUp);
        }
        (ahead, bytes, has_sign) = (
            ahead + 1,
            bytes + line.text.len(),
            has_sign || line.text.contains('-'),
        );
    }
    if starts_like_garden && !has_sign {
        return Ok(PuzzleKind::Garden);
    }
    let mut seen = Vec::new();
    let mut skipped = 0;
    while let Some(line) = lines
        .peek(skipped)?
        .filter(|_| seen.len() < ENOUGH && skipped < 2 * ENOUGH)
    {
        let value = |word| {
            numbers::parse(word)
                .and_then(|number| number.try_into().ok())
                .unwrap_or(i32::MAX)
        };
        seen.extend(numbers::words(&line.text).take(ENOUGH).map(value));
        skipped += 1;
    }
    let has_garden_length = matches!(seen[..], [rows, columns, ..] if i64::from(rows) * i64::from(columns) == seen.len() as i64 - GARDEN_HEADER as i64);
    let second_line_len = lines
        .peek(1)?
        .and_then(|line| numbers::words(&line.text).count().try_into().ok());
    let are_boards = || are_boards(&seen, seen.len() >= ENOUGH);
    let is_garden = match starts_like_garden {
        // A garden with one value out of range must not pass for boards by chance.
        true if (has_garden_length || second_line_len == seen.get(1).copied())
            && seen[..GARDEN_HEADER].iter().all(|&number| number > 0) =>
        {
            true
        }
        true => !(seen.iter().any(|&number| number < 0) && are_boards()),
        false => !are_boards() && (has_garden_length || on_first_line > GARDEN_HEADER),
    };
    Ok(if is_garden {
        PuzzleKind::Garden
    } else {
        PuzzleKind::LightUp
    })
}

/// Whether the numbers are a file of boards, or the start of one if `is_partial`.
fn are_boards(numbers: &[i32], is_partial: bool) -> bool {
    let Some((&cases @ 1.., mut rest)) = numbers.split_first() else {
        return false;
    };
    for _ in 0..cases {
        let Some((&side, cells)) = rest.split_first() else {
            return is_partial;
        };
        let Ok(side @ 1..=Board::MAX_SIDE) = usize::try_from(side) else {
            return false;
        };
        let Some((cells, after)) = cells.split_at_checked(side * side) else {
            return is_partial;
        };
        if cells.iter().any(|&number| tile(number.into()).is_none()) {
            return false;
        }
        rest = after;
    }
    rest.is_empty()
}

/// Whether the next lines are a grid with the rows and the columns of `size` swapped. A single row
/// or column has the same cells either way.
fn is_transposed(lines: &mut Lines, size: Size) -> Result<bool, Error> {
    if size.rows == size.columns || size.rows.min(size.columns) == 1 {
        return Ok(false);
    }
    for ahead in 0..size.columns {
        if lines
            .peek(ahead)?
            .is_none_or(|line| numbers::words(&line.text).count() != size.rows)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The place in a judge file.
#[derive(Default)]
pub(in crate::formats) struct Stream {
    cursor: Cursor,
    /// For Light Up, the cases that the first number promises, and those read.
    cases: usize,
    done: usize,
}

impl Stream {
    pub fn read_board(&mut self, lines: &mut Lines) -> Result<Option<Entry>, Error> {
        let is_first = self.cases == 0;
        let hint = |error: Error| match is_first {
            true => Error::at(
                error.line().unwrap_or(1),
                format!("{}; {LIGHT_UP_HEADER}", error.cause()),
            ),
            false => error,
        };
        if is_first {
            self.cases = self.cursor.count(lines, "the number of cases")?;
            if self.cases == 0 {
                return Err(self.cursor.error("the number of cases is 0"));
            }
        } else if self.done == self.cases {
            return Ok(None);
        }
        self.done += 1;
        let (case, cases) = (self.done, self.cases);
        let line_before = self.cursor.line();
        let side = self
            .cursor
            .count(lines, format_args!("the size of case {case} of {cases}"))
            .map_err(hint)?;
        let line = self.cursor.line();
        let size = Board::checked_size(side, side).map_err(|error| error.or_line(line))?;
        let tiles = self
            .read_cells(
                lines,
                size,
                format_args!("case {case}"),
                "-2 (white), -1 (wall) or 0 to 4",
                tile,
            )
            // Two numbers on the first line may have been meant as rows and columns.
            .map_err(|error| {
                if line == line_before {
                    hint(error)
                } else {
                    error
                }
            })?;
        if case == cases && self.cursor.advance(lines)? {
            return Err(self.cursor.error(format!(
                "surplus input after the {} that the file promises",
                counted(cases, "case")
            )));
        }
        Ok(Some(self.entry(Board { size, tiles }.into(), line)))
    }

    pub fn read_garden(&mut self, lines: &mut Lines) -> Result<Option<Entry>, Error> {
        if !self.cursor.advance(lines)? {
            return Ok(None);
        }
        let line = self.cursor.line();
        let mut count = |what| {
            self.cursor
                .count(lines, format_args!("the number of {what}"))
        };
        let size = Garden::checked_size(count("rows")?, count("columns")?)
            .map_err(|error| error.or_line(line))?;
        let (greens, reds) = (count("green doses")?, count("red doses")?);
        if self.cursor.is_at_line_end() && is_transposed(lines, size)? {
            let Size { rows, columns } = size;
            let cause = format!(
                "this line gives {rows} rows of {columns} cells, but {columns} rows of {rows} follow"
            );
            return Err(Error::at(line, cause));
        }
        let ground = self.read_cells(
            lines,
            size,
            "the garden",
            "0 (lake), 1 (land) or 2 (site)",
            ground,
        )?;
        // Another garden starts on a line of its own, which must not pass for one more row.
        let starts_another = |line: &Line| {
            let is_like_row =
                || numbers::words(&line.text).all(|word| matches!(word, "0" | "1" | "2"));
            let header: Vec<_> = numbers::words(&line.text)
                .take(GARDEN_HEADER + 1)
                .map(numbers::parse)
                .collect();
            let is_header = header.len() == GARDEN_HEADER
                && header.iter().all(|number| matches!(number, Some(1..)));
            is_header && (line.gap > 0 || size.columns != GARDEN_HEADER || !is_like_row())
        };
        if self.cursor.advance(lines)? && !self.cursor.fresh_line().is_some_and(starts_another) {
            return Err(self.cursor.error(format!(
                "surplus input after the {} cells of a {size} garden",
                size.area()
            )));
        }
        let garden = Garden::new(size.rows, size.columns, ground, greens, reds)
            .map_err(|error| error.or_line(line))?;
        Ok(Some(self.entry(garden.into(), line)))
    }

    fn entry(&mut self, puzzle: Puzzle, line: usize) -> Entry {
        Entry {
            warnings: Vec::from_iter(self.cursor.warning.take()),
            ..Entry::new(puzzle, Format::Judge, line)
        }
    }

    fn read_cells<T>(
        &mut self,
        lines: &mut Lines,
        size: Size,
        name: impl Display,
        allowed: &str,
        meaning: fn(i64) -> Option<T>,
    ) -> Result<Vec<T>, Error> {
        let mut cells = Vec::with_capacity(size.area());
        for index in 0..size.area() {
            let Some(number) = self.cursor.next(lines)? else {
                return Err(self.cursor.error(format!(
                    "the input ends after {index} of the {} cells of {name}",
                    size.area()
                )));
            };
            let out_of_range = || {
                format!(
                    "{number} at {} of {name} is out of range; a cell is {allowed}",
                    size.cell(index)
                )
            };
            cells.push(meaning(number).ok_or_else(|| self.cursor.error(out_of_range()))?);
        }
        Ok(cells)
    }
}

/// Writes rows of words, with a space between words.
fn write_rows<T>(
    out: &mut Vec<u8>,
    cells: &[T],
    columns: usize,
    mut write: impl FnMut(&mut Vec<u8>, &T),
) {
    for row in cells.chunks(columns) {
        for cell in row {
            write(out, cell);
            out.push(b' ');
        }
        out.pop();
        out.push(b'\n');
    }
}

/// One case, without the number of cases. A board that is not square is padded with walls.
pub(crate) fn write_board(out: &mut Vec<u8>, board: &Board) {
    let board = board.squared();
    let _ = writeln!(out, "{}", board.size.rows);
    write_rows(
        out,
        &board.tiles,
        board.size.columns,
        |out, &tile| match tile {
            Tile::White => out.extend_from_slice(b"-2"),
            Tile::Wall => out.extend_from_slice(b"-1"),
            clue => out.push(clue.symbol()),
        },
    );
}

pub(crate) fn write_garden(out: &mut Vec<u8>, garden: &Garden) {
    let _ = writeln!(
        out,
        "{} {} {} {}",
        garden.size.rows, garden.size.columns, garden.greens, garden.reds
    );
    write_rows(out, &garden.ground, garden.size.columns, |out, ground| {
        out.push(ground.digit())
    });
}

/// The judge's answer: 1 for a bulb, else 0.
pub(crate) fn write_bulbs(out: &mut Vec<u8>, board: &Board, bulbs: &[usize]) {
    let start = out.len();
    write_rows(out, &board.tiles, board.size.columns, |out, _| {
        out.push(b'0')
    });
    bulbs.iter().for_each(|bulb| out[start + 2 * bulb] = b'1');
}

/// A whole input file: any number of boards, or one garden.
pub(crate) fn input_file(puzzles: &[Puzzle]) -> Vec<u8> {
    let mut out = Vec::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        match puzzle {
            Puzzle::Garden(garden) => write_garden(&mut out, garden),
            Puzzle::LightUp(board) => {
                if index == 0 {
                    let _ = writeln!(out, "{}", puzzles.len());
                }
                write_board(&mut out, board);
            }
        }
    }
    out
}
