//! A line that holds a whole puzzle, as a game ID or a link, perhaps in quotes or beside other
//! text.

use itertools::Itertools;

use super::link;
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::input::line::is_separator;
use crate::formats::puzzles::penpa::link as penpa;
use crate::formats::puzzles::tatham::game_id as tatham;
use crate::formats::remarks::other_rules;
use crate::light_up::Board;
use crate::puzzle::Puzzle;

/// How much of a word tells whether it is meant as a puzzle. A huge line is then refused without a
/// search of it all.
const TELLING_BYTES: usize = 1 << 16;

/// The words of a line up to any comment, without the brackets that mail and Markdown put round
/// links.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words =
        text.split(|c| is_separator(c) || matches!(c, '<' | '>' | '(' | ')' | '[' | ']' | '`'));
    let words = words.filter(|word| !word.is_empty());
    words.take_while(|word| !word.starts_with('#')).take(64)
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(TELLING_BYTES)]
}

fn puzzles(text: &str) -> impl Iterator<Item = &str> {
    // The links of some editors have brackets in them.
    let is_one_link = text.starts_with("http") && !head(text).contains(is_separator);
    let alone = is_one_link || words(text).nth(1).is_none();
    words(text).filter(move |word| {
        tatham::resembles_id(head(word), alone)
            || link::resembles_link(head(word), alone)
            || penpa::resembles(head(word))
    })
}

/// Whether a line, such as an argument of a command, is meant as a game ID or a link. It may still
/// be a faulty one.
pub fn holds_puzzle(text: &str) -> bool {
    puzzles(head(text)).next().is_some()
}

/// Reads a line into `entry`. A plain game ID reuses its memory.
pub(in crate::formats) fn read(text: &str, line: usize, entry: &mut Entry) -> Result<(), Error> {
    let is_plain_id = text.starts_with(|c: char| c.is_ascii_digit())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b':');
    let outcome = if is_plain_id {
        read_id(text, line, entry)
    } else {
        read_among_words(text, line, entry)
    };
    outcome.map_err(|error| error.or_line(line))
}

fn read_id(id: &str, line: usize, entry: &mut Entry) -> Result<(), Error> {
    let mut board = match std::mem::replace(&mut entry.puzzle, Board::unfilled().into()) {
        Puzzle::LightUp(board) => board,
        Puzzle::Garden(_) => Board::unfilled(),
    };
    tatham::read(id, &mut board)?;
    *entry = Entry::new(board.into(), Format::Tatham, line);
    entry.doubt_rules(tatham::doubt_of_game(id));
    Ok(())
}

fn read_among_words(text: &str, line: usize, entry: &mut Entry) -> Result<(), Error> {
    let Some(puzzle) = puzzles(text).next() else {
        return Err(Error::input(format!(
            "{} is not a game ID or a link",
            quoted(text)
        )));
    };
    if puzzles(text).any(|other| other != puzzle) {
        return Err(Error::input(
            "this line holds several puzzles; give each a line of its own",
        ));
    } else if tatham::resembles_id(puzzle, true) {
        read_id(puzzle, line, entry)?;
    } else if penpa::resembles(head(puzzle)) {
        *entry = penpa::read(puzzle, line)?;
    } else {
        *entry = link::read(puzzle, line)?;
    }
    if let Some(other) = words(text).find(|&word| word != puzzle) {
        entry.doubt_rules(other_rules::in_title(
            &words(text).filter(|&word| word != puzzle).join(" "),
        ));
        entry.warnings.push(Error::at(
            line,
            format!(
                "ignored the text beside the puzzle, from {} on",
                quoted(other)
            ),
        ));
    }
    Ok(())
}
