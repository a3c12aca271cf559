//! Links of the Penpa+ editor. It draws any puzzle and does not say which, so all that is not Light Up is refused.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use itertools::Itertools;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::entry::Entry;
use super::format::Format;
use super::link;
use crate::base::error::{Error, quoted};
use crate::base::grid::Size;
use crate::light_up::{Board, Tile};

const MAX_INFLATED: usize = 8 << 20;
/// The editor's grid has this many unseen cells on each side.
const FRAME: usize = 2;
/// Black and the greys.
const SHADES: [&str; 4] = ["4", "1", "3", "8"];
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
    starts.find(|&at| at == 0 || word[..at].ends_with(['?', '#', '&'])).map(|at| &word[at + 2..])
}

pub(super) fn resembles(word: &str) -> bool {
    data(word).is_some() && ["m=edit", "m=solve", "penpa"].iter().any(|sign| word.contains(sign))
}

pub(super) fn read(word: &str, line: usize) -> Result<Entry, Error> {
    let data = percent_decode_str(data(word).unwrap_or_default()).decode_utf8_lossy();
    if data.starts_with("http") {
        return link::read(&data, line);
    }
    let text = inflate(data.split(['&', '#']).next().unwrap_or_default())?;
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(Error::input("this Penpa+ link has an old layout; open it in the editor, and share it anew"));
    }
    let Some([header, _, _, question, answer, cells]) = text.split('\n').next_array() else {
        return Err(damaged("it has too few lines"));
    };
    let (grid, mut tiles) = Grid::read(header, cells)?;
    let doubts = read_question(&expand(question), &grid, &mut tiles)?.into_iter().chain(doubt_of_rules(header));
    let warnings = doubts.map(|cause| Error::at(line, cause)).collect();
    let board = Board { size: grid.size, tiles };
    let marks = read_answer(&expand(answer), &grid)?.into_iter();
    let marks = marks.filter(|&(cell, has_bulb)| has_bulb || board.is_white(cell)).collect();
    let entry = Entry { marks, warnings, ..Entry::new(board.into(), Format::Penpa, line) };
    entry.require_marks_on_white().map(|()| entry)
}

/// The setter's own words on the rules cannot be understood here, but they can be plainly about something else.
fn doubt_of_rules(header: &str) -> Option<String> {
    const RULES_FIELD: usize = 18;
    let rules = header.split(',').nth(RULES_FIELD).filter(|rules| !rules.trim().is_empty())?;
    let words = rules.to_lowercase();
    let is_standard = ["akari", "light", "bulb"].iter().any(|word| words.contains(word)) && !words.contains("varia");
    (!is_standard).then(|| {
        format!("the link has rules of its own, {}, which are ignored: the standard rules are used", quoted(rules))
    })
}

fn damaged(how: impl std::fmt::Display) -> Error {
    Error::input(format!("this Penpa+ link is damaged or cut off: {how}"))
}

fn foreign(what: String) -> Error {
    Error::input(format!("this Penpa+ link has {what}, so it is another puzzle or a variant of Light Up"))
}

fn inflate(data: &str) -> Result<String, Error> {
    let bytes = STANDARD_NO_PAD.decode(data.trim_end_matches('=')).map_err(|_| damaged("its data is not base64"))?;
    let text = decompress_to_vec_with_limit(&bytes, MAX_INFLATED).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            Error::input(format!("this Penpa+ link inflates to more than the limit of {} MiB", MAX_INFLATED >> 20))
        }
        _ => damaged("its data does not inflate"),
    })?;
    String::from_utf8(text).map_err(|_| damaged("its data is not text"))
}

fn expand(line: &str) -> String {
    let mut pieces = line.split('z');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let mut keys = [None; 256];
    TOKENS.split(' ').for_each(|token| keys[usize::from(token.as_bytes()[0])] = Some(&token[1..]));
    for piece in pieces {
        match piece.bytes().next().map(|letter| (letter, keys[usize::from(letter)])) {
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
    drawing.get(name).map_or(Ok(Layer::new()), |layer| parse(layer.get(), &format!("its {name}s")))
}

/// Where the board lies among the editor's cells.
struct Grid {
    pitch: usize,
    corner: (usize, usize),
    size: Size,
}

impl Grid {
    /// Also gives the tiles, with a wall for each cell that was taken out of the board.
    fn read(header: &str, cells: &str) -> Result<(Self, Vec<Tile>), Error> {
        let [shape, columns, rows] = header.split(',').next_array().ok_or_else(|| damaged("it has no size"))?;
        if shape != "square" {
            return Err(foreign(format!("a grid of the kind {}", quoted(shape))));
        }
        let whole = Board::checked_size(super::header::side(rows)?, super::header::side(columns)?)?;
        let (pitch, mut last) = (whole.columns + 2 * FRAME, 0usize);
        let place = |step: i32| {
            last = last.checked_add_signed(step as isize)?;
            Some((last / pitch, last % pitch))
                .filter(|&(row, _)| row < whole.rows + 2 * FRAME)
                .map(|(row, column)| (row as u16, column as u16))
        };
        let places: Option<Vec<_>> = parse::<Vec<i32>>(cells, "its list of cells")?.into_iter().map(place).collect();
        let places = places.ok_or_else(|| damaged("a cell is outside its grid"))?;
        let ends =
            |of: fn(&(u16, u16)) -> u16| places.iter().map(|place| usize::from(of(place))).minmax().into_option();
        let ((top, bottom), (left, right)) =
            ends(|place| place.0).zip(ends(|place| place.1)).ok_or_else(|| damaged("it has no cells"))?;
        let grid = Self { pitch, corner: (top, left), size: Board::checked_size(bottom - top + 1, right - left + 1)? };
        let mut tiles = vec![Tile::Wall; grid.size.area()];
        for (row, column) in places {
            tiles[grid.size.index_at((usize::from(row) - top, usize::from(column) - left))] = Tile::White;
        }
        Ok((grid, tiles))
    }

    fn cell(&self, number: usize) -> Option<usize> {
        let place =
            ((number / self.pitch).checked_sub(self.corner.0)?, (number % self.pitch).checked_sub(self.corner.1)?);
        (place.0 < self.size.rows && place.1 < self.size.columns).then(|| self.size.index_at(place))
    }
}

/// Adds the walls and clues. Gives a warning if a number is on no wall.
fn read_question(json: &str, grid: &Grid, tiles: &mut [Tile]) -> Result<Option<String>, Error> {
    let question: Drawing = parse(json, "its question")?;
    let is_understood =
        |name: &str| name.starts_with("command_") || ["surface", "number", "deletelineE"].contains(&name);
    if let Some((name, _)) =
        question.iter().find(|(name, drawn)| !is_understood(name) && !["{}", "[]"].contains(&drawn.get()))
    {
        return Err(foreign(format!("a drawing of the kind {}", quoted(name))));
    }
    for (cell, shade) in
        layer(&question, "surface")?.into_iter().filter_map(|(at, shade)| Some((grid.cell(at)?, shade)))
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
        let cell = grid.cell(at).ok_or_else(|| foreign(format!("{} outside the cells", quoted(text))))?;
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
    Ok(unshaded
        .map(|place| format!("took the unshaded number at {place} as a clue, though this may be another puzzle")))
}

/// Each cell with a bulb or a dot. A player's other notes mean nothing here.
fn read_answer(json: &str, grid: &Grid) -> Result<Vec<(usize, bool)>, Error> {
    let answer: Drawing = if json.trim().is_empty() { Drawing::new() } else { parse(json, "its answer")? };
    let mark =
        |(at, symbol): (usize, &RawValue)| match serde_json::from_str::<(u8, &str, &RawValue)>(symbol.get()).ok()? {
            (3, "sun_moon", _) => Some((grid.cell(at)?, true)),
            (8, "ox_B", _) => Some((grid.cell(at)?, false)),
            _ => None,
        };
    Ok(layer(&answer, "symbol")?.into_iter().filter_map(mark).collect())
}
