//! How the Penpa+ editor shows a grid: turned clockwise, and then flipped.

use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::text::quoted;

#[derive(Clone, Copy)]
pub(in crate::formats) struct View {
    quarter_turns: usize,
    flips_columns: bool,
    flips_rows: bool,
}

impl View {
    /// Reads the angle in degrees, and a -1 or 1 for whether left and right, and top and bottom,
    /// are swapped.
    pub fn read<'a>(mut fields: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let angle = fields.next().unwrap_or("0");
        let Some(degrees) = angle
            .parse::<i32>()
            .ok()
            .filter(|degrees| degrees % 90 == 0)
        else {
            return Err(Error::input(format!(
                "this Penpa+ link is turned by {} degrees, so it has no rows",
                quoted(angle)
            )));
        };
        Ok(Self {
            quarter_turns: (degrees / 90).rem_euclid(4) as usize,
            flips_columns: fields.next() == Some("-1"),
            flips_rows: fields.next() == Some("-1"),
        })
    }

    /// The size that a grid is shown in.
    pub fn size(self, stored: Size) -> Size {
        if self.quarter_turns.is_multiple_of(2) {
            stored
        } else {
            Size::new(stored.columns, stored.rows)
        }
    }

    /// The index of the cell at which a stored row and column are shown.
    pub fn cell(self, stored: Size, (mut row, mut column): (usize, usize)) -> usize {
        let mut size = stored;
        for _ in 0..self.quarter_turns {
            (row, column) = (column, size.rows - 1 - row);
            size = Size::new(size.columns, size.rows);
        }
        if self.flips_columns {
            column = size.columns - 1 - column;
        }
        if self.flips_rows {
            row = size.rows - 1 - row;
        }
        size.index_at((row, column))
    }
}
