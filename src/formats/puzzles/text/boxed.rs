//! The boxed grid that the Copy command of Tatham's game gives.

use crate::base::error::Error;
use crate::formats::grid::legend::Legend;
use crate::formats::grid::sheet::Sheet;
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;

/// The cells, once spaces are replaced by `.`.
const LEGEND: Legend = Legend {
    white: ".",
    wall: "#",
    bulb: "L",
    dot: "x",
};

pub(in crate::formats) fn is_edge(line: &Line) -> bool {
    line.bare().starts_with("+-+")
}

/// Reads the rows below the `top` edge.
pub(in crate::formats) fn read(lines: &mut Lines, top: &Line) -> Result<Sheet, Error> {
    let mut sheet = Sheet::with_columns(top.bare().len() / 2);
    while let Some(mut row) = lines.next_if(|line| line.bare().starts_with('|'))? {
        row.text = row
            .bare()
            .chars()
            .skip(1)
            .step_by(2)
            .map(|c| if c == ' ' { '.' } else { c })
            .collect();
        sheet.add_row(&row, &LEGEND)?;
        let edge = lines.expect("the bottom edge of the grid")?;
        if edge.bare() != top.bare() {
            return Err(edge.error(format!(
                "expected an edge like the one on line {}",
                top.number
            )));
        }
    }
    Ok(sheet)
}
