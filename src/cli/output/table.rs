//! Tables, as `compare` and `report` print them.

use crate::cli::output::console::Output;

/// A time to three figures or so.
pub(in crate::cli) fn duration(seconds: f64) -> String {
    let (value, unit) = if seconds < 1.0 {
        (seconds * 1000.0, "ms")
    } else {
        (seconds, "s")
    };
    format!(
        "{value:.*} {unit}",
        [100.0, 10.0, 1.0]
            .iter()
            .filter(|&&limit| value < limit)
            .count()
    )
}

/// Prints rows under a heading. The first `text_columns` are aligned left, and the others right.
pub(in crate::cli) fn write_columns(
    output: &mut Output,
    indent: &str,
    text_columns: usize,
    rows: &[Vec<String>],
) {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    for row in rows {
        let pad = |(column, cell): (usize, &String)| match column < text_columns {
            true => format!("{cell:<0$}", width(column)),
            false => format!("{cell:>0$}", width(column)),
        };
        output.line(format_args!(
            "{indent}{}",
            row.iter()
                .enumerate()
                .map(pad)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
        ));
    }
}
