//! JSON values one after another, each on a line or indented over several, and our own record of a
//! puzzle.

use std::collections::VecDeque;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::data_set::{Context, Found, Member, ReadText, Walk};
use crate::base::error::Error;
use crate::base::text::{counted, printable};
use crate::formats::detect::diagnosis::integers_have_no_meaning;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::grid::sheet::Sheet;
use crate::formats::hints::Hints;
use crate::formats::input::line::Line;
use crate::formats::input::lines::{Lines, MAX_NESTING};
use crate::formats::puzzles::text::read::LEGEND;
use crate::formats::remarks::comments::is_valid_row;
use crate::formats::remarks::other_rules;
use crate::formats::remarks::prose::is_comment;
use crate::formats::results::{GridRow, PuzzleRecord, VERSION, to_line};
use crate::garden::{Garden, Ground};
use crate::light_up::Marks;
use crate::puzzle::{Puzzle, PuzzleKind};

pub(in crate::formats) fn is_start(line: &Line) -> bool {
    let text = line.bare();
    // A title, or a game ID among other words, may start with a bracket too.
    let is_sound_so_far = || parse_loosely(line).err().is_none_or(|error| error.is_eof());
    text.starts_with("{\"") || text.starts_with(['{', '[']) && is_sound_so_far()
}

fn parse_loosely(line: &Line) -> serde_json::Result<IgnoredAny> {
    serde_json::from_str(&[line.bare(), &line.tail].concat())
}

/// Whether a whole object comes next, with nothing but another after it. That is never so inside a
/// sound value.
fn is_at_a_record(lines: &mut Lines) -> Result<bool, Error> {
    let is_whole = |line: &Line| {
        line.text.starts_with('{') && line.text.ends_with('}') && parse_loosely(line).is_ok()
    };
    Ok(lines.peek(0)?.is_some_and(is_whole)
        && lines.peek(1)?.is_none_or(|line| line.text.starts_with('{')))
}

pub(in crate::formats) fn write(out: &mut Vec<u8>, puzzle: &Puzzle, marks: &Marks) {
    out.extend(
        to_line(&PuzzleRecord::of(puzzle, marks))
            .bytes()
            .chain([b'\n']),
    );
}

/// The puzzles of the current value that have not been handed out.
pub(in crate::formats) struct Stream {
    trusts_grids: bool,
    read_text: ReadText,
    pending: VecDeque<Result<Entry, Error>>,
    /// The records of other genres that were skipped, and the line and the genre of the first.
    skipped: usize,
    first_skipped: Option<(usize, String)>,
    /// Whether a puzzle or an error has been handed out.
    has_yielded: bool,
}

impl Stream {
    pub fn new(trusts_grids: bool, read_text: ReadText) -> Self {
        Self {
            trusts_grids,
            read_text,
            pending: VecDeque::new(),
            skipped: 0,
            first_skipped: None,
            has_yielded: false,
        }
    }

    /// The inner error is that of one record, after which reading can go on.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Result<Entry, Error>>, Error> {
        loop {
            let Some(record) = self.pending.pop_front() else {
                let Some((start, text)) = next_value(lines)? else {
                    return self.require_a_puzzle().map(|()| None);
                };
                self.pending = self
                    .puzzles(&text, start)
                    .unwrap_or_else(|error| vec![Err(error.or_line(start))])
                    .into();
                continue;
            };
            let refusal = match &record {
                Ok(entry) => entry.doubts.rules.as_ref().filter(|_| !self.trusts_grids),
                Err(error) => Some(error),
            };
            let Some((refusal, genre)) = refusal.zip(refusal.and_then(header::other_genre)) else {
                self.has_yielded = true;
                return Ok(Some(record));
            };
            self.skipped += 1;
            self.first_skipped
                .get_or_insert_with(|| (refusal.line().unwrap_or(1), genre.to_owned()));
        }
    }

    pub fn skipped(&self) -> Option<String> {
        let (line, genre) = self.first_skipped.as_ref()?;
        let records = counted(self.skipped, "record");
        Some(format!(
            "skipped {records} of other genres than Light Up; the first is `{genre}`, on line {line}"
        ))
    }

    /// Refuses a data set of which every record was skipped.
    fn require_a_puzzle(&self) -> Result<(), Error> {
        let Some((line, genre)) = self.first_skipped.as_ref().filter(|_| !self.has_yielded) else {
            return Ok(());
        };
        let cause = format!("this record is marked as `{genre}`, and no record is Light Up");
        Err(Error::at(
            *line,
            if self.trusts_grids {
                cause
            } else {
                format!("{cause}; {}", other_rules::ADVICE)
            },
        ))
    }

    fn puzzles(&self, text: &str, start: usize) -> Result<Vec<Result<Entry, Error>>, Error> {
        let value: &RawValue = serde_json::from_str(text).map_err(|error| {
            Error::at(
                start + error.line().saturating_sub(1),
                format!("this is not sound JSON: {}", cause_of(&error)),
            )
        })?;
        let mut walk = Walk {
            trusts_grids: self.trusts_grids,
            read_text: self.read_text,
            read_record,
            found: Vec::new(),
        };
        walk.visit(value, Context::default());
        if walk.found.is_empty() {
            return Err(no_puzzle(text));
        }
        walk.found.sort_by_key(|(value, _)| value.get().as_ptr());
        let (mut line, mut counted) = (start, 0);
        let place = |(value, entry): Found| {
            let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..offset]).count();
            counted = offset;
            entry
                .map(|entry| entry.moved_to(line))
                .map_err(|error| Error::at(line, error.cause()))
        };
        Ok(walk.found.into_iter().map(place).collect())
    }
}

/// The one puzzle that these members of an object hold, in however many forms.
pub(in crate::formats) fn puzzle_among(
    object: &str,
    members: &[Member],
    hints: Hints,
    read_text: ReadText,
) -> Result<Entry, Error> {
    let object = serde_json::from_str(object).map_err(|error| Error::input(cause_of(&error)))?;
    if members
        .iter()
        .any(|(_, value)| nesting(value.get()) > MAX_NESTING)
    {
        return Err(too_deep());
    }
    let mut walk = Walk {
        trusts_grids: hints.puzzle.is_some(),
        read_text,
        read_record,
        found: Vec::new(),
    };
    walk.visit_members(object, members, Context::default());
    let mut only: Option<Entry> = None;
    for (_, found) in walk.found {
        let checked = found.and_then(|entry| entry.require_no_doubt(hints).map(|()| entry));
        let entry =
            checked.map_err(|error| Error::input(format!("in its puzzle, {}", error.cause())))?;
        if only
            .as_ref()
            .is_some_and(|first| first.puzzle != entry.puzzle)
        {
            return Err(Error::input("the record holds two puzzles"));
        }
        only = Some(entry);
    }
    only.ok_or_else(|| Error::input("the record holds no puzzle"))
}

fn too_deep() -> Error {
    Error::input(format!(
        "the JSON is nested deeper than the limit of {MAX_NESTING}"
    ))
}

/// How each bracket outside a string changes the depth.
fn brackets(text: &str) -> impl Iterator<Item = isize> {
    let mut is_quoted = false;
    let mut is_escaped = false;
    text.bytes().filter_map(move |byte| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        match byte {
            b'{' | b'[' if !is_quoted => Some(1),
            b'}' | b']' if !is_quoted => Some(-1),
            _ => None,
        }
    })
}

fn nesting(value: &str) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    for step in brackets(value) {
        depth = depth.saturating_add_signed(step);
        deepest = deepest.max(depth);
    }
    deepest
}

/// The lines up to where the brackets balance, with the number of the first.
fn next_value(lines: &mut Lines) -> Result<Option<(usize, String)>, Error> {
    while lines
        .next_if(|line| is_comment(line) && !is_valid_row(line))?
        .is_some()
    {}
    let Some(first) = lines.next()? else {
        return Ok(None);
    };
    let (start, mut text, mut scanned, mut depth) =
        (first.number, first.text + &first.tail, 0, 0usize);
    loop {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in text[scanned..].bytes() {
            match byte {
                b'"' if !is_escaped => is_quoted ^= true,
                b'{' | b'[' if !is_quoted && depth == MAX_NESTING => {
                    return Err(too_deep().or_line(start));
                }
                b'{' | b'[' if !is_quoted => depth += 1,
                b'}' | b']' if !is_quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        // A record of JSON Lines that was cut off must not swallow the next.
        let has_ended = depth == 0 || is_quoted && scanned == 0 || is_at_a_record(lines)?;
        let Some(line) = (if has_ended { None } else { lines.next()? }) else {
            return Ok(Some((start, text)));
        };
        scanned = text.len();
        line.append_to(&mut text);
    }
}

pub(in crate::formats) fn cause_of(error: &serde_json::Error) -> String {
    let cause = error.to_string();
    printable(
        cause
            .rsplit_once(" at line ")
            .map_or(cause.as_str(), |(cause, _)| cause),
    )
}

fn no_puzzle(text: &str) -> Error {
    let tight: String = text
        .chars()
        .filter(|c| !c.is_whitespace())
        .take(1 << 16)
        .collect();
    let starts_a_row = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let is_row = |rest: &str| {
        rest.split('"')
            .next()
            .is_some_and(|row| row.contains('.') && row.chars().all(|c| LEGEND.is_cell(c)))
    };
    match read_record(text) {
        Err(error)
            if tight.contains("\"puzzle\":\"light-up\"")
                || tight.contains("\"puzzle\":\"garden\"") =>
        {
            error
        }
        _ if tight.split("[[").skip(1).any(starts_a_row) => {
            Error::input(integers_have_no_meaning())
        }
        _ if tight.split("[\"").skip(1).any(is_row) => Error::input(
            "this looks like a list of a grid's rows; put each row on a line without brackets, or write {\"puzzle\": \"light-up\", \"grid\": [...]}",
        ),
        _ => Error::input(
            "no string of this JSON is a link, a game ID or a grid, and it is no puzzle as `convert --to json` writes it",
        ),
    }
}

/// The caller knows the line.
fn read_record(text: &str) -> Result<Entry, Error> {
    let line = 1;
    let record: PuzzleRecord = serde_json::from_str(text).map_err(|error| {
        Error::input(format!(
            "this is not a puzzle as `convert --to json` writes it: {}",
            cause_of(&error)
        ))
    })?;
    if let Some(version) = record
        .version
        .filter(|version| !(1..=VERSION).contains(version))
    {
        return Err(Error::input(format!(
            "the puzzle has version {version}, but this release reads only {VERSION}"
        )));
    }
    let mut entry = match record.puzzle {
        PuzzleKind::LightUp => {
            let mut sheet = Sheet::default();
            for row in &record.grid {
                let GridRow::Text(text) = row else {
                    return Err(Error::input("the rows of a Light Up grid are strings"));
                };
                sheet.add_row(
                    &Line {
                        number: line,
                        text: text.clone(),
                        ..Line::default()
                    },
                    &LEGEND,
                )?;
            }
            sheet.finish(Format::Json, line)?
        }
        PuzzleKind::Garden => Entry::new(garden(&record)?.into(), Format::Json, line),
    };
    let size = entry.puzzle.size();
    if record.rows.is_some_and(|rows| rows != size.rows)
        || record
            .columns
            .is_some_and(|columns| columns != size.columns)
    {
        return Err(Error::input(format!(
            "the grid is {size}, but `rows` and `columns` say otherwise"
        )));
    }
    match record.id.filter(|id| *id != entry.puzzle.id()) {
        Some(id) if header::is_puzzle_id(&id) => {
            return Err(Error::input(
                "the `id` is that of another puzzle; if the grid is meant, remove the `id`",
            ));
        }
        Some(_) => entry.warnings.push(Error::at(
            line,
            "ignored the `id`, which is not one that bulbs gives",
        )),
        None => {}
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
        let cells: Option<Vec<_>> = digits
            .iter()
            .map(|&digit| [Ground::Lake, Ground::Land, Ground::Site].get(usize::from(digit)))
            .collect();
        let cells = cells.ok_or_else(|| {
            Error::input(format!("row {number} has a cell that is not 0, 1 or 2"))
        })?;
        if *columns.get_or_insert(cells.len()) != cells.len() {
            return Err(Error::input(format!(
                "row {number} is not as long as the first"
            )));
        }
        ground.extend(cells);
    }
    let (greens, reds) = record
        .green
        .zip(record.red)
        .ok_or_else(|| Error::input("a garden needs `green` and `red`"))?;
    Garden::new(
        record.grid.len(),
        columns.unwrap_or(0),
        ground,
        greens,
        reds,
    )
}
