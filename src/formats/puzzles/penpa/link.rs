//! Links of the Penpa+ editor. It draws any puzzle and need not say which, so all that is not Light
//! Up is refused.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use itertools::Itertools;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::view::View;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::puzzles::link;
use crate::formats::remarks::other_rules;
use crate::light_up::{Board, Tile};

const MAX_INFLATED: usize = 8 << 20;
/// The editor's grid has this many unseen cells on each side.
const FRAME: usize = 2;
/// Black and the greys.
const SHADES: [&str; 4] = ["4", "1", "3", "8"];
/// The fields of the first line, counted from 0.
const VIEW_FIELD: usize = 4;
const TITLE_FIELD: usize = 15;
const RULES_FIELD: usize = 18;
/// The line with the genre tags, counted from 0.
const TAGS_LINE: usize = 17;
/// The tags that name no genre.
const NEUTRAL_TAGS: [&str; 3] = ["classic", "puzzlehunt", "noconflict"];
/// The letter after a `z`, and the key that the two stand for.
const TOKENS: &str = "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol Pspecial Bboard \
    Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo 3arrows Ddirection 0squareframe \
    5polygon 4deletelineE 6killercages 7nobulbthermo ___a";

/// What is drawn in one way, by the editor's number for each cell.
type Layer<'a> = BTreeMap<usize, &'a RawValue>;
/// The question or the answer, by way of drawing.
type Drawing<'a> = BTreeMap<String, &'a RawValue>;

/// The value of `p`, and all that follows it.
fn data(word: &str) -> Option<&str> {
    let mut starts = word.match_indices("p=").map(|(at, _)| at);
    starts
        .find(|&at| at == 0 || word[..at].ends_with(['?', '#', '&']))
        .map(|at| &word[at + 2..])
}

pub(in crate::formats) fn resembles(word: &str) -> bool {
    data(word).is_some()
        && ["m=edit", "m=solve", "penpa"]
            .iter()
            .any(|sign| word.contains(sign))
}

pub(in crate::formats) fn read(word: &str, line: usize) -> Result<Entry, Error> {
    let data = percent_decode_str(data(word).unwrap_or_default()).decode_utf8_lossy();
    if data.starts_with("http") {
        return link::read(&data, line);
    }
    let text = inflate(data.split(['&', '#']).next().unwrap_or_default())?;
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(Error::input(
            "this Penpa+ link has an old layout; open it in the editor, and share it anew",
        ));
    }
    let Some([head, _, tools, question, answer, cells]) = text.split('\n').next_array() else {
        return Err(damaged("it has too few lines"));
    };
    let (grid, mut tiles) = Grid::read(head, cells)?;
    let unshaded = read_question(&expand(question), &grid, &mut tiles)?;
    let board = Board {
        size: grid.size,
        tiles,
    };
    let marks = read_answer(&expand(answer), &grid)?.into_iter();
    let marks = marks
        .filter(|&(cell, has_bulb)| has_bulb || board.is_white(cell))
        .collect();
    let mut entry = Entry {
        marks,
        ..Entry::new(board.into(), Format::Penpa, line)
    };
    entry.doubt_rules(doubt_of_genre(text.split('\n').nth(TAGS_LINE), tools)?);
    entry.doubt_rules(doubt_of_words(head));
    entry.doubt_rules(unshaded);
    entry.require_marks_on_white().map(|()| entry)
}

/// The setter may tag the genre. A link to solve also opens with a tool, and Shakashaka has one of
/// its own.
fn doubt_of_genre(tags: Option<&str>, tools: &str) -> Result<Option<Error>, Error> {
    let tags = tags.filter(|tags| tags.starts_with('[')).map(expand);
    let tags: Vec<String> = tags.map_or(Ok(Vec::new()), |tags| parse(&tags, "its genre tags"))?;
    let is_tagged = tags.iter().any(|tag| header::is_light_up(tag));
    let other = tags
        .iter()
        .find(|tag| !header::is_light_up(tag) && !NEUTRAL_TAGS.contains(&tag.as_str()));
    Ok(match other {
        Some(tag) if is_tagged => Some(Error::input(format!(
            "the puzzle is also tagged as {}",
            quoted(tag)
        ))),
        Some(tag) => Some(Error::input(header::other_puzzle(tag))),
        None if !is_tagged && tools.contains(r#"~"combi"~["shaka""#) => {
            Some(Error::input(header::other_puzzle("shakashaka")))
        }
        None => None,
    })
}

/// What the setter wrote as the rules and the title.
fn doubt_of_words(head: &str) -> Option<Error> {
    // The editor's own escapes: a comma, a line break, `&` and `=`.
    let unescaped = |field: &str| {
        ["%2C", "%2D", "%2E", "%2F"]
            .iter()
            .fold(field.to_owned(), |text, it| text.replace(it, " "))
    };
    let field = |index| unescaped(head.split(',').nth(index).unwrap_or_default());
    other_rules::in_rules(&field(RULES_FIELD))
        .or_else(|| other_rules::in_title(field(TITLE_FIELD).trim_start_matches("Title: ")))
}

fn damaged(how: impl std::fmt::Display) -> Error {
    Error::input(format!("this Penpa+ link is damaged or cut off: {how}"))
}

fn foreign(what: String) -> Error {
    Error::input(format!(
        "this Penpa+ link has {what}, so it is another puzzle or a variant of Light Up"
    ))
}

fn inflate(data: &str) -> Result<String, Error> {
    let bytes = STANDARD_NO_PAD
        .decode(data.trim_end_matches('='))
        .map_err(|_| damaged("its data is not base64"))?;
    let text =
        decompress_to_vec_with_limit(&bytes, MAX_INFLATED).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => Error::input(format!(
                "this Penpa+ link inflates to more than the limit of {} MiB",
                MAX_INFLATED >> 20
            )),
            _ => damaged("its data does not inflate"),
        })?;
    String::from_utf8(text).map_err(|_| damaged("its data is not text"))
}

fn expand(line: &str) -> String {
    let mut pieces = line.split('z');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let mut keys = [None; 256];
    TOKENS
        .split(' ')
        .for_each(|token| keys[usize::from(token.as_bytes()[0])] = Some(&token[1..]));
    for piece in pieces {
        match piece
            .bytes()
            .next()
            .map(|letter| (letter, keys[usize::from(letter)]))
        {
            Some((b'O', _)) => text.extend(["null", &piece[1..]]),
            Some((b'Z', _)) => text.extend(["z", &piece[1..]]),
            Some((_, Some(key))) => text.extend(["\"", key, "\"", &piece[1..]]),
            _ => text.extend(["z", piece]),
        }
    }
    text
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str, what: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|_| damaged(format_args!("{what} cannot be read")))
}

fn layer<'a>(drawing: &Drawing<'a>, name: &str) -> Result<Layer<'a>, Error> {
    drawing.get(name).map_or(Ok(Layer::new()), |layer| {
        parse(layer.get(), &format!("its {name}s"))
    })
}

/// Where the board lies among the editor's cells.
struct Grid {
    pitch: usize,
    corner: (usize, usize),
    /// The board's size before the view turns it, and after.
    stored: Size,
    size: Size,
    view: View,
}

impl Grid {
    /// Also gives the tiles, with a wall for each cell that was taken out of the board.
    fn read(head: &str, cells: &str) -> Result<(Self, Vec<Tile>), Error> {
        let [shape, columns, rows] = head
            .split(',')
            .next_array()
            .ok_or_else(|| damaged("it has no size"))?;
        if shape != "square" {
            return Err(foreign(format!("a grid of the kind {}", quoted(shape))));
        }
        let whole = Board::checked_size(header::side(rows)?, header::side(columns)?)?;
        let (pitch, mut last) = (whole.columns + 2 * FRAME, 0usize);
        let place = |step: i32| {
            last = last.checked_add_signed(step as isize)?;
            Some((last / pitch, last % pitch))
                .filter(|&(row, _)| row < whole.rows + 2 * FRAME)
                .map(|(row, column)| (row as u16, column as u16))
        };
        let places: Option<Vec<_>> = parse::<Vec<i32>>(cells, "its list of cells")?
            .into_iter()
            .map(place)
            .collect();
        let places = places.ok_or_else(|| damaged("a cell is outside its grid"))?;
        let ends = |of: fn(&(u16, u16)) -> u16| {
            places
                .iter()
                .map(|place| usize::from(of(place)))
                .minmax()
                .into_option()
        };
        let ((top, bottom), (left, right)) = ends(|place| place.0)
            .zip(ends(|place| place.1))
            .ok_or_else(|| damaged("it has no cells"))?;
        let stored = Board::checked_size(bottom - top + 1, right - left + 1)?;
        let view = View::read(head.split(',').skip(VIEW_FIELD))?;
        let grid = Self {
            pitch,
            corner: (top, left),
            stored,
            size: view.size(stored),
            view,
        };
        let mut tiles = vec![Tile::Wall; grid.size.area()];
        for (row, column) in places {
            tiles[view.cell(stored, (usize::from(row) - top, usize::from(column) - left))] =
                Tile::White;
        }
        Ok((grid, tiles))
    }

    fn cell(&self, number: usize) -> Option<usize> {
        let place = (
            (number / self.pitch).checked_sub(self.corner.0)?,
            (number % self.pitch).checked_sub(self.corner.1)?,
        );
        (place.0 < self.stored.rows && place.1 < self.stored.columns)
            .then(|| self.view.cell(self.stored, place))
    }
}

/// Adds the walls and clues. A number that is on no wall is a sign of other rules.
fn read_question(json: &str, grid: &Grid, tiles: &mut [Tile]) -> Result<Option<Error>, Error> {
    let question: Drawing = parse(json, "its question")?;
    let is_understood = |name: &str| {
        name.starts_with("command_") || ["surface", "number", "deletelineE"].contains(&name)
    };
    if let Some((name, _)) = question
        .iter()
        .find(|(name, drawn)| !is_understood(name) && !["{}", "[]"].contains(&drawn.get()))
    {
        return Err(foreign(format!("a drawing of the kind {}", quoted(name))));
    }
    for (cell, shade) in layer(&question, "surface")?
        .into_iter()
        .filter_map(|(at, shade)| Some((grid.cell(at)?, shade)))
    {
        if !SHADES.contains(&shade.get()) {
            return Err(foreign(format!("a colour at {}", grid.size.cell(cell))));
        }
        tiles[cell] = Tile::Wall;
    }
    let (has_walls, mut unshaded) = (tiles.contains(&Tile::Wall), None);
    for (at, number) in layer(&question, "number")? {
        let (text, _, kind): (&RawValue, &RawValue, &RawValue) = parse(number.get(), "a number")?;
        let text = text.get().trim_matches(['"', ' ']);
        if text.is_empty() {
            continue;
        }
        let cell = grid
            .cell(at)
            .ok_or_else(|| foreign(format!("{} outside the cells", quoted(text))))?;
        let tile = match (text.as_bytes(), kind.get().trim_matches('"')) {
            (b"?", "1") => Some(Tile::Wall),
            (&[digit], "1") => Tile::clue(digit),
            _ => None,
        };
        let place = grid.size.cell(cell);
        if tiles[cell] == Tile::White && !has_walls {
            return Err(foreign(format!("{} at {place}, and no wall", quoted(text))));
        } else if tiles[cell] == Tile::White {
            unshaded.get_or_insert(place);
        }
        tiles[cell] = tile.ok_or_else(|| foreign(format!("{} at {place}", quoted(text))))?;
    }
    Ok(unshaded.map(|place| {
        Error::input(format!(
            "the number at {place} is on no wall, so this may be another puzzle"
        ))
    }))
}

/// Each cell with a bulb or a dot. A player's other notes mean nothing here.
fn read_answer(json: &str, grid: &Grid) -> Result<Vec<(usize, bool)>, Error> {
    let answer: Drawing = if json.trim().is_empty() {
        Drawing::new()
    } else {
        parse(json, "its answer")?
    };
    let mark =
        |(at, symbol): (usize, &RawValue)| match serde_json::from_str::<(u8, &str, &RawValue)>(
            symbol.get(),
        )
        .ok()?
        {
            (3, "sun_moon", _) => Some((grid.cell(at)?, true)),
            (8, "ox_B", _) => Some((grid.cell(at)?, false)),
            _ => None,
        };
    Ok(layer(&answer, "symbol")?
        .into_iter()
        .filter_map(mark)
        .collect())
}
