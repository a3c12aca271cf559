//! Finds the grids in a reply: plain, as Markdown tables, as JSON arrays, or with slashes for line
//! breaks.
//!
//! The text is cut into *segments* wherever a row could end. Segments that are rows, with nothing
//! but punctuation between them, make a *block*. A block of the board's size is an answer, and one
//! that is nearly so is a malformed answer.

use std::ops::Range;

use super::legend;
use super::mention::{Mention, Unreadable};
use super::tidy::{CLOSE, OPEN};
use crate::base::grid::Size;
use crate::light_up::Board;

/// The ASCII characters that a row may have if nothing stands between its cells.
const CELLS: &str = ".#*+_-?@=LOoXxBWE0123456789";

struct Row {
    /// The number before it, as in `| 2 | . | * |`.
    label: Option<usize>,
    cells: Vec<char>,
    /// Whether it could be the numbers of the columns.
    may_be_heading: bool,
}

#[derive(Default)]
struct Block {
    span: Range<usize>,
    rows: Vec<Row>,
}

pub(super) fn find(text: &str, board: &Board) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut block = Block::default();
    let mut end_block =
        |block: &mut Block| found.extend(std::mem::take(block).mention(text, board));
    let mut start = 0;
    let mut cut_before = '\n';
    for segment in text.split(is_cut) {
        let span = start..start + segment.len();
        let cut_after = text[span.end..].chars().next().unwrap_or('\n');
        let is_blank_line = cut_before == '\n' && cut_after == '\n' && segment.trim().is_empty();
        let is_row_label =
            cut_after == ':' && label(segment.trim_matches([' ', '-', '"', ','])).is_some();
        let is_alignment = [cut_before, cut_after].contains(&':')
            && (segment.contains('|') || cut_before == cut_after)
            && segment.chars().all(|c| "-| ".contains(c));
        let is_full_stop = segment.trim_matches([' ', '*', ')']) == "."
            && text[..span.start].trim_end_matches('\n').ends_with(CLOSE);
        if is_blank_line || is_full_stop || [OPEN, CLOSE].contains(&cut_after) {
            end_block(&mut block);
        } else if is_row_label || is_alignment || is_punctuation(segment, board.size) {
            // It neither adds to a block nor ends one.
        } else if let Some(rows) = rows_in(segment, board.size) {
            block.extend(span.clone(), rows);
        } else {
            // With slashes, the first row may follow words, and words may follow the last.
            if cut_before == '/'
                && let Some(first) = segment.split(' ').find(|word| !word.is_empty())
            {
                block.extend(start..start, rows_in(first, board.size).unwrap_or_default());
            }
            end_block(&mut block);
            if cut_after == '/'
                && let Some(last) = segment.split(' ').rfind(|word| !word.is_empty())
            {
                block.extend(
                    span.end..span.end,
                    rows_in(last, board.size).unwrap_or_default(),
                );
            }
        }
        start = span.end + 1;
        cut_before = cut_after;
    }
    end_block(&mut block);
    found
}

fn is_cut(c: char) -> bool {
    matches!(c, '\n' | '/' | '[' | ']' | '{' | '}' | ':' | OPEN | CLOSE)
}

/// What may stand between rows: commas and quotes, or the rule of a table.
fn is_punctuation(segment: &str, size: Size) -> bool {
    let text = segment.trim_matches([' ', '\t', ',', '"', '\'', '|', ';']);
    let is_rule = text.chars().all(|c| "-=+| ─┼├┤┌┐└┘┬┴".contains(c));
    let could_be_a_row = text.len() == size.columns && !segment.contains('|');
    text.is_empty()
        || is_rule && (text.contains("--") || text.contains(['=', '─'])) && !could_be_a_row
}

/// The number in such as `3`, `r3` or `Row 3`.
fn label(text: &str) -> Option<usize> {
    let text = text.trim_matches('*');
    let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let word = &text[..text.len() - digits.len()];
    let is_known = ["", "r", "row", "c", "col", "column"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known));
    digits.trim_start().parse().ok().filter(|_| is_known)
}

/// `None` if the segment is prose.
fn rows_in(segment: &str, size: Size) -> Option<Vec<Row>> {
    let segment = segment.trim();
    let pieces: Vec<_> = if segment.contains('|') {
        let unquoted = segment.trim_matches(['"', ',']);
        let inner = unquoted.strip_prefix('|').unwrap_or(unquoted);
        inner
            .strip_suffix('|')
            .unwrap_or(inner)
            .split('|')
            .map(str::trim)
            .collect()
    } else {
        let is_gap = |c| matches!(c, ' ' | '\t' | ',' | '&' | ';' | '"' | '\'' | '│');
        let pieces = segment.split(is_gap).filter(|piece| !piece.is_empty());
        // Prose is given up at its first words.
        if pieces
            .clone()
            .take(3)
            .filter(|piece| !is_cells(piece) && label(piece).is_none())
            .count()
            > 2
        {
            return None;
        }
        pieces.collect()
    };
    let is_whole_row = |piece: &&str| is_cells(piece) && piece.chars().count() > 1;
    let is_one_column =
        size.columns == 1 && segment.contains(',') && pieces.iter().all(|piece| is_cells(piece));
    if is_one_column || pieces.iter().all(is_whole_row) {
        let row = |piece: &&str| Row {
            label: None,
            cells: piece.chars().collect(),
            may_be_heading: false,
        };
        return Some(pieces.iter().map(row).collect());
    }
    Some(vec![spaced_row(&pieces, size)?])
}

fn is_cells(piece: &str) -> bool {
    piece
        .chars()
        .all(|c| CELLS.contains(c) || !c.is_ascii() && !c.is_alphabetic())
}

fn spaced_row(pieces: &[&str], size: Size) -> Option<Row> {
    let has_corner = pieces.len() == size.columns + 1;
    let (corner, rest) = pieces.split_at(usize::from(has_corner));
    let row_label = corner.first().and_then(|&corner| label(corner));
    let may_be_heading =
        rest.len() == size.columns && count_up(rest.iter().map(|piece| label(piece)));
    let symbol = |piece: &&str| {
        let plain = piece
            .strip_prefix("**")
            .and_then(|bold| bold.strip_suffix("**"));
        let mut chars = plain.unwrap_or(piece).chars();
        let symbol = chars.next().unwrap_or(' ');
        chars.next().is_none().then_some(symbol)
    };
    let cells = if row_label.is_some() { rest } else { pieces };
    let cells: Option<Vec<_>> = cells.iter().map(symbol).collect();
    Some(Row {
        label: row_label,
        cells: cells.or(may_be_heading.then(Vec::new))?,
        may_be_heading,
    })
}

/// Whether these are 0, 1, 2 and so on, or 1, 2, 3.
fn count_up(mut numbers: impl Iterator<Item = Option<usize>>) -> bool {
    let Some(Some(first @ (0 | 1))) = numbers.next() else {
        return false;
    };
    (first + 1..)
        .zip(numbers)
        .all(|(due, number)| number == Some(due))
}

impl Block {
    fn extend(&mut self, span: Range<usize>, rows: Vec<Row>) {
        if rows.is_empty() {
            return;
        }
        if self.rows.is_empty() {
            self.span.start = span.start;
        }
        self.span.end = span.end;
        self.rows.extend(rows);
    }

    fn mention(mut self, text: &str, board: &Board) -> Option<Mention> {
        let size = board.size;
        if self.rows.len() == size.rows + 1 && self.rows[0].may_be_heading {
            self.rows.remove(0);
        }
        let span = self.span.clone();
        let is_in_a_sentence = self.rows.len() > 1 && !text[span.clone()].contains('\n');
        let last = &mut self.rows.last_mut()?.cells;
        if is_in_a_sentence && last.len() == size.columns + 1 && last.ends_with(&['.']) {
            last.pop();
        }

        let labels = || self.rows.iter().map(|row| row.label);
        let is_whole = self.rows.len() == size.rows
            && self.rows.iter().all(|row| row.cells.len() == size.columns)
            && (labels().all(|label| label.is_none()) || count_up(labels()));
        if is_whole {
            let symbols: Vec<_> = self.rows.into_iter().flat_map(|row| row.cells).collect();
            return Some(Mention::answer(span, legend::read(&symbols, board)));
        }
        let malformed = Unreadable::Malformed(format!("is not a whole grid of {size}"));
        self.is_meant_as_a_grid(text, size)
            .then(|| Mention::answer(span, Err(malformed)))
    }

    /// A stray number or a rule is not. The start of a row is, where the reply breaks off there.
    fn is_meant_as_a_grid(&self, text: &str, size: Size) -> bool {
        let is_telling = |row: &&Row| {
            !row.cells
                .iter()
                .all(|&c| c == row.cells[0] && "*-_=".contains(c))
        };
        let telling = || self.rows.iter().filter(is_telling);
        let starts_a_line = text[..self.span.start].ends_with('\n');
        let ends_the_reply = starts_a_line && text[self.span.end..].trim_start().is_empty();
        let is_wide = |row: &Row| row.cells.len() >= size.columns.saturating_sub(1).max(2);
        telling().any(|row| ends_the_reply || is_wide(row))
            || telling().filter(|row| row.cells.len() > 1).count() > 1
    }
}
