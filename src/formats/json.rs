//! Puzzles as JSON objects, each on one line or indented over several.

use super::comments::is_valid_row;
use super::entry::Entry;
use super::format::Format;
use super::line::Line;
use super::lines::Lines;
use super::prose::is_comment;
use super::sheet::Sheet;
use super::text::LEGEND;
use crate::base::error::{Error, printable};
use crate::garden::{Garden, Ground};
use crate::light_up::Marks;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::records::{GridRow, PuzzleRecord, VERSION, to_line};

pub(super) fn is_start(line: &Line) -> bool {
    line.bare().starts_with('{')
}

pub(super) fn write(out: &mut Vec<u8>, puzzle: &Puzzle, marks: &Marks) {
    out.extend(to_line(&PuzzleRecord::of(puzzle, marks)).bytes().chain([b'\n']));
}

/// The inner error is that of one object, after which reading can go on.
pub(super) fn read(lines: &mut Lines) -> Result<Option<Result<Entry, Error>>, Error> {
    while lines.next_if(|line| is_comment(line) && !is_valid_row(line))?.is_some() {}
    let Some(first) = lines.next()? else { return Ok(None) };
    let (start, mut text) = (first.number, first.text + &first.tail);
    let is_open = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_err_and(|error| error.is_eof());
    let mut has_more = is_open(&text);
    while has_more && let Some(line) = lines.next_if(|line| !line.text.starts_with("{\""))? {
        text.extend(["\n".repeat(line.gap + 1).as_str(), &line.text, &line.tail]);
        // Parsing after every line would take quadratic time.
        has_more = !line.text.ends_with('}') || line.tail.contains(',') || is_open(&text);
    }
    let record = serde_json::from_str(&text).map_err(|error| {
        let cause = error.to_string();
        let cause = printable(cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause));
        Error::at(
            start + error.line().saturating_sub(1),
            format!("this is not a puzzle as `convert --to json` writes it: {cause}"),
        )
    });
    Ok(Some(record.and_then(|record| entry(record, start)).map_err(|error| error.or_line(start))))
}

fn entry(record: PuzzleRecord, line: usize) -> Result<Entry, Error> {
    if let Some(version) = record.version.filter(|version| !(1..=VERSION).contains(version)) {
        return Err(Error::input(format!("the puzzle has version {version}, but this release reads only {VERSION}")));
    }
    let mut entry = match record.puzzle {
        PuzzleKind::LightUp => {
            let mut sheet = Sheet::default();
            for row in &record.grid {
                let GridRow::Text(text) = row else {
                    return Err(Error::input("the rows of a Light Up grid are strings"));
                };
                sheet.add_row(&Line { number: line, text: text.clone(), ..Line::default() }, &LEGEND)?;
            }
            sheet.finish(Format::Json, line)?
        }
        PuzzleKind::Garden => Entry::new(garden(&record)?.into(), Format::Json, line),
    };
    let size = entry.puzzle.size();
    if record.rows.is_some_and(|rows| rows != size.rows)
        || record.columns.is_some_and(|columns| columns != size.columns)
    {
        return Err(Error::input(format!("the grid is {size}, but `rows` and `columns` say otherwise")));
    } else if record.id.is_some_and(|id| id != entry.puzzle.id()) {
        entry.warnings.push(Error::at(line, "the `id` is that of another puzzle; the grid is what counts"));
    }
    Ok(entry)
}

fn garden(record: &PuzzleRecord) -> Result<Garden, Error> {
    let (mut ground, mut columns) = (Vec::new(), None);
    for (number, row) in (1..).zip(&record.grid) {
        let digits = match row {
            GridRow::Text(text) => text.bytes().map(|byte| byte.wrapping_sub(b'0')).collect(),
            GridRow::Digits(digits) => digits.clone(),
        };
        let cells: Option<Vec<_>> =
            digits.iter().map(|&digit| [Ground::Lake, Ground::Land, Ground::Site].get(usize::from(digit))).collect();
        let cells = cells.ok_or_else(|| Error::input(format!("row {number} has a cell that is not 0, 1 or 2")))?;
        if *columns.get_or_insert(cells.len()) != cells.len() {
            return Err(Error::input(format!("row {number} is not as long as the first")));
        }
        ground.extend(cells);
    }
    let (greens, reds) =
        record.green.zip(record.red).ok_or_else(|| Error::input("a garden needs `green` and `red`"))?;
    Garden::new(record.grid.len(), columns.unwrap_or(0), ground, greens, reds)
}
