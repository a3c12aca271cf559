//! Says what a refused input seems to be, and what to do about it. Nothing here makes an input
//! acceptable.

use itertools::Itertools;

use crate::formats::format::Format;
use crate::formats::grid::legend::TEXT;
use crate::formats::grid::numbers;
use crate::formats::input::line::is_separator;

const WRITE_CELLS: &str = "write a white cell as `.`, a wall as `#` and a clue as its digit";

/// Judges by the first lines of an input, and by which formats they `fit`.
pub(in crate::formats) fn diagnose(
    head: &[String],
    fit: fn(&[String], Format) -> bool,
) -> Option<String> {
    let lines = head
        .iter()
        .map(String::as_str)
        .filter(|line| !line.starts_with("# ") || !line.contains(char::is_lowercase))
        .collect_vec();
    let fitting = |format, what| {
        fit(head, format).then(|| format!("this looks like {what}; read it with `--from {format}`"))
    };
    (fitting(Format::WallList, "a list of walls").filter(|_| has_a_wall(head)))
        .or_else(|| {
            fitting(Format::Pencilbox, "a Pencilbox file")
                .filter(|_| lines.iter().any(|line| line.contains('.')))
        })
        .or_else(|| {
            lines
                .iter()
                .exactly_one()
                .ok()
                .and_then(|line| task_string(line))
        })
        .or_else(|| matrix(&lines))
        .or_else(|| spaces_for_white(&lines))
        .or_else(|| unknown_letters(&lines))
}

/// Whether a line is three numbers, as a wall of a list is.
pub(in crate::formats) fn has_a_wall(head: &[String]) -> bool {
    head.iter()
        .any(|line| numbers::words(line).filter_map(numbers::parse).count() == 3)
}

/// The cells of a game ID without its size, which is how puzzle-light-up.com keeps a puzzle.
pub(crate) fn task_string(line: &str) -> Option<String> {
    let word = line.split(is_separator).rfind(|word| !word.is_empty())?;
    let cells = |byte: u8| match byte {
        b'a'..=b'z' => Some(usize::from(byte - b'a') + 1),
        b'B' | b'0'..=b'4' => Some(1),
        _ => None,
    };
    let area: usize = word.bytes().map(cells).sum::<Option<_>>()?;
    let walls = word
        .split(|c: char| c.is_ascii_lowercase())
        .filter(|group| !group.is_empty())
        .count();
    let size = if area.isqrt().pow(2) == area {
        format!("{0}x{0}", area.isqrt())
    } else {
        "WIDTHxHEIGHT".to_owned()
    };
    (walls >= 2).then(|| {
        format!("this looks like the {area} cells of a game ID, such as a `task` of puzzle-light-up.com; put `{size}:` in front")
    })
}

pub(in crate::formats) fn integers_have_no_meaning() -> String {
    format!(
        "this looks like a matrix of integers, and projects use opposite codes for white cells and walls; {WRITE_CELLS}"
    )
}

fn matrix(lines: &[&str]) -> Option<String> {
    let row = |line: &&str| {
        let words = line
            .split(|c| is_separator(c) || "[]{}()".contains(c))
            .filter(|word| !word.is_empty());
        match words.collect_vec()[..] {
            [digits] if digits.len() > 3 => digits
                .chars()
                .map(|digit| digit.to_digit(10).map(i64::from))
                .collect(),
            ref words => words
                .iter()
                .copied()
                .map(numbers::parse)
                .collect::<Option<Vec<_>>>(),
        }
    };
    let rows = lines
        .iter()
        .filter(|line| !line.ends_with(['[', '=']))
        .map(row)
        .collect::<Option<Vec<_>>>()?;
    let rows = rows.into_iter().filter(|row| !row.is_empty()).collect_vec();
    let width = rows.last()?.len();
    let (header, body) = rows.split_at(rows.iter().take_while(|row| row.len() != width).count());
    let has_brackets = lines.iter().any(|line| line.contains('['));
    // The judge's own files have better messages.
    let is_garden = width == 4
        && rows[0].get(1) == Some(&4)
        && rows[1..]
            .iter()
            .flatten()
            .filter(|number| !(0..=2).contains(*number))
            .count()
            < 2;
    let is_judges = is_garden || !header.is_empty() && body.iter().flatten().contains(&-2);
    let is_size = header.concat().len() <= 2
        && header
            .iter()
            .flatten()
            .all(|&side| [body.len(), width].contains(&(side as usize)));
    let is_matrix = width > 1
        && body.len() > 1
        && body.iter().all(|row| row.len() == width)
        && is_size
        && !is_judges;
    (is_matrix || has_brackets).then(integers_have_no_meaning)
}

fn spaces_for_white(lines: &[&str]) -> Option<String> {
    let is_blank_grid = lines
        .iter()
        .flat_map(|line| line.chars())
        .all(|c| c.is_ascii_digit() || "#XxB*|[]".contains(c) || is_separator(c));
    let is_no_numbers = lines
        .iter()
        .any(|line| line.contains(['#', 'X', 'x', 'B', '"', '\'']));
    let has_gap = lines
        .iter()
        .any(|line| line.contains("  ") || line.contains("\" ") || line.contains(" \""));
    (is_blank_grid && is_no_numbers && has_gap)
        .then(|| format!("this looks like a grid with spaces for white cells; {WRITE_CELLS}"))
}

fn unknown_letters(lines: &[&str]) -> Option<String> {
    let rows = lines
        .iter()
        .skip_while(|line| numbers::sizes(line).is_some());
    let rows = rows
        .map(|line| line.chars().filter(|&c| !is_separator(c)).collect_vec())
        .collect_vec();
    let unknown = rows
        .iter()
        .flatten()
        .filter(|&&c| !TEXT.is_cell(c) && c != '/')
        .collect_vec();
    let kinds = unknown
        .iter()
        .unique()
        .map(|c| crate::base::text::quoted(&c.to_string()))
        .collect_vec();
    // One or two strangers are a slip, which the first message places. A `-` has its own advice.
    let is_grid = rows.len() > 1 && rows[0].len() > 1 && rows.iter().map(Vec::len).all_equal();
    (is_grid && unknown.len() > 3 && kinds.len() <= 4 && !unknown.contains(&&'-')).then(|| {
        format!(
            "this looks like a grid with {}, which stand for no cell here; {WRITE_CELLS}",
            kinds.join(", ")
        )
    })
}
