//! The standings of a sweep as a table to publish. Whatever a contender is called, it stays text.

use super::standing::Standing;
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

/// A format for tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// A table as GitHub shows it.
    Markdown,
    /// Comma-separated values.
    Csv,
    /// A `tabular` that needs no package.
    Latex,
}

/// Times are shown to the microsecond.
const DECIMALS: usize = 6;

type Row = [String; HEADING.len()];

pub(super) fn write(standings: &[Standing], format: TableFormat) -> String {
    let rows =
        |as_text: fn(&str) -> String| standings.iter().map(move |standing| row(standing, as_text));
    match format {
        TableFormat::Markdown => markdown(rows(markdown_text)),
        TableFormat::Csv => csv(rows(csv_text)),
        TableFormat::Latex => latex(rows(latex_text)),
    }
}

fn row(standing: &Standing, as_text: fn(&str) -> String) -> Row {
    let shown = |figure: Option<f64>, decimals: usize| match figure {
        Some(figure) => format!("{figure:.decimals$}"),
        None => String::new(),
    };
    [
        as_text(&printable(&standing.label())),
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

fn markdown(rows: impl Iterator<Item = Row>) -> String {
    let mut table = format!("| {} |\n", HEADING.join(" | "));
    table += &format!("|---|{}\n", "---:|".repeat(HEADING.len() - 1));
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

fn csv(rows: impl Iterator<Item = Row>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [HEADING.map(String::from)].into_iter().chain(rows) {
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

fn latex(rows: impl Iterator<Item = Row>) -> String {
    let figures = "r".repeat(HEADING.len() - 1);
    let mut table = format!("\\begin{{tabular}}{{l{figures}}}\n");
    table += &format!("{} \\\\\n\\hline\n", HEADING.join(" & "));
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
