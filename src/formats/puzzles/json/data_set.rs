//! Other people's JSON. It has no common schema, so every string is tried as a puzzle in a format
//! that names itself.

use serde_json::value::RawValue;
use serde_with::de::DeserializeAsWrap;
use serde_with::{Map, Same};

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::grid::legend::TEXT;
use crate::formats::grid::numbers;
use crate::formats::puzzles::link;
use crate::formats::puzzles::penpa::link as penpa;
use crate::formats::puzzles::tatham::game_id as tatham;
use crate::formats::remarks::other_rules;

/// The keys whose value names the genre of a record.
const GENRE_KEYS: [&str; 3] = ["pid", "genre", "puzzle_type"];
/// The keys that have other uses too, and name a genre only if their value is a known one.
const LOOSE_GENRE_KEYS: [&str; 4] = ["puzzle", "type", "kind", "game"];
/// The keys whose value says that the rules are not the standard ones.
const VARIANT_KEYS: [&str; 3] = ["variant", "variants", "is_variant"];
const SOLUTION_KEYS: [&str; 3] = ["solution", "answer", "sol"];

/// A puzzle or its fault, with the JSON that it came from.
pub(in crate::formats) type Found<'a> = (&'a RawValue, Result<Entry, Error>);

pub(in crate::formats) type Member<'a> = (String, &'a RawValue);

/// In their order, with any key that is repeated.
pub(in crate::formats) fn members_of(object: &str) -> serde_json::Result<Vec<Member<'_>>> {
    let members = serde_json::from_str::<DeserializeAsWrap<Vec<Member>, Map<Same, Same>>>(object)?;
    Ok(members.into_inner())
}

/// Reads a string that may be a puzzle, up to a second one.
pub(in crate::formats) type ReadText = fn(&str) -> Result<Vec<Entry>, Error>;

pub(in crate::formats) struct Walk<'a> {
    /// Whether the user has said that the puzzles are Light Up, whatever the data set is called.
    pub trusts_grids: bool,
    pub read_text: ReadText,
    /// Reads one of our own records.
    pub read_record: fn(&str) -> Result<Entry, Error>,
    pub found: Vec<Found<'a>>,
}

/// What the enclosing records say of a puzzle.
#[derive(Clone, Copy, Default)]
pub(in crate::formats) struct Context<'a> {
    other_genre: Option<&'a str>,
    /// Whether that genre is only the name of a data set, which may as well be a title.
    is_genre_guessed: bool,
    variant: Option<&'a Error>,
    /// A solution often lacks the walls and clues, and would pass for another puzzle.
    is_solution: bool,
}

impl<'a> Walk<'a> {
    pub fn visit(&mut self, value: &'a RawValue, context: Context) {
        match value.get().as_bytes()[0] {
            b'{' => self.visit_object(value, context),
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
                items.into_iter().for_each(|item| self.visit(item, context));
            }
            _ => self.found.extend(self.read_string(value, context)),
        }
    }

    fn visit_object(&mut self, object: &'a RawValue, context: Context) {
        match members_of(object.get()) {
            Ok(members) => self.visit_members(object, &members, context),
            Err(_) => {
                let error = Error::input("a key of this object is not text");
                self.found.push((object, Err(error)));
            }
        }
    }

    /// Looks only at these members of the object.
    pub fn visit_members(
        &mut self,
        object: &'a RawValue,
        members: &[Member<'a>],
        context: Context,
    ) {
        let member = |name: &str| {
            members
                .iter()
                .find(|(key, _)| key == name)
                .map(|&(_, value)| value)
        };
        let is_ours = member("puzzle")
            .and_then(text_of)
            .is_some_and(|kind| kind == "light-up" || kind == "garden");
        let text = |key| text_of(member(key)?);
        let known = LOOSE_GENRE_KEYS
            .into_iter()
            .filter_map(text)
            .filter(|name| other_rules::is_look_alike(name));
        let genres: Vec<_> = GENRE_KEYS
            .into_iter()
            .filter_map(text)
            .chain(known)
            .collect();
        let variant = VARIANT_KEYS
            .into_iter()
            .find_map(|key| doubt_of_variant(key, member(key)?));
        let variant = variant.or_else(|| {
            genres
                .iter()
                .filter(|genre| header::mentions_light_up(genre))
                .find_map(|it| other_rules::in_title(it))
        });
        let variant = variant.or_else(|| other_rules::in_rules(&text("rules")?));
        let variant = variant.as_ref().or(context.variant);
        if is_ours && member("grid").is_some() {
            return self.found.push((
                object,
                (self.read_record)(object.get()).map(|entry| doubted(entry, variant)),
            ));
        }
        // A data set may be named after its genre, which is one word.
        let name = member("data")
            .and(member("name"))
            .and_then(text_of)
            .filter(|name| name.is_ascii() && !name.contains(' '));
        let names: Vec<_> = genres
            .iter()
            .chain(&name)
            .filter(|name| name.starts_with(char::is_alphabetic))
            .collect();
        let is_light_up =
            self.trusts_grids || names.iter().any(|name| header::mentions_light_up(name));
        let other_genre = names
            .first()
            .map(|name| name.as_str())
            .or(context.other_genre)
            .filter(|_| !is_light_up);
        let is_genre_guessed = names
            .first()
            .map_or(context.is_genre_guessed, |first| !genres.contains(first));
        let context = Context {
            other_genre,
            is_genre_guessed,
            variant,
            ..context
        };
        let found_before = self.found.len();
        let mut own = Vec::new();
        for (key, value) in members {
            let (key, is_string) = (key.to_ascii_lowercase(), value.get().starts_with('"'));
            let names_it = |word: &&str| {
                key.trim_end_matches('s') == *word
                    || is_string && key.contains(word) && *word != "sol"
            };
            let context = Context {
                is_solution: context.is_solution || SOLUTION_KEYS.iter().any(names_it),
                ..context
            };
            if is_string {
                own.extend(self.read_string(value, context))
            } else {
                self.visit(value, context)
            }
        }
        let side = |keys: &[&str]| {
            keys.iter()
                .find_map(|key| member(key)?.get().parse::<usize>().ok())
        };
        if let Some(sides) = side(&["rows", "height"]).zip(side(&["columns", "cols", "width"])) {
            for (_, found) in &mut own {
                require_sides(found, sides);
            }
        }
        // Of equal puzzles, one marked as a variant is kept, or else one with a warning, or else
        // one without marks.
        own.sort_by_key(|(_, entry)| {
            entry.as_ref().ok().map(|entry| {
                (
                    entry.doubts.rules.is_none(),
                    entry.warnings.is_empty(),
                    !entry.marks.is_empty(),
                )
            })
        });
        let mut seen = rustc_hash::FxHashSet::default();
        own.retain(|(_, entry)| {
            seen.insert(
                entry
                    .as_ref()
                    .map_or_else(|error| error.cause().to_owned(), |entry| entry.puzzle.id()),
            )
        });
        self.found.extend(own);
        // A record of another genre counts as one, in whatever form it has its puzzle.
        let is_record = !names.is_empty() && !is_genre_guessed && self.found.len() == found_before;
        if let Some(genre) = other_genre.filter(|_| is_record) {
            self.found
                .push((object, Err(Error::input(header::other_puzzle(genre)))));
        }
    }

    /// `None` for a value that is not meant as a puzzle.
    fn read_string(&self, value: &'a RawValue, context: Context) -> Option<Found<'a>> {
        let text = text_of(value)?;
        let text = text.trim();
        let is_grid = !names_itself(text);
        if is_grid && (context.is_solution || !resembles_a_grid(text)) {
            return None;
        }
        let only = |entries: Vec<Entry>| {
            let [entry] = entries
                .try_into()
                .map_err(|_| Error::input("this string holds several puzzles"))?;
            Ok(entry)
        };
        let entry = (self.read_text)(text)
            .and_then(only)
            .map(|entry| doubted(entry, context.variant));
        let names_light_up = entry.as_ref().is_ok_and(|entry| {
            matches!(
                entry.format,
                Format::PuzzLink | Format::Pzprv3 | Format::TathamSave
            )
        });
        let genre = context
            .other_genre
            .filter(|_| !names_light_up && (is_grid || !context.is_genre_guessed));
        Some((
            value,
            genre.map_or(entry, |genre| {
                Err(Error::input(header::other_puzzle(genre)))
            }),
        ))
    }
}

/// A grid has no size of its own, so only its record can show that rows are missing.
fn require_sides(found: &mut Result<Entry, Error>, (rows, columns): (usize, usize)) {
    let Ok(Entry {
        puzzle,
        format: Format::Text,
        ..
    }) = found
    else {
        return;
    };
    let size = puzzle.size();
    if (size.rows, size.columns) != (rows, columns) {
        let cause = format!("the grid is {size}, but its record says {rows}x{columns}");
        *found = Err(Error::input(cause));
    }
}

fn doubted(mut entry: Entry, variant: Option<&Error>) -> Entry {
    entry.doubt_rules(variant.cloned());
    entry
}

fn doubt_of_variant(key: &str, value: &RawValue) -> Option<Error> {
    let value = value
        .get()
        .trim_matches(|c: char| c.is_whitespace() || "\"[]{}".contains(c));
    other_rules::names_a_variant(value).then(|| {
        Error::input(format!(
            "the record is marked as a variant: its `{key}` is {}",
            quoted(value)
        ))
    })
}

fn text_of(value: &RawValue) -> Option<String> {
    value
        .get()
        .starts_with('"')
        .then(|| serde_json::from_str(value.get()).ok())
        .flatten()
}

fn names_itself(text: &str) -> bool {
    let is_id = || text.contains(':') && tatham::resembles_id(text, false);
    let is_word = !text.contains(char::is_whitespace) && !text.starts_with(['{', '[']);
    text.starts_with("pzprv3")
        || text.starts_with("SAVEFILE:")
        || is_word && (penpa::resembles(text) || link::names_a_genre(text) || is_id())
}

/// Whether it has rows, and is nearly all cells. A damaged grid counts, so that it is reported.
/// JSON inside a string does not, which bounds the depth.
fn resembles_a_grid(text: &str) -> bool {
    let signs = || {
        text.chars()
            .filter(|&c| !c.is_whitespace() && c != '/' && c != ',')
    };
    let cells = signs().filter(|&c| TEXT.is_cell(c) || c == '-').count();
    let is_sized = text
        .split_once('\n')
        .and_then(|(first, _)| numbers::sizes(first))
        .is_some_and(|sizes| sizes.len() == 2);
    let is_garden = text
        .split_once('\n')
        .is_some_and(|(first, _)| numbers::words(first).filter_map(numbers::parse).count() == 4);
    // On one line it must not be a path, a date or a pair of versions.
    let has_rows = text.contains('\n') || text.contains('/') && text.contains('#');
    let is_mostly_cells =
        4 * cells >= 3 * signs().count() && (text.contains(['.', '_', '-']) || is_garden);
    !text.contains(['{', '[', '<']) && (is_sized || has_rows && is_mostly_cells)
}
