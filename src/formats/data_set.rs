//! Other people's JSON. It has no common schema, so every string is tried as a puzzle in a format that names itself.

use serde_json::value::RawValue;
use serde_with::de::DeserializeAsWrap;
use serde_with::{Map, Same};

use super::entry::Entry;
use super::format::Format;

use super::{header, link, numbers, penpa, tatham};
use crate::base::error::{Error, quoted};
use crate::puzzle::Puzzle;

/// The keys whose value names the genre of a record.
const GENRE_KEYS: [&str; 3] = ["pid", "genre", "puzzle_type"];

/// A puzzle or its fault, with the JSON that it came from.
pub(super) type Found<'a> = (&'a RawValue, Result<Entry, Error>);

/// Reads a string that may be a puzzle, up to a second one.
pub(super) type ReadText = fn(&str) -> Result<Vec<Entry>, Error>;

pub(super) struct Walk<'a> {
    /// Whether the user has said that the puzzles are Light Up, whatever the data set is called.
    pub trusts_grids: bool,
    pub read_text: ReadText,
    /// Reads one of our own records.
    pub read_record: fn(&str) -> Result<Entry, Error>,
    pub found: Vec<Found<'a>>,
}

impl<'a> Walk<'a> {
    /// `genre` is another one than Light Up, if an enclosing record names such.
    pub fn visit(&mut self, value: &'a RawValue, genre: Option<&str>) {
        match value.get().as_bytes()[0] {
            b'{' => self.visit_object(value, genre),
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
                items.into_iter().for_each(|item| self.visit(item, genre));
            }
            _ => self.found.extend(
                text_of(value).and_then(|text| read_string(&text, genre, self.read_text)).map(|entry| (value, entry)),
            ),
        }
    }

    fn visit_object(&mut self, object: &'a RawValue, genre: Option<&str>) {
        let members =
            serde_json::from_str::<DeserializeAsWrap<Vec<(String, &RawValue)>, Map<Same, Same>>>(object.get());
        let members = match members {
            Ok(members) => members.into_inner(),
            Err(_) => return self.found.push((object, Err(Error::input("a key of this object is not text")))),
        };
        let member = |name: &str| members.iter().find(|(key, _)| key == name).map(|&(_, value)| value);
        let is_ours = member("puzzle").and_then(text_of).is_some_and(|kind| kind == "light-up" || kind == "garden");
        if is_ours && member("grid").is_some() {
            return self.found.push((object, (self.read_record)(object.get())));
        }
        // A data set may be named after its genre, which is one word.
        let is_word = |name: &String| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        let name = member("data").and(member("name")).and_then(text_of).filter(is_word);
        let named = GENRE_KEYS.into_iter().find_map(member).and_then(text_of).or(name);
        let genre = named.as_deref().map_or(genre, |name| Some(name).filter(|name| !header::mentions_light_up(name)));
        let genre = genre.filter(|_| !self.trusts_grids);
        let mut own: Vec<Found> = Vec::new();
        for &(_, value) in members.iter().filter(|(key, _)| !is_about_a_solution(key)) {
            match text_of(value) {
                Some(text) => own.extend(read_string(&text, genre, self.read_text).map(|entry| (value, entry))),
                None => self.visit(value, genre),
            }
        }
        // Of equal puzzles, one without marks is kept.
        own.sort_by_key(|(_, entry)| entry.as_ref().is_ok_and(|entry| !entry.marks.is_empty()));
        let mut seen = rustc_hash::FxHashSet::default();
        own.retain(|(_, entry)| {
            seen.insert(entry.as_ref().map_or_else(|error| error.cause().to_owned(), |entry| entry.puzzle.id()))
        });
        self.found.extend(own);
    }
}

/// A solution often lacks the walls and clues, and would pass for another puzzle.
fn is_about_a_solution(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    key == "sol" || key.contains("solution") || key.contains("answer")
}

fn text_of(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok()).flatten()
}

/// `None` for a string that is not meant as a puzzle.
fn read_string(text: &str, genre: Option<&str>, read: ReadText) -> Option<Result<Entry, Error>> {
    let text = text.trim();
    let first_line = text.lines().next()?;
    let is_word = !text.contains(char::is_whitespace);
    let names_itself = text.starts_with("pzprv3")
        || text.starts_with("SAVEFILE:")
        || is_word && (penpa::resembles(text) || link::names_a_genre(text));
    let is_id = is_word && text.contains(':') && tatham::resembles_id(text, false);
    let is_sized = text.contains('\n') && numbers::sizes(first_line).is_some_and(|sizes| sizes.len() == 2);
    // JSON inside a string is not opened, which bounds the depth.
    if !(names_itself || is_id || text.contains('\n') && !text.contains(['{', '[', '<'])) {
        return None;
    }
    let entries = read(text);
    let is_plain_grid = |entry: &Entry| match &entry.puzzle {
        Puzzle::LightUp(board) => entry.warnings.is_empty() && board.rows() > 1 && board.whites().next().is_some(),
        Puzzle::Garden(_) => entry.format == Format::Judge,
    };
    if !(names_itself || is_id || is_sized || entries.as_ref().is_ok_and(|entries| entries.iter().any(is_plain_grid))) {
        return None;
    } else if let Some(genre) = genre.filter(|_| !names_itself) {
        let advice = "if it is Light Up after all, add `--puzzle light-up`";
        return Some(Err(Error::input(format!("this record is marked as {}; {advice}", quoted(genre)))));
    }
    let only = |entries: Vec<Entry>| {
        let [entry] = entries.try_into().map_err(|_| Error::input("this string holds several puzzles"))?;
        Ok(entry)
    };
    Some(entries.and_then(only))
}
