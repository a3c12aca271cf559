//! Finds the last number in a reply that is given as a garden's flowers.

use std::ops::Range;

use super::mention::{Unreadable, Weight};
use super::sentence;
use super::tidy::OPEN;
use crate::puzzle::Answer;

pub(super) fn read(text: &str) -> Result<Answer, Unreadable> {
    let mut last: Option<Range<usize>> = None;
    let mut is_amended = false;
    for span in numbers(text) {
        match (sentence::weigh_number(text, span.clone()), &last) {
            (Weight::Answer, _) => {
                last = Some(span);
                is_amended = false;
            }
            (Weight::Doubt, Some(last)) => is_amended |= text[last.clone()] != text[span],
            _ => {}
        }
    }
    let has_digits = || text.contains(|c: char| c.is_ascii_digit());
    let Some(last) = last else {
        return Err(if has_digits() {
            Unreadable::UnknownForm
        } else {
            Unreadable::NoAnswer
        });
    };
    let after = &text[last.end..];
    if is_amended || sentence::retracts(after) {
        return Err(Unreadable::Withdrawn);
    } else if after.contains(OPEN) || sentence::has_label(after) {
        return Err(Unreadable::UnknownForm);
    } else if sentence::breaks_off(after) {
        return Err(Unreadable::CutOff);
    }
    let flowers = text[last].parse().or(Err(Unreadable::UnknownForm))?;
    Ok(Answer::Flowers(flowers))
}

/// The whole numbers that stand by themselves: in no word, pair or fraction, and numbering no step.
fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let starts = (0..bytes.len()).filter(move |&start| {
        let is_joined = |byte: &u8| byte.is_ascii_alphanumeric() || b"-.,/(".contains(byte);
        bytes[start].is_ascii_digit() && !bytes[..start].last().is_some_and(is_joined)
    });
    starts.filter_map(move |start| {
        let after = text[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let starts_a_line = start == 0 || bytes[start - 1] == b'\n';
        let goes_on = match after.as_bytes() {
            [b'.', b' ', ..] => starts_a_line,
            [b'.' | b',' | b'/', next, ..] => next.is_ascii_digit(),
            [next, ..] => next.is_ascii_alphabetic() || *next == b')',
            [] => false,
        };
        (!goes_on).then_some(start..text.len() - after.len())
    })
}
