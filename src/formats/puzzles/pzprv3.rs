//! The file format of puzz.link and its sister sites.

use std::io::Write;

use crate::base::error::Error;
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
use crate::formats::remarks::titles::Strays;
use crate::light_up::{Board, Marks};

const LEGEND: Legend = Legend {
    white: ".",
    wall: "-",
    bulb: "#",
    dot: "+",
};

pub(in crate::formats) fn write(out: &mut Vec<u8>, board: &Board, marks: &Marks) {
    let _ = writeln!(
        out,
        "pzprv3\nlightup\n{}\n{}",
        board.size.rows, board.size.columns
    );
    LEGEND.write(out, board, [&marks.bulbs, &marks.dots], " ", " \n");
}

fn is_variant(line: &Line) -> bool {
    line.bare().starts_with("v:")
}

pub(in crate::formats) fn is_start(line: &Line) -> bool {
    let version = line.bare().strip_prefix("pzprv3");
    version.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '/'])) || is_variant(line)
}

pub(in crate::formats) fn read(lines: &mut Lines) -> Result<Option<Entry>, Error> {
    let Some(line) = lines.peek(0)?.map(|line| line.number) else {
        return Ok(None);
    };
    let mut variant = None;
    let mut next = |what: &str| loop {
        lines.split_at_slashes()?;
        let line = lines.expect(what)?;
        if is_variant(&line) {
            variant = Some(line.error(other_rules::MARKED));
        } else if !comments::is_worded_comment(&line) {
            return Ok::<_, Error>(line);
        }
    };
    let header = next("the line `pzprv3`")?;
    if !is_start(&header) {
        return Err(header.error(format!("expected `pzprv3`, not {}", quoted(header.bare()))));
    }
    let kind = next("the kind of puzzle")?;
    if !header::is_light_up(kind.bare()) {
        return Err(kind.error(header::other_puzzle(kind.bare())));
    }
    let mut side = |what: &str| {
        let line = next(what)?;
        match numbers::sizes(&line.text).as_deref() {
            Some(&[side]) => Ok(side),
            _ => Err(line.error(format!("expected {what}, not {}", quoted(line.bare())))),
        }
    };
    let (rows, columns) = (side("the number of rows")?, side("the number of columns")?);
    Board::checked_size(rows, columns).map_err(|error| error.or_line(line))?;
    let mut sheet = Sheet::with_columns(columns);
    while sheet.rows < rows {
        sheet.add_row(
            &next(&format!("row {} of {rows}", sheet.rows + 1))?,
            &LEGEND,
        )?;
    }
    let mut entry = sheet.finish(Format::Pzprv3, line)?;
    entry.doubt_rules(variant);
    skip_extras(lines, rows)?.hand_to(&mut entry, "the pzprv3 file");
    Ok(Some(entry))
}

/// Passes over a whole second grid, which holds the clues that were ticked off, and over the
/// history. Gives any other lines.
fn skip_extras(lines: &mut Lines, rows: usize) -> Result<Strays, Error> {
    let (mut first, mut extra_rows, mut has_only_ticks) = (None, 0, true);
    while let Some(row) = lines.next_if(|line| LEGEND.covers(line))? {
        first.get_or_insert(row.number);
        extra_rows += 1;
        has_only_ticks &= cells(&row).all(|c| matches!(c, '.' | '-'));
    }
    if let Some(line) = first.filter(|_| extra_rows != rows || !has_only_ticks) {
        return Err(Error::at(
            line,
            format!("the file promises {rows} rows, and this is one more"),
        ));
    }
    let (mut strays, mut is_in_json) = (Strays::default(), false);
    while let Some(line) = lines.next_if(|line| !is_start(line))? {
        let text = line.text.trim_start();
        let opens = text
            .split_once(":{")
            .is_some_and(|(name, _)| name.bytes().all(|byte| byte.is_ascii_lowercase()));
        is_in_json |= opens;
        if is_in_json && text.replace(' ', "").contains("variant\":true") {
            strays.mark_as_variant(&line);
        }
        // The site's strings are fields, or moves such as `"CS,1,1,0,1"`. Neither is like a game ID
        // or a link.
        let is_string =
            text.starts_with('"') && (text.contains("\":") || !text.contains([':', '/']));
        if !(opens || is_in_json && (is_string || text.starts_with(['{', '}', '[', ']']))) {
            strays.add(line);
        }
    }
    Ok(strays)
}
