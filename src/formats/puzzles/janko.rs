//! The grids of janko.at and puzzlekit: a `ROWS COLUMNS` line and the rows, or the site's own block
//! of `key value` lines and sections.

use std::io::Write;

use super::one_line;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::grid::legend::{Legend, cells};
use crate::formats::grid::numbers;
use crate::formats::grid::sheet::Sheet;
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;
use crate::formats::remarks::comments;
use crate::formats::remarks::other_rules;
use crate::formats::remarks::prose::is_prose;
use crate::formats::remarks::titles::{Strays, Titles, skip_title};
use crate::light_up::{Board, Marks};

pub(in crate::formats) const LEGEND: Legend = Legend {
    white: "-",
    wall: "xX",
    bulb: "oO",
    dot: "",
};

/// What the lines above a problem start with, in the site's block.
const KEYS: &str = "begin setup puzzle variant options layout size rows cols depth unit author solver source \
                    title info date rights mail link pid check";

/// The keys and sections that change the rules or the shape of the cells. A plain board has none.
const VARIANT_KEYS: [&str; 5] = ["variant", "options", "layout", "rules", "areas"];

pub(in crate::formats) fn write(out: &mut Vec<u8>, board: &Board, marks: &Marks) {
    let _ = writeln!(out, "{} {}", board.size.rows, board.size.columns);
    LEGEND.write(out, board, [&marks.bulbs, &marks.dots], " ", "\n");
}

fn is_section(line: &Line, name: &str) -> bool {
    line.bare().trim_start_matches('[').trim_end_matches(']') == name
}

pub(in crate::formats) fn is_problem_heading(line: &Line) -> bool {
    is_section(line, "problem")
}

pub(in crate::formats) fn read(
    lines: &mut Lines,
    titles: &mut Titles,
) -> Result<Option<Entry>, Error> {
    let entry = read_grid(lines, titles)?;
    titles.skip_last(lines)?;
    Ok(entry)
}

fn read_grid(lines: &mut Lines, titles: &mut Titles) -> Result<Option<Entry>, Error> {
    titles.skip(lines, is_problem_heading)?;
    let Some(first) = lines.peek(0)? else {
        return Ok(None);
    };
    let line = first.number;
    if is_problem_heading(first) {
        return read_site_block(lines, std::mem::take(titles), line).map(Some);
    }
    let Some(&[rows, columns]) = numbers::sizes(&first.text).as_deref() else {
        let sheet = read_unsized(lines)?;
        titles.skip(lines, is_problem_heading)?;
        titles.require_no_row(line, sheet.columns, &LEGEND)?;
        return sheet.finish(Format::Janko, line).map(Some);
    };
    Board::checked_size(rows, columns).map_err(|error| error.or_line(line))?;
    lines.next()?;
    let mut sheet = Sheet::with_columns(columns);
    while sheet.rows < rows {
        let row = lines.expect(&format!("row {} of {rows}", sheet.rows + 1))?;
        if !comments::is_worded_comment(&row) {
            sheet.add_row(&row, &LEGEND)?;
        }
    }
    let is_surplus = |next: &&Line| {
        !is_prose(next)
            && !comments::is_worded_comment(next)
            && numbers::sizes(&next.text).is_none_or(|sizes| sizes.len() != 2)
    };
    if let Some(surplus) = lines.peek(0)?.filter(is_surplus) {
        return Err(surplus.error(format!(
            "line {line} promises {rows} rows, and this is one more"
        )));
    }
    sheet.finish(Format::Janko, line).map(Some)
}

/// The rows up to a heading or a blank line.
fn read_unsized(lines: &mut Lines) -> Result<Sheet, Error> {
    let mut sheet = Sheet::default();
    sheet.add_row(&lines.expect("the first row")?, &LEGEND)?;
    while let Some(row) = lines.next_if(|line| line.gap == 0 && !is_prose(line))? {
        sheet.add_row(&row, &LEGEND)?;
    }
    Ok(sheet)
}

/// The rows of a section, which only a heading ends.
fn read_section(lines: &mut Lines, line: usize) -> Result<Entry, Error> {
    let mut sheet = Sheet::default();
    while let Some(row) =
        lines.next_if(|line| !is_prose(line) || comments::is_worded_comment(line))?
    {
        if !comments::is_worded_comment(&row) {
            sheet.add_row(&row, &LEGEND)?;
        }
    }
    sheet.finish(Format::Janko, line)
}

fn read_site_block(lines: &mut Lines, keys: Titles, line: usize) -> Result<Entry, Error> {
    let value = |key: &str| {
        keys.lines.iter().find_map(|line| {
            Some((
                line,
                line.bare()
                    .strip_prefix(key)?
                    .strip_prefix([' ', '\t'])?
                    .trim(),
            ))
        })
    };
    if let Some((line, kind)) = value("puzzle").filter(|(_, kind)| !header::is_light_up(kind)) {
        return Err(line.error(header::other_puzzle(kind)));
    }
    lines.next()?;
    let mut entry = read_section(lines, line)?;
    let size = entry.puzzle.size();
    let side = |key, actual| {
        value(key)
            .or_else(|| value("size"))
            .and_then(|(_, text)| text.parse().ok())
            .unwrap_or(actual)
    };
    let promised = Size::new(side("rows", size.rows), side("cols", size.columns));
    if promised != size {
        return Err(Error::at(
            line,
            format!("the problem is {size}, but the lines above it say {promised}"),
        ));
    }
    if let Some(heading) = lines.next_if(|line| is_section(line, "solution"))? {
        // A solution often leaves the walls out, so only its bulbs are taken.
        let solution = read_section(lines, heading.number)?;
        if solution.puzzle.size() != size {
            return Err(heading.error(format!(
                "the solution is {}, but the problem is {size}",
                solution.puzzle.size()
            )));
        }
        entry.marks = solution.marks;
        entry
            .require_marks_on_white()
            .map_err(|error| error.or_line(heading.number))?;
    }
    let is_key = |line: &&Line| {
        let first = line
            .bare()
            .trim_matches(['[', ']'])
            .split([' ', '\t'])
            .next();
        KEYS.split(' ').any(|key| Some(key) == first)
    };
    for line in &keys.lines {
        entry.doubt_rules(doubt_of_rules(line));
        if !is_key(&line) {
            skip_title(line, &mut entry);
        }
    }
    skip_rest(lines, &mut entry)?;
    Ok(entry)
}

fn doubt_of_rules(line: &Line) -> Option<Error> {
    let text = line.bare().trim_matches(['[', ']']);
    let (key, value) = text
        .split_once([' ', '\t', ':', '='])
        .unwrap_or((text, text));
    let is_variant_key = VARIANT_KEYS
        .iter()
        .any(|known| key.eq_ignore_ascii_case(known));
    (is_variant_key && other_rules::names_a_variant(value.trim())).then(|| {
        line.error(format!(
            "the puzzle is a variant, by its line {}",
            quoted(line.bare())
        ))
    })
}

/// Passes over the `moves` section, up to the block's end. A row is an error, and anything else
/// gets a warning.
fn skip_rest(lines: &mut Lines, entry: &mut Entry) -> Result<(), Error> {
    let width = entry.puzzle.size().columns;
    let is_row = |line: &Line| {
        cells(line).count().abs_diff(width) <= 1
            && (LEGEND.covers(line) || comments::is_wordless(line))
    };
    let starts_next = |line: &Line| {
        is_problem_heading(line) || is_section(line, "begin") || is_section(line, "setup")
    };
    let (mut strays, mut is_in_moves) = (Strays::default(), false);
    while let Some(line) = lines
        .next_if(|line| !starts_next(line))?
        .filter(|line| !is_section(line, "end"))
    {
        is_in_moves |= is_section(&line, "moves");
        let is_move = || {
            let is_one_word =
                !line.bare().contains(' ') && line.text.contains(|c: char| c.is_ascii_alphabetic());
            is_one_word && !one_line::holds_puzzle(&line.text)
        };
        if is_in_moves && is_move() {
            continue;
        }
        entry.doubt_rules(doubt_of_rules(&line));
        if is_row(&line) && entry.doubts.rules.is_none() && !one_line::holds_puzzle(&line.text) {
            let (row, known) = (quoted(line.bare()), LEGEND.describe());
            return Err(line.error(format!(
                "{row} looks like one more row; a grid has nothing but {known}"
            )));
        }
        strays.add(line);
    }
    strays.hand_to(entry, "the grid");
    Ok(())
}
