//! The wall lists of university assignments: the columns, the rows, and `column row value` for each
//! wall, counted from 1 at the bottom left.

use itertools::Itertools;

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::grid::numbers;
use crate::formats::grid::scatter::Scatter;
use crate::formats::grid::sheet::Symbol;
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;
use crate::formats::remarks::prose::is_comment;
use crate::light_up::{Board, Tile};

const PLAIN_WALL: i64 = 5;

pub(in crate::formats) fn read(lines: &mut Lines) -> Result<Option<Entry>, Error> {
    let Some((start, [columns, rows])) = header::two_sides(lines, ["columns", "rows"])? else {
        return Ok(None);
    };
    let mut board =
        Scatter::new(Board::checked_size(rows, columns).map_err(|error| error.or_line(start))?);
    // A line of one number starts the next list.
    while let Some(line) =
        lines.next_if(|line| numbers::sizes(&line.text).is_none_or(|sizes| sizes.len() > 1))?
    {
        if !is_comment(&line) {
            add_wall(&mut board, rows, &line).map_err(|error| error.or_line(line.number))?;
        }
    }
    Ok(Some(board.finish(Format::WallList, start)))
}

fn add_wall(board: &mut Scatter, rows: usize, line: &Line) -> Result<(), Error> {
    let Some([Some(column), Some(row), Some(value)]) = numbers::words(&line.text)
        .map(numbers::parse)
        .collect_array()
    else {
        return Err(Error::input(format!(
            "expected a wall's column, row and value, not {}",
            quoted(line.bare())
        )));
    };
    let tile = match value {
        0..PLAIN_WALL => Tile::Clue(value as u8),
        PLAIN_WALL => Tile::Wall,
        _ => {
            return Err(Error::input(format!(
                "the value {value} is out of range; a wall is 0 to 4, or 5 for no number"
            )));
        }
    };
    board.put(
        ((rows as i64).saturating_sub(row), column.saturating_sub(1)),
        Symbol::Tile(tile),
    )
}
