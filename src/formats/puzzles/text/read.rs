//! Plain text grids, with or without a line that gives their size, and Tatham's boxed grids.

use super::block::Block;
use super::boxed;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::grid::legend::{self, Legend, cells};
use crate::formats::grid::numbers;
use crate::formats::input::line::{Line, is_separator};
use crate::formats::input::lines::Lines;
use crate::formats::remarks::comments;
use crate::formats::remarks::prose::{is_comment, is_prose};
use crate::formats::remarks::titles::Titles;
use crate::light_up::Board;

pub(in crate::formats) const LEGEND: Legend = legend::TEXT;

pub(crate) fn write(out: &mut Vec<u8>, board: &Board, bulbs: &[usize], dots: &[usize]) {
    LEGEND.write(out, board, [bulbs, dots], "", "\n");
}

/// Whether one blank line between rows of these sizes may be a stray one inside a grid.
/// Text grids of such sizes need two.
pub fn could_be_one_grid(above: Size, below: Size) -> bool {
    above.columns == below.columns && above.rows.min(below.rows) < above.columns
}

/// Reads the next grid. `held` is a block that was read ahead and turned out to be a grid of its
/// own.
pub(in crate::formats) fn read(
    lines: &mut Lines,
    titles: &mut Titles,
    held: &mut Option<Box<Block>>,
) -> Result<Option<Entry>, Error> {
    let mut block = match held.take() {
        Some(block) => *block,
        None => {
            titles.skip(lines, |_| false)?;
            if lines.peek(0)?.is_none() {
                return Ok(None);
            }
            read_block(lines, titles)?
        }
    };
    let columns = block.sheet.columns;
    let mut is_joined = false;
    let continues =
        |line: &Line| line.gap == 1 && LEGEND.covers(line) && cells(line).count() == columns;
    while !block.is_closed && lines.peek(0)?.is_some_and(continues) {
        let mut next = read_block(lines, titles)?;
        let (above, below) = (block.size(), next.size());
        let is_last = !lines.peek(0)?.is_some_and(continues);
        next.is_in_series = above == below && above.rows > 1 && (block.is_in_series || !is_last);
        // A lone row beside a grid of its width is no board of its own, but two lone rows may well
        // be two.
        let is_stray = above.rows.min(below.rows) == 1 && !(above == below && is_last);
        if next.is_closed || next.is_in_series || !could_be_one_grid(above, below) {
            *held = Some(Box::new(next));
            break;
        } else if !is_stray {
            titles.require_no_row(block.line, columns, &LEGEND)?;
            let advice = "remove it, or put two blank lines between grids";
            return Err(Error::at(
                next.line - 1,
                format!("this blank line could be inside a grid or between two; {advice}"),
            ));
        } else if !std::mem::replace(&mut is_joined, true) {
            block.warnings.push(Error::at(
                next.line - 1,
                "skipped a blank line inside a grid",
            ));
        }
        block.sheet.append(next.sheet);
        block.warnings.extend(next.warnings);
        Board::checked_size(block.sheet.rows, columns).map_err(|error| error.or_line(next.line))?;
    }
    if held.is_none() {
        titles.skip(lines, |_| false)?;
    }
    if held.is_none() && lines.peek(0)?.is_none() {
        block.review(titles)?;
    }
    block.finish(titles).map(Some)
}

fn read_block(lines: &mut Lines, titles: &mut Titles) -> Result<Block, Error> {
    let mut block = Block::default();
    block.warnings.extend(skip_lone_hashes(lines, titles)?);
    block.line = lines.peek(0)?.map_or(1, |line| line.number);
    if let Some(top) = lines.next_if(boxed::is_edge)? {
        (block.sheet, block.is_closed) = (boxed::read(lines, &top)?, true);
    } else if let Some(size) = read_size_line(lines)? {
        read_sized_rows(lines, &mut block, size)?;
    } else {
        read_rows(lines, titles, &mut block)?;
    }
    if block.has_blanks && !block.sheet.has_plain_white() {
        return Err(Error::at(
            block.line,
            "the grid has blanks but no white cell; write a white cell as `.`",
        ));
    }
    block.review(titles)?;
    Ok(block)
}

/// Passes over each lone `#` above wider rows. It is plainly a comment only beside another.
fn skip_lone_hashes(lines: &mut Lines, titles: &mut Titles) -> Result<Option<Error>, Error> {
    let mut warning = None;
    while let Some(number) = lines
        .peek(0)?
        .filter(|line| line.bare() == "#")
        .map(|line| line.number)
    {
        // Detection has taken out the words of a comment that stands between two.
        let frames_words = titles.last_comment > Some(number)
            && lines.peek(1)?.is_some_and(|line| line.bare() == "#");
        if lines
            .peek(1 + usize::from(frames_words))?
            .is_none_or(|below| cells(below).nth(1).is_none())
        {
            break;
        }
        let hash = lines.expect("a row")?;
        titles.skip(lines, |_| false)?;
        if titles
            .last_comment
            .is_none_or(|comment| comment + 1 < number)
        {
            warning.get_or_insert(comments::skipped(&hash));
        }
    }
    Ok(warning)
}

/// Whether a line is in the same block as the rows of this width above it.
fn goes_on(line: &Line, width: usize) -> bool {
    line.gap == 0 && (is_comment(line) || !is_prose(line) || cells(line).count() == width)
}

fn read_sized_rows(lines: &mut Lines, block: &mut Block, size: Size) -> Result<(), Error> {
    let is_row = |line: &Line| {
        !comments::is_worded_comment(line)
            || comments::could_be_row(line, size.columns) && comments::starts_with_cells(line)
    };
    let surplus = |row: &Line| {
        row.error(format!(
            "the size line promises {} rows, and this is one more",
            size.rows
        ))
    };
    block.is_closed = true;
    while block.sheet.rows < size.rows {
        let row = lines.expect(&format!("row {}", block.sheet.rows + 1))?;
        if is_row(&row) {
            block.add(&row)?;
        }
        if block.sheet.rows > size.rows {
            return Err(surplus(&row));
        }
    }
    end_sized_grid(lines, size, is_row)?.map_or(Ok(()), |row| Err(surplus(&row)))
}

/// Passes over the comments below a sized grid, which may head the next one. Gives any row that is
/// one too many.
fn end_sized_grid(
    lines: &mut Lines,
    size: Size,
    is_row: impl Fn(&Line) -> bool,
) -> Result<Option<Line>, Error> {
    let is_own_row = |line: &Line| LEGEND.covers(line) && cells(line).count() == size.columns;
    let is_remark = |line: &Line| {
        is_comment(line) && !is_row(line)
            || line.bare().starts_with("# ") && !is_own_row(line) && !line.text.contains(" .")
    };
    let mut has_comment = false;
    while lines
        .next_if(|line| line.gap == 0 && is_remark(line))?
        .is_some()
    {
        has_comment = true;
    }
    let Some(next) = lines
        .peek(0)?
        .filter(|line| goes_on(line, size.columns) && is_row(line))
    else {
        return Ok(None);
    };
    let is_size = sizes(next).is_some() && !is_own_row(next);
    let is_one_line = next.has_slashes();
    let has_more = lines
        .peek(1)?
        .is_some_and(|line| line.gap == 0 && LEGEND.covers(line));
    let starts_a_grid = has_comment && (has_more || is_one_line) || is_size && has_more;
    if starts_a_grid {
        Ok(None)
    } else {
        lines.next()
    }
}

fn sizes(line: &Line) -> Option<Vec<usize>> {
    numbers::sizes(&line.text.replacen('x', " ", 1))
}

/// Reads up to a blank line or a title. Grids that are each on one line need neither between them.
fn read_rows(lines: &mut Lines, titles: &mut Titles, block: &mut Block) -> Result<(), Error> {
    let has_several = |line: &Line| line.has_slashes() && line.pieces().len() > 1;
    let first = lines.expect("row 1")?;
    block.add(&first)?;
    let (width, mut is_mixed) = (block.sheet.columns, block.sheet.rows > 1);
    block.is_closed = is_mixed && !first.text.ends_with('/');
    // The last line of a grid that is wrapped after a `/` can be one row.
    let mut is_wrapped = is_mixed && !block.is_closed;
    let (mut last_comment, mut crossed, mut joined) = (None, None, None);
    while let Some(line) = lines.peek(0)?.filter(|line| goes_on(line, width)) {
        let is_comment = comments::is_worded_comment(line) && !comments::could_be_row(line, width);
        if block.is_closed && !is_comment && (has_several(line) || last_comment.is_some()) {
            break;
        }
        let line = lines.expect("a row")?;
        if is_comment {
            last_comment = Some((line.number, block.sheet.rows));
            titles.add(line)?;
            continue;
        }
        if has_several(&line) || is_mixed && !is_wrapped {
            joined.get_or_insert(line.number);
        }
        block.add(&line)?;
        is_mixed |= has_several(&line);
        (block.is_closed, is_wrapped, crossed) =
            (false, line.text.ends_with('/'), last_comment.or(crossed));
    }
    // A comment is also how people head the next grid.
    let rows = block.sheet.rows;
    let could_part = |&(_, above): &(usize, usize)| {
        above > 1 && rows != width && (above >= width || rows.is_multiple_of(above))
    };
    if let Some(line) = joined.or(crossed.filter(could_part).map(|(line, _)| line)) {
        let advice =
            "write one grid as plain rows, one on each line, or put two blank lines between grids";
        return Err(Error::at(
            line,
            format!("the grid could go on here, or another could start; {advice}"),
        ));
    }
    Ok(())
}

/// Takes a first line of one or two numbers, if it gives the size of the rows below it.
fn read_size_line(lines: &mut Lines) -> Result<Option<Size>, Error> {
    let Some((width, is_spaced)) = lines
        .peek(1)?
        .map(|row| (cells(row).count(), row.bare().contains(is_separator)))
    else {
        return Ok(None);
    };
    let Some(first) = lines.peek(0)? else {
        return Ok(None);
    };
    let size = match sizes(first).as_deref() {
        Some(&[side]) => Size::new(side, side),
        Some(&[rows, columns]) => Size::new(rows, columns),
        _ => return Ok(None),
    };
    let could_be_a_row = LEGEND.covers(first)
        && cells(first).count() == width
        && first.bare().contains(is_separator) == is_spaced;
    if could_be_a_row && is_spaced && size.columns == width {
        let cause = "could be a row of clues or the grid's size; remove a size line, or write the rows without spaces";
        return Err(first.error(format!("{} {cause}", quoted(first.bare()))));
    } else if could_be_a_row
        || size.columns != width && LEGEND.covers(first) && cells(first).count() == width
    {
        return Ok(None);
    } else if size.columns != width {
        return Err(first.error(format!(
            "{} gives {} columns, but the row below has {width}",
            quoted(first.bare()),
            size.columns
        )));
    }
    Board::checked_size(size.rows, size.columns).map_err(|error| error.or_line(first.number))?;
    lines.next()?;
    Ok(Some(size))
}
