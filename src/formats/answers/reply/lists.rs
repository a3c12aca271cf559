//! Finds the lists of cells in a reply. An *item* is a name such as `r1c4`, a pair such as `(0, 3)`,
//! or a move of pzprjs such as `mouse,left,7,1`. A list is items with only punctuation between them.

use std::collections::BTreeSet;

use super::mention::{Mention, Unreadable, Weight};
use super::sentence;
use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::light_up::Board;
use crate::puzzle::Answer;

/// The number that pairs such as `(0, 3)` give to the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// `(0, 0)` is the top left cell.
    Zero,
    /// `(1, 1)` is.
    One,
}

#[derive(Clone, Copy)]
enum Item {
    Name(usize, usize),
    Pair(usize, usize),
    /// The left button sets or lifts a bulb, and the right one leaves the cell without any.
    Click {
        is_left: bool,
        x: usize,
        y: usize,
    },
}

pub(super) fn find(text: &str, board: &Board, origin: Option<Origin>) -> Vec<Mention> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut start = 0;
    while start < bytes.len() {
        let is_inside_a_word = start > 0 && bytes[start - 1].is_ascii_alphanumeric();
        let may_start =
            !is_inside_a_word && matches!(bytes[start], b'r' | b'R' | b'm' | b'(' | b'[');
        let Some((first, mut rest)) = may_start.then(|| item(&text[start..])).flatten() else {
            start += 1;
            continue;
        };
        let mut items = vec![first];
        while let Some((next, after)) = next_item(skip_aside(rest)) {
            items.push(next);
            rest = after;
        }
        if items.len() > 1 {
            rest = skip_aside(rest);
        }
        let span = start..text.len() - rest.len();
        start = span.end;
        let (mut weight, may_answer) = sentence::weigh(text, span.clone(), items.len());
        let mut reading = bulbs(&items, board, origin);
        if goes_on_badly(rest) {
            reading = Err(Unreadable::CutOff);
            if sentence::leads_to_an_answer(&text[..span.start]) {
                weight = Weight::Answer;
            }
        }
        found.push(Mention {
            span,
            reading,
            weight,
            may_answer,
        });
    }
    found
}

/// The item after any commas, quotes, brackets, bullets and "and". A blank line ends a list,
/// unless a comma has promised more.
fn next_item(mut rest: &str) -> Option<(Item, &str)> {
    let mut line_breaks = 0;
    let mut is_promised = false;
    loop {
        if let Some(found) = item(rest) {
            return Some(found);
        }
        let is_new_line = rest.starts_with('\n');
        line_breaks += usize::from(is_new_line);
        is_promised |= rest.starts_with(',');
        rest = skip_separator(rest).filter(|_| line_breaks < 2 || is_promised)?;
        if is_new_line {
            rest = skip_numbering(rest);
        } else if rest.starts_with([',', '{', '}']) {
            line_breaks = 0;
        }
    }
}

fn skip_separator(rest: &str) -> Option<&str> {
    let punctuation = [
        ' ', '\t', '\n', ',', ';', '"', '\'', '*', '-', '&', '{', '}',
    ];
    rest.strip_prefix(punctuation).or(rest.strip_prefix("and "))
}

/// Passes over a remark in brackets that ends an item's line.
fn skip_aside(rest: &str) -> &str {
    const LONGEST: usize = 80;
    let near = &rest[..rest.floor_char_boundary(LONGEST)];
    let aside = near.strip_prefix(" (").and_then(|it| it.split_once(')'));
    let Some((words, _)) = aside else {
        return rest;
    };
    let after = &rest[" ()".len() + words.len()..];
    let ends_the_line = after.is_empty() || after.starts_with('\n');
    let is_prose = words.starts_with(char::is_alphabetic) && sentence::only_explains(words);
    if ends_the_line && is_prose {
        after
    } else {
        rest
    }
}

/// Passes over such as `2.` at the start of a line.
fn skip_numbering(line: &str) -> &str {
    let after_number = number(line.trim_start_matches(' ')).map(|(_, rest)| rest);
    after_number
        .and_then(|rest| rest.strip_prefix(['.', ')']))
        .unwrap_or(line)
}

/// Whether a list that ends here was meant to go on: with a broken item, or past the reply's end.
fn goes_on_badly(rest: &str) -> bool {
    let mut next = rest;
    while !next.starts_with("\n\n")
        && let Some(after) = skip_separator(next)
    {
        next = after;
    }
    let gap = &rest[..rest.len() - next.len()];
    let is_promised = gap.contains([',', ';']) || gap.contains("and");
    let starts_an_item = next.starts_with("mouse")
        || next
            .strip_prefix(['r', 'R', '(', '['])
            .and_then(number)
            .is_some_and(|(_, after)| !after.starts_with(" bulb"));
    let breaks_off = ["", "r", "R", "(", "[", "and", "...", "…"].contains(&next.trim_end());
    starts_an_item && item(next).is_none()
        || breaks_off && (is_promised || !next.trim_end().is_empty())
        || is_promised && next.starts_with(['.', '…'])
}

fn item(text: &str) -> Option<(Item, &str)> {
    match text.bytes().next()? {
        b'r' | b'R' => name(text).or_else(|| row_and_column(text)),
        b'(' | b'[' => pair(text),
        b'm' => click(text),
        _ => None,
    }
}

fn name(text: &str) -> Option<(Item, &str)> {
    let (row, rest) = number(&text[1..])?;
    let (column, rest) = number(rest.strip_prefix(['c', 'C'])?)?;
    (!rest.starts_with(char::is_alphanumeric)).then_some((Item::Name(row, column), rest))
}

/// `row 1, column 4`, or `"row": 1, "col": 4`.
fn row_and_column(text: &str) -> Option<(Item, &str)> {
    let gap = [' ', '"', ':', '=', ',', '\n'];
    let (row, rest) = number(text[1..].strip_prefix("ow")?.trim_start_matches(gap))?;
    let rest = rest
        .trim_start_matches(gap)
        .strip_prefix(['c', 'C'])?
        .strip_prefix("ol")?;
    let (column, rest) = number(
        rest.strip_prefix("umn")
            .unwrap_or(rest)
            .trim_start_matches(gap),
    )?;
    Some((Item::Pair(row, column), rest))
}

fn pair(text: &str) -> Option<(Item, &str)> {
    let closer = if text.starts_with('(') { ')' } else { ']' };
    let (row, rest) = number(text[1..].trim_start())?;
    let (column, rest) = number(rest.trim_start().strip_prefix(',')?.trim_start())?;
    Some((
        Item::Pair(row, column),
        rest.trim_start().strip_prefix(closer)?,
    ))
}

fn click(text: &str) -> Option<(Item, &str)> {
    let rest = text.strip_prefix("mouse,")?;
    let is_left = rest.starts_with("left,");
    let (x, rest) = number(rest.strip_prefix(if is_left { "left," } else { "right," })?)?;
    let (y, rest) = number(rest.strip_prefix(',')?)?;
    let is_a_drag = rest.strip_prefix(',').and_then(number).is_some();
    (!is_a_drag).then_some((Item::Click { is_left, x, y }, rest))
}

/// One that is too large for any board stands for all such.
fn number(text: &str) -> Option<(usize, &str)> {
    const HUGE: usize = 1 << 30;
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(HUGE).min(HUGE), rest))
}

fn bulbs(items: &[Item], board: &Board, origin: Option<Origin>) -> Result<Answer, Unreadable> {
    let malformed = |cause: &str| Err(Unreadable::Malformed(cause.to_owned()));
    let mut bulbs = BTreeSet::new();
    for item in items {
        if std::mem::discriminant(item) != std::mem::discriminant(&items[0]) {
            return malformed("names cells in two ways");
        }
        match *item {
            Item::Name(row, column) => _ = bulbs.insert(Cell::new(row, column)),
            Item::Pair(row, column) => {
                let shift = usize::from(origin.ok_or(Unreadable::NeedsOrigin)? == Origin::Zero);
                bulbs.insert(Cell::new(row + shift, column + shift));
            }
            Item::Click { x, y, .. } if x % 2 == 0 || y % 2 == 0 => {
                return malformed("has a move on the edge between two cells");
            }
            Item::Click { is_left, x, y } => {
                let cell = Cell::new(y.div_ceil(2), x.div_ceil(2));
                if !bulbs.remove(&cell) && is_left {
                    bulbs.insert(cell);
                }
            }
        }
    }
    match bulbs.iter().find(|&&cell| board.size.index(cell).is_none()) {
        Some(cell) => Ok(Answer::Invalid(Error::input(format!(
            "{cell} is outside the {} grid",
            board.size
        )))),
        None => Ok(Answer::Bulbs(bulbs.into_iter().collect())),
    }
}
