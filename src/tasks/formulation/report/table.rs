//! The standings of a sweep as a table to publish. Whatever a contender is called, it stays text.

use itertools::Itertools;

use super::summary::{Standing, Summary};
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

impl Summary {
    /// A row for each contender, with its times and its mean size.
    pub fn table(&self, format: TableFormat) -> String {
        let mut rows = vec![HEADING.map(String::from).to_vec()];
        rows.extend(self.standings.iter().map(|standing| row(standing, format)));
        let lines = |start: &str, between: &str, end: &str| {
            rows.iter()
                .map(|row| format!("{start}{}{end}\n", row.join(between)))
                .collect_vec()
        };
        let figures = HEADING.len() - 1;
        match format {
            TableFormat::Markdown => {
                let lines = lines("| ", " | ", " |");
                format!(
                    "{}|---|{}\n{}",
                    lines[0],
                    "---:|".repeat(figures),
                    lines[1..].concat()
                )
            }
            TableFormat::Latex => {
                let (lines, columns) = (lines("", " & ", r" \\"), "r".repeat(figures));
                format!(
                    "\\begin{{tabular}}{{l{columns}}}\n{}\\hline\n{}\\end{{tabular}}\n",
                    lines[0],
                    lines[1..].concat()
                )
            }
            TableFormat::Csv => {
                let mut writer = csv::Writer::from_writer(Vec::new());
                rows.iter()
                    .try_for_each(|row| writer.write_record(row))
                    .expect("the rows are equally long");
                String::from_utf8_lossy(&writer.into_inner().expect("memory takes every byte"))
                    .into_owned()
            }
        }
    }
}

fn row(standing: &Standing, format: TableFormat) -> Vec<String> {
    let shown = |figure: Option<f64>, digits: usize| {
        figure.map_or_else(String::new, |figure| format!("{figure:.digits$}"))
    };
    let mut row = vec![
        as_text(&standing.label(), format),
        standing.solved.to_string(),
        standing.puzzles.to_string(),
    ];
    row.extend(
        [Some(standing.par2), standing.median, standing.cpu_seconds]
            .map(|seconds| shown(seconds, 6)),
    );
    row.extend([standing.variables, standing.constraints].map(|size| shown(size, 0)));
    row.extend([standing.disagreements, standing.wrong].map(|count| count.to_string()));
    row
}

fn as_text(name: &str, format: TableFormat) -> String {
    let name = printable(name);
    let escaped = |c: char| match (format, c) {
        (TableFormat::Markdown, '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$') => {
            format!("\\{c}")
        }
        (TableFormat::Markdown, '<') => "&lt;".to_owned(),
        (TableFormat::Markdown, '>') => "&gt;".to_owned(),
        (TableFormat::Markdown, '&') => "&amp;".to_owned(),
        (TableFormat::Latex, '&' | '%' | '$' | '#' | '_' | '{' | '}') => format!("\\{c}"),
        (TableFormat::Latex, '\\') => r"\textbackslash{}".to_owned(),
        (TableFormat::Latex, '~') => r"\textasciitilde{}".to_owned(),
        (TableFormat::Latex, '^') => r"\textasciicircum{}".to_owned(),
        (TableFormat::Latex, '<') => r"\textless{}".to_owned(),
        (TableFormat::Latex, '>') => r"\textgreater{}".to_owned(),
        (TableFormat::Latex, '|') => r"\textbar{}".to_owned(),
        // After the `\\` of the row above, these would start its options.
        (TableFormat::Latex, '[' | '*') => format!("{{{c}}}"),
        _ => c.to_string(),
    };
    let text: String = name.chars().map(escaped).collect();
    match format {
        // A spreadsheet would run such a cell as a formula.
        TableFormat::Csv if name.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{text}")
        }
        TableFormat::Latex => text.replace("--", "-{}-"),
        _ => text,
    }
}
