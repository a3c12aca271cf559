//! Plain text grids, with or without a line that gives their size, and Tatham's boxed grids.

use super::entry::Entry;
use super::format::Format;
use super::legend::{self, Legend, cells};
use super::line::{FIELD_ENDS, Line, is_separator};
use super::lines::Lines;
use super::numbers;
use super::prose::{is_comment, is_prose};
use super::sheet::Sheet;
use super::titles::Titles;
use crate::base::error::{Error, quoted};
use crate::base::grid::Size;
use crate::light_up::Board;

pub(super) const LEGEND: Legend = legend::TEXT;
/// What the Copy command of Tatham's game gives, once its spaces are replaced by `.`.
const BOXED: Legend = Legend { white: ".", wall: "#", bulb: "L", dot: "x" };

pub(crate) fn write(out: &mut Vec<u8>, board: &Board, bulbs: &[usize], dots: &[usize]) {
    LEGEND.write(out, board, [bulbs, dots], "", "\n");
}

/// Whether one blank line between rows of these sizes may be a stray one inside a grid.
pub(super) fn could_be_one_grid(above: Size, below: Size) -> bool {
    above.columns == below.columns && above.rows.min(below.rows) < above.columns
}

/// Whether the text has nothing but cells, and what may stand between them.
#[cfg(feature = "cli")]
pub(crate) fn could_be_a_grid(text: &str) -> bool {
    text.split(['/', '\n']).all(|row| LEGEND.covers(&Line { text: row.to_owned(), ..Line::default() }))
}

pub(super) fn is_box_edge(line: &Line) -> bool {
    line.bare().starts_with("+-+")
}

/// The rows between two blank lines.
pub(super) struct Block {
    sheet: Sheet,
    line: usize,
    is_sized: bool,
    warnings: Vec<Error>,
}

impl Block {
    fn size(&self) -> Size {
        Size::new(self.sheet.rows, self.sheet.columns)
    }
}

/// Reads the next grid. `held` is a block that was read ahead and turned out to be a grid of its own.
pub(super) fn read(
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
            read_block(lines)?
        }
    };
    let (columns, mut is_joined) = (block.sheet.columns, false);
    let continues = |line: &Line| line.gap == 1 && LEGEND.covers(line) && cells(line).count() == columns;
    while !block.is_sized && lines.peek(0)?.is_some_and(continues) {
        let next = read_block(lines)?;
        let (above, below) = (block.size(), next.size());
        let is_doubtful = !next.is_sized && could_be_one_grid(above, below);
        let are_twins = above == below && above.rows > 1 && 2 * above.rows != columns;
        if !is_doubtful || are_twins {
            if is_doubtful {
                block.warnings.push(Error::at(next.line - 1, "took this blank line as the end of a grid"));
            }
            *held = Some(Box::new(next));
            break;
        } else if !std::mem::replace(&mut is_joined, true) {
            let cause = "skipped a blank line inside a grid; two blank lines would end the grid";
            block.warnings.push(Error::at(next.line - 1, cause));
        }
        block.sheet.append(next.sheet);
        Board::checked_size(block.sheet.rows, columns).map_err(|error| error.or_line(next.line))?;
    }
    if held.is_none() {
        titles.skip(lines, |_| false)?;
    }
    let entry = block.sheet.finish(Format::Text, block.line)?;
    Ok(Some(Entry { warnings: block.warnings, ..entry }))
}

fn read_block(lines: &mut Lines) -> Result<Block, Error> {
    while lines.peek(1)?.is_some_and(|below| cells(below).nth(1).is_some())
        && lines.next_if(|line| line.bare() == "#")?.is_some()
    {}
    let line = lines.peek(0)?.map_or(1, |line| line.number);
    let mut block = Block { sheet: Sheet::default(), line, is_sized: true, warnings: Vec::new() };
    if lines.next_if(is_box_edge)?.is_some() {
        block.sheet = read_boxed(lines)?;
        return Ok(block);
    }
    let size = read_size_line(lines)?;
    block.is_sized = size.is_some();
    let (mut hashes, mut crosses, mut blanks) = (false, false, false);
    loop {
        lines.split_at_slashes()?;
        let is_due = size.map_or(block.sheet.rows == 0, |size| block.sheet.rows < size.rows);
        let is_next_title =
            |line: &Line| is_prose(line) && !is_comment(line) && cells(line).count() != block.sheet.columns;
        let row = match is_due {
            true => lines.expect(&format!("row {}", block.sheet.rows + 1))?,
            false => match lines.next_if(|line| line.gap == 0 && !is_next_title(line))? {
                Some(row) => row,
                None => break,
            },
        };
        if is_comment(&row) && is_prose(&row) {
            continue;
        } else if let Some(size) = size.filter(|_| !is_due) {
            return Err(row.error(format!("the size line promises {} rows, and this is one more", size.rows)));
        }
        hashes |= row.text.contains('#');
        crosses |= row.text.contains('x');
        blanks |= row.text.contains("  ") || row.ends_in_empty_field || row.text.starts_with(FIELD_ENDS);
        block.sheet.add_row(&row, &LEGEND).map_err(|error| match row.text.contains('-') {
            true => row.error(format!("{}. If `-` is a white cell, use `--from janko`", error.cause())),
            false => error,
        })?;
    }
    if hashes && crosses {
        block.warnings.push(Error::at(line, "took both `#` and `x` as walls; a dot is `+`"));
    }
    if blanks && !block.sheet.has_plain_white() {
        return Err(Error::at(line, "the grid has blanks but no white cell; write a white cell as `.`"));
    }
    Ok(block)
}

/// Takes a first line of one or two numbers, if it gives the size of the rows below it.
fn read_size_line(lines: &mut Lines) -> Result<Option<Size>, Error> {
    let Some((width, is_spaced)) = lines.peek(1)?.map(|row| (cells(row).count(), row.bare().contains(is_separator)))
    else {
        return Ok(None);
    };
    let Some(first) = lines.peek(0)? else { return Ok(None) };
    let size = match numbers::sizes(&first.text.replacen('x', " ", 1)).as_deref() {
        Some(&[side]) => Size::new(side, side),
        Some(&[rows, columns]) => Size::new(rows, columns),
        _ => return Ok(None),
    };
    let could_be_a_row =
        LEGEND.covers(first) && cells(first).count() == width && first.bare().contains(is_separator) == is_spaced;
    if could_be_a_row && is_spaced && size.columns == width {
        let cause = "could be a row of clues or the grid's size; remove a size line, or write the rows without spaces";
        return Err(first.error(format!("{} {cause}", quoted(first.bare()))));
    } else if could_be_a_row || size.columns != width && LEGEND.covers(first) && cells(first).count() == width {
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

fn read_boxed(lines: &mut Lines) -> Result<Sheet, Error> {
    let mut sheet = Sheet::default();
    while let Some(mut row) = lines.next_if(|line| line.bare().starts_with('|'))? {
        row.text = row.bare().chars().skip(1).step_by(2).map(|c| if c == ' ' { '.' } else { c }).collect();
        sheet.add_row(&row, &BOXED)?;
        let edge = lines.expect("the bottom edge of the grid")?;
        if !is_box_edge(&edge) {
            return Err(edge.error("expected an edge such as `+-+-+`"));
        }
    }
    Ok(sheet)
}
