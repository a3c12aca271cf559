//! Tells an answer from a remark by the words round it. Only a bounded stretch of text is looked at
//! for each, so a reply takes time in proportion to its length.

use std::ops::Range;

use super::mention::{Mention, Weight};
use super::tidy::{CLOSE, OPEN};
use crate::puzzle::Answer;

/// How many bytes before and after a mention can belong to its sentence.
const REACH: usize = 200;

/// Words that name an answer as such.
const ANSWER: &str = "answer solution final finally result";
/// Words that lead to an answer, and say nothing else.
const LEAD: &str = "so thus therefore hence then now ok okay overall the my our a correct right full complete \
    are is be should must were at on in to of go goes with here cells positions locations coordinates moves bulbs \
    lights lightbulbs light place placed put placement placements i we ll will choose pick get think mean there \
    no wait actually instead sorry corrected revised maximum most number flowers";
/// The starts of words that speak of bulbs.
const BULB: &str = "bulb lightbulb place put";
/// The starts of words that explain an answer.
const DESCRIBING: &str = "light lit see illuminat cover satisf adjacent next beside neighbo clue wall empty dark \
    touch block force because since note share corner reach check verif surround forbid";
/// Words that change an answer.
const AMENDING: &str = "move moved remove removed add added replace swap drop delete change instead rather \
    actually wait correction oops typo mistake wrong except without plus or should extra missing";
/// Words that make a list only a part of an answer.
const PARTIAL: &str = "other others remaining additional rest";
/// Words that take an answer back, even without another.
const RETRACTING: &str =
    "wrong incorrect mistake miscounted oops typo correction redo remove fails";
const GIVING_UP: [&str; 5] = ["give up", "not solve", "t solve", "sorry,", "unable to"];
/// The starts of verbs whose subject is bulbs.
const SHINING: &str = "light illuminat satisf solve work";
/// The starts of words for a grid that is shown as no answer.
const RESTATING: &str = "original given initial coverage";
const DENYING: &str = "not cannot t never if suppose unless otherwise would might maybe perhaps";
/// The words of a sentence that says only that there is no solution.
const NO_SOLUTION: &str =
    "there this it that puzzle board grid has have exists no valid unsolvable conclude";

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| known.eq_ignore_ascii_case(word))
}

fn has_any(text: &str, list: &str) -> bool {
    words(text).any(|word| is_among(word, list))
}

fn has_stem(text: &str, stems: &str) -> bool {
    let starts = |word: &str, stem: &str| {
        word.get(..stem.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(stem))
    };
    words(text).any(|word| stems.split(' ').any(|stem| starts(word, stem)))
}

fn only_leads(text: &str) -> bool {
    words(text).all(|word| is_among(word, LEAD) || is_among(word, ANSWER))
}

fn is_sentence_end(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '\n' | OPEN | CLOSE)
}

/// The sentence up to the end of `before`. A list that starts a line goes on from a heading above.
fn lead_in(before: &str) -> &str {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    let is_filler = |c: char| c.is_whitespace() || "-*[{(\"'".contains(c);
    let mut bare = near.trim_end_matches(is_filler);
    if let Some(above) = bare.strip_suffix("\n1.").or(bare.strip_suffix("\n1)")) {
        bare = above.trim_end_matches(is_filler);
    }
    let is_on_a_new_line = near[bare.len()..].contains('\n');
    if is_on_a_new_line && !bare.ends_with(':') && !bare.ends_with(char::is_alphabetic) {
        return "";
    }
    // The value of a JSON key has only that key before it.
    if let Some((before_key, _)) = bare.strip_suffix("\":").and_then(|it| it.rsplit_once('"')) {
        return &bare[before_key.len() + 1..];
    }
    bare.rsplit(is_sentence_end).next().unwrap_or_default()
}

/// The rest of the sentence, after any brackets and quotes that close a list.
fn tail(after: &str) -> &str {
    let near = &after[..after.floor_char_boundary(REACH)];
    let bare = near.trim_start_matches([' ', '*', ']', '}', ')', '"', '\'']);
    let ends_a_json_value =
        bare.starts_with(',') && near[..near.len() - bare.len()].contains(['"', ']']);
    if ends_a_json_value && bare[1..].trim_start().starts_with('"') {
        return "";
    }
    bare.split(is_sentence_end)
        .next()
        .unwrap_or_default()
        .trim()
}

/// Whether these words say that an answer follows.
pub(super) fn leads_to_an_answer(before: &str) -> bool {
    let lead = lead_in(before);
    let clause = lead.rsplit([',', ';']).next().unwrap_or_default();
    let names_it = has_any(clause, ANSWER) && (only_leads(clause) || lead.ends_with(':'));
    let is_a_step = has_any(lead, "a") && !has_any(lead, ANSWER);
    names_it
        || only_leads(lead) && !is_a_step
        || lead.ends_with(':')
            && !has_stem(lead, DESCRIBING)
            && !has_any(clause, AMENDING)
            && !lead.contains(|c: char| c.is_ascii_digit())
}

/// The weight of a list of so many items, and whether it may be the answer for want of a surer one.
pub(super) fn weigh(text: &str, span: Range<usize>, items: usize) -> (Weight, bool) {
    let before = &text[..span.start];
    let lead = lead_in(before);
    let tail = tail(&text[span.end..]);
    let says = |list| has_any(lead, list) || has_any(tail, list);
    let is_a_question = text[span.end..].starts_with('?');
    let is_last_word = tail.is_empty() || tail == "flowers";
    let is_whole = is_last_word
        || has_any(lead, ANSWER) && tail.starts_with('(') && tail.ends_with(" bulbs)")
        || has_any(lead, ANSWER)
            && !tail.contains(|c: char| c.is_ascii_digit())
            && !has_any(tail, AMENDING)
            && !has_any(tail, DENYING);
    if is_whole && !is_a_question && !has_any(lead, PARTIAL) && leads_to_an_answer(before) {
        return (Weight::Answer, true);
    }

    let speaks_of_bulbs = has_stem(lead, BULB) || has_any(lead, ANSWER);
    let has_other_cells = words(lead).any(|word| {
        word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit())
    }) || lead.contains(')');
    let describes = has_stem(lead, DESCRIBING) || has_stem(tail, DESCRIBING);
    let is_a_bare_list = items > 1 && !describes;
    let may_answer = is_last_word
        && (speaks_of_bulbs || is_a_bare_list)
        && !has_other_cells
        && !is_a_question
        && !says(DENYING)
        && !says(AMENDING);
    let is_labelled = lead.ends_with(':') && speaks_of_bulbs;
    let weight = if says(AMENDING) || says("answer") || is_labelled || is_a_bare_list {
        Weight::Doubt
    } else if claims_bulbs(lead, tail, items) && !says(DENYING) && !says("no") {
        Weight::Claim
    } else {
        Weight::Remark
    };
    (weight, may_answer && !has_any(lead, PARTIAL))
}

/// Whether the words round a list put bulbs on it. "The bulb at" only refers to one.
fn claims_bulbs(lead: &str, tail: &str, items: usize) -> bool {
    let last_words: Vec<_> = words(lead).rev().take(3).collect();
    let puts_some = match last_words[..] {
        [place, what, article] if is_among(place, "at on in") => {
            let refers = is_among(article, "the") && items == 1;
            !refers && is_among(what, "bulb bulbs one more another")
        }
        [word, ..] => is_among(word, "with") && items > 1,
        [] => false,
    };
    let next_word = words(tail).next().unwrap_or_default();
    puts_some || items > 1 && has_stem(next_word, SHINING)
}

/// Whether the text that follows an answer takes it back.
pub(super) fn retracts(after: &str) -> bool {
    let retracts = |sentence: &str| {
        let lower = sentence.to_ascii_lowercase();
        let mends_a_line = has_any(sentence, "row column") && lower.contains("should be");
        let finds_fault = has_any(sentence, RETRACTING) || mends_a_line;
        let is_of_another = has_any(sentence, "no none nothing earlier previous any")
            || has_any(sentence, "first") && has_any(sentence, "attempt try");
        finds_fault && !is_of_another && !has_any(sentence, DENYING)
            || GIVING_UP.iter().any(|phrase| lower.contains(phrase))
    };
    after.split(is_sentence_end).any(retracts)
}

/// Whether the words before a grid say that it only shows the puzzle, or its light.
pub(super) fn restates(before: &str) -> bool {
    let words = before.trim_end_matches(|c: char| c.is_whitespace() || c == OPEN);
    has_stem(lead_in(words), RESTATING)
}

/// Whether a number is given as the flowers of a garden.
pub(super) fn weigh_number(text: &str, span: Range<usize>) -> Weight {
    let lead = lead_in(&text[..span.start]);
    let tail = tail(&text[span.end..]);
    let is_of_something_else =
        !only_leads(lead) && !has_any(lead, ANSWER) && !has_any(lead, "flowers");
    let names_flowers = has_any(lead, "flowers") && only_leads(lead) && tail.starts_with(',');
    match weigh(text, span, 1).0 {
        _ if names_flowers && !has_any(tail, AMENDING) && !has_any(tail, DENYING) => Weight::Answer,
        Weight::Answer if is_of_something_else => Weight::Remark,
        weight => weight,
    }
}

/// The sentences that say that there is no solution.
pub(super) fn denials(text: &str) -> Vec<Mention> {
    let lower = text.to_ascii_lowercase();
    let phrases = ["no solution", "no valid solution", "unsolvable"];
    let places = phrases
        .into_iter()
        .flat_map(|phrase| lower.match_indices(phrase));
    let denial = |(start, phrase): (usize, &str)| {
        let span = start..start + phrase.len();
        let lead = lead_in(&text[..start]);
        let tail = tail(&text[span.end..]);
        let is_plain = |word| is_among(word, NO_SOLUTION) || only_leads(word);
        let mut mention = Mention::answer(span, Ok(Answer::NoSolution));
        if !words(lead).chain(words(tail)).all(is_plain) {
            let is_supposed =
                has_any(lead, DENYING) || has_any(tail, DENYING) || has_any(tail, "other but");
            mention.weight = if is_supposed {
                Weight::Remark
            } else {
                Weight::Doubt
            };
            mention.may_answer = false;
        }
        mention
    };
    places.map(denial).collect()
}

/// Whether a remark in brackets, such as `(lights row 1)`, leaves its cell a bulb.
pub(super) fn only_explains(aside: &str) -> bool {
    !has_any(aside, DENYING) && !has_any(aside, AMENDING) && !has_any(aside, "no empty dark lit")
}

/// Whether the text has a label such as `Final answer:`.
pub(super) fn has_label(text: &str) -> bool {
    text.match_indices(':').any(|(colon, _)| {
        let near = &text[text.ceil_char_boundary(colon.saturating_sub(REACH))..colon];
        let mut label = near.rsplit(|c| is_sentence_end(c) || c == ',' || c == ':');
        label
            .next()
            .is_some_and(|label| has_any(label, "answer solution final") && only_leads(label))
    })
}

/// Whether the text that follows an answer ends just where another was to start.
pub(super) fn breaks_off(after: &str) -> bool {
    let end = after.trim_end_matches(|c: char| c.is_whitespace() || c == '*');
    let last_word = end.rsplit([' ', '\n']).next().unwrap_or_default();
    let digits = last_word
        .strip_prefix(['r', 'R', '('])
        .map(|rest| rest.trim_end_matches(['c', 'C', ',']));
    let is_half_an_item =
        digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let is_half_a_move = last_word.starts_with("mouse") && last_word.matches(',').count() < 3;
    end.ends_with(':') || is_half_an_item || is_half_a_move || is_among(last_word, "is are at")
}
