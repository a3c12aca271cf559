//! The answer in a *reply*: prose, as a person or a language model writes it.
//!
//! ```text
//! First try: r1c4, r2c2. No, those see each other.
//! So the answer is \boxed{r1c4, r2c3, r3c2}. The bulb at r1c4 lights r1c5.
//! ```
//!
//! This reply *mentions* cells four times. The first two mentions are answers, and the others are
//! remarks. The last answer counts, right or wrong. Nothing here knows the rules, so a reading is
//! never chosen because it is right. If the last answer is cut off or malformed, or a later sentence
//! may have changed it, the reply is unreadable.
//!
//! - `tidy` takes the markup away, and marks where an answer was wrapped.
//! - `grids` finds the grids, and `legend` learns their symbols from the board.
//! - `lists` finds the lists of cells, and `sentence` weighs the words round each.
//! - `flowers` finds the number that answers a garden.

mod flowers;
mod grids;
mod legend;
mod lists;
mod mention;
mod sentence;
#[cfg(test)]
mod tests;
mod tidy;

use crate::base::error::Error;
use crate::light_up::Board;
use crate::puzzle::{Answer, Puzzle};
pub use lists::Origin;
pub(super) use mention::Unreadable;
use mention::{Mention, Weight};
use tidy::OPEN;

/// An opening bracket this near before an answer may be its own.
const BRACKET_REACH: usize = 64;

impl Answer {
    /// Reads the last answer in a reply that is written in prose. For a board that is a grid, cell
    /// names, the moves of pzprjs, or pairs of row and column if their `origin` is given. For a garden
    /// it is a number.
    ///
    /// ```
    /// use bulbs::{Answer, Cell};
    ///
    /// let reply = "Perhaps r1c1? No. The answer is r1c2.";
    /// let answer = Answer::read_reply(reply, &"2x1:b".parse()?, None)?;
    /// assert_eq!(answer, Answer::Bulbs(vec![Cell::new(1, 2)]));
    /// # Ok::<(), bulbs::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has no answer, or the last one is cut off, malformed or open to two readings.
    pub fn read_reply(reply: &str, puzzle: &Puzzle, origin: Option<Origin>) -> Result<Self, Error> {
        read(reply, puzzle, origin).map_err(|cause| Error::input(cause.to_string()))
    }
}

pub(super) fn read(
    reply: &str,
    puzzle: &Puzzle,
    origin: Option<Origin>,
) -> Result<Answer, Unreadable> {
    let text = tidy::without_markup(reply)?;
    match puzzle {
        Puzzle::LightUp(board) => read_bulbs(&text, board, origin),
        Puzzle::Garden(_) => flowers::read(&text),
    }
}

fn read_bulbs(text: &str, board: &Board, origin: Option<Origin>) -> Result<Answer, Unreadable> {
    let mut mentions = lists::find(text, board, origin);
    mentions.extend(sentence::denials(text));
    mentions.sort_by_key(|mention| mention.span.start);
    let grids = grids::find(text, board);
    let mentions = with_grids(mentions, grids);

    let mut last: Option<Mention> = None;
    let mut read_up_to = 0;
    let mut is_announced = false;
    for mention in mentions {
        if mention.has_no_bulbs() && sentence::restates(&text[..mention.span.start]) {
            // Its own fence announces nothing.
            let gap = text.get(read_up_to..mention.span.start).unwrap_or_default();
            is_announced |= sentence::has_label(gap);
            read_up_to = mention.span.end;
            continue;
        }
        is_announced |=
            announces_an_answer(text.get(read_up_to..mention.span.start).unwrap_or_default());
        read_up_to = read_up_to.max(mention.span.end);
        match last.as_mut() {
            Some(last) if !mention.replaces(last, is_announced) => last.heed(&mention),
            None if mention.weight != Weight::Answer && !mention.may_answer => {}
            _ => {
                last = Some(mention);
                is_announced = false;
            }
        }
    }
    let Some(last) = last else {
        let has_wrapper = text.contains(OPEN);
        return Err(if has_wrapper {
            Unreadable::UnknownForm
        } else {
            Unreadable::NoAnswer
        });
    };
    let before = text.floor_char_boundary(last.span.start.saturating_sub(BRACKET_REACH));
    if leaves_a_bracket_open(&text[before..]) || sentence::breaks_off(&text[last.span.end..]) {
        return Err(Unreadable::CutOff);
    }
    if is_announced || announces_an_answer(&text[read_up_to..]) {
        return Err(Unreadable::UnknownForm);
    }
    if last.reading.is_ok() && sentence::retracts(&text[last.span.end..]) {
        return Err(Unreadable::Withdrawn);
    }
    last.reading
}

/// All mentions in their order. Pairs such as `[[0, 1], [1, 0]]` look like rows too, so where a list
/// and a grid overlap the list counts, unless the grid is whole.
fn with_grids(others: Vec<Mention>, grids: Vec<Mention>) -> Vec<Mention> {
    let mut all = Vec::new();
    let mut others = others.into_iter().peekable();
    for mut grid in grids {
        let mut overlaps = false;
        while let Some(other) = others.next_if(|other| other.span.start < grid.span.end) {
            overlaps |= other.span.end > grid.span.start;
            all.push(other);
        }
        overlaps |= all
            .last()
            .is_some_and(|other: &Mention| other.span.end > grid.span.start);
        match (&grid.reading, overlaps) {
            (Ok(Answer::Bulbs(_)), true) => {
                let cause = "may be a grid or pairs of numbers".to_owned();
                grid.reading = Err(Unreadable::Malformed(cause));
            }
            (_, true) => continue,
            (_, false) => {}
        }
        all.push(grid);
    }
    all.extend(others);
    all
}

fn announces_an_answer(text: &str) -> bool {
    text.contains(OPEN) || sentence::has_label(text)
}

fn leaves_a_bracket_open(text: &str) -> bool {
    let mut depth = 0_usize;
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth > 0
}
