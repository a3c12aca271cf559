//! The files of Pencilbox: the rows, the columns, and a grid in which `+` is the bulb and `*` the
//! dot.

use crate::base::error::Error;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::grid::legend::Legend;
use crate::formats::grid::sheet::Sheet;
use crate::formats::input::lines::Lines;
use crate::formats::remarks::prose::is_comment;
use crate::light_up::Board;

pub(in crate::formats) const LEGEND: Legend = Legend {
    white: ".",
    wall: "5",
    bulb: "+",
    dot: "*",
};

pub(in crate::formats) fn read(lines: &mut Lines) -> Result<Option<Entry>, Error> {
    let Some((start, [rows, columns])) = header::two_sides(lines, ["rows", "columns"])? else {
        return Ok(None);
    };
    Board::checked_size(rows, columns).map_err(|error| error.or_line(start))?;
    let mut sheet = Sheet::with_columns(columns);
    while sheet.rows < rows {
        let row = lines.expect(&format!("row {} of {rows}", sheet.rows + 1))?;
        if !is_comment(&row) {
            sheet.add_row(&row, &LEGEND)?;
        }
    }
    sheet.finish(Format::Pencilbox, start).map(Some)
}
