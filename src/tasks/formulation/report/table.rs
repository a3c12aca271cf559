//! The standings of a sweep as a table to publish. Whatever a contender is called, it stays text.

use super::standing::{AtSize, Standing};
use crate::base::choice::parsed_by_name;
use crate::base::text::printable;

const HEADING: [&str; 10] = [
    "contender",
    "solved",
    "of",
    "PAR-2 (s)",
    "median (s)",
    "CPU (s)",
    "variables",
    "constraints",
    "disagreements",
    "wrong",
];

const HEADING_BY_SIZE: [&str; 9] = [
    "contender",
    "size",
    "solved",
    "of",
    "median (s)",
    "variables",
    "constraints",
    "conflicts",
    "nodes",
];

/// A format for tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TableFormat {
    /// A table as GitHub shows it.
    Markdown,
    /// Comma-separated values.
    Csv,
    /// A `tabular` that needs no package.
    Latex,
}

parsed_by_name!(TableFormat);

/// Times are shown to the microsecond.
const DECIMALS: usize = 6;

/// The first cell is a contender's name, and the others are figures.
type Row = Vec<String>;

pub(super) fn write(standings: &[Standing], format: TableFormat) -> String {
    lay_out(&HEADING, standings.iter().map(row).collect(), format)
}

pub(super) fn write_by_size(standings: &[Standing], format: TableFormat) -> String {
    let mut rows = Vec::new();
    for standing in standings {
        rows.extend(standing.sizes.iter().map(|at| row_at_size(standing, at)));
    }
    lay_out(&HEADING_BY_SIZE, rows, format)
}

fn row(standing: &Standing) -> Row {
    vec![
        standing.label(),
        standing.solved.to_string(),
        standing.puzzles.to_string(),
        shown(Some(standing.par2), DECIMALS),
        shown(standing.median, DECIMALS),
        shown(standing.cpu_seconds, DECIMALS),
        shown(standing.variables, 0),
        shown(standing.constraints, 0),
        standing.disagreements.to_string(),
        standing.wrong.to_string(),
    ]
}

fn row_at_size(standing: &Standing, at: &AtSize) -> Row {
    vec![
        standing.label(),
        at.size().to_string(),
        at.solved.to_string(),
        at.puzzles.to_string(),
        shown(at.median, DECIMALS),
        shown(at.variables, 0),
        shown(at.constraints, 0),
        shown(at.conflicts, 0),
        shown(at.nodes, 0),
    ]
}

fn shown(figure: Option<f64>, decimals: usize) -> String {
    figure.map_or_else(String::new, |figure| format!("{figure:.decimals$}"))
}

fn lay_out(heading: &[&str], mut rows: Vec<Row>, format: TableFormat) -> String {
    let as_text = match format {
        TableFormat::Markdown => markdown_text,
        TableFormat::Csv => csv_text,
        TableFormat::Latex => latex_text,
    };
    for row in &mut rows {
        row[0] = as_text(&printable(&row[0]));
    }
    match format {
        TableFormat::Markdown => markdown(heading, &rows),
        TableFormat::Csv => csv(heading, &rows),
        TableFormat::Latex => latex(heading, &rows),
    }
}

fn markdown(heading: &[&str], rows: &[Row]) -> String {
    let mut table = format!("| {} |\n", heading.join(" | "));
    table += &format!("|---|{}\n", "---:|".repeat(heading.len() - 1));
    for row in rows {
        table += &format!("| {} |\n", row.join(" | "));
    }
    table
}

fn markdown_text(name: &str) -> String {
    let escaped = |c: char| match c {
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' => format!("\\{c}"),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        _ => c.to_string(),
    };
    name.chars().map(escaped).collect()
}

fn csv(heading: &[&str], rows: &[Row]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .write_record(heading)
        .expect("memory takes every byte");
    for row in rows {
        writer.write_record(row).expect("the rows are equally long");
    }
    let bytes = writer.into_inner().expect("memory takes every byte");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn csv_text(name: &str) -> String {
    // A spreadsheet would run such a cell as a formula.
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{name}")
    } else {
        name.to_owned()
    }
}

fn latex(heading: &[&str], rows: &[Row]) -> String {
    let figures = "r".repeat(heading.len() - 1);
    let mut table = format!("\\begin{{tabular}}{{l{figures}}}\n");
    table += &format!("{} \\\\\n\\hline\n", heading.join(" & "));
    for row in rows {
        table += &format!("{} \\\\\n", row.join(" & "));
    }
    table + "\\end{tabular}\n"
}

fn latex_text(name: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        // After the `\\` of the row above, these would start its options.
        '[' | '*' => format!("{{{c}}}"),
        _ => c.to_string(),
    };
    let text: String = name.chars().map(escaped).collect();
    // Two hyphens would be set as one dash.
    text.replace("--", "-{}-")
}
