//! Links to puzz.link and its sister sites, to Tatham's web game and to kanpen. The puzzle is in
//! the link itself, so nothing is ever fetched.

use std::borrow::Cow;
use std::io::Write;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::formats::entry::Entry;
use crate::formats::format::Format;

use super::pencilbox;
use super::pzprv3;
use crate::base::error::Error;
use crate::base::text::{counted, printable, quoted};
use crate::formats::grid::header;
use crate::formats::grid::sheet::Sheet;
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;
use crate::formats::puzzles::tatham::game_id as tatham;
use crate::formats::remarks::other_rules;
use crate::light_up::{Board, Tile};

const SITE: &str = "https://puzz.link/p?";
const LONGEST_GAP: usize = 20;
/// A clue's character also covers up to this many white cells after it.
const WHITES_AFTER_CLUE: usize = 2;

/// Whether a word is meant as a link. One that stands `alone` on its line needs less to count.
pub(in crate::formats) fn resembles_link(word: &str, alone: bool) -> bool {
    let names_the_puzzle =
        |segment: &str| header::is_light_up(segment.split(['_', '.']).next().unwrap_or_default());
    let holds_a_puzzle = word.contains(['?', '#'])
        || word.split('/').next().is_some_and(names_the_puzzle)
            && word.matches('/').nth(1).is_some();
    let has_host = word.contains("://")
        || word.starts_with("www.")
        || word.starts_with("puzz.link/")
        || word.starts_with("pzv.jp/");
    alone && has_host
        || holds_a_puzzle
            && word.contains('/')
            && word.split(['/', '?', '&']).take(16).any(names_the_puzzle)
}

/// Whether a link is that of a puzzle of any genre, and not just of a page.
pub(in crate::formats) fn names_a_genre(word: &str) -> bool {
    let is_number = |segment: &str| segment.parse::<u16>().is_ok();
    let is_path = |path: &str| {
        path.contains("pzprv3")
            || path
                .split('/')
                .take(8)
                .tuple_windows()
                .any(|(a, b)| is_number(a) && is_number(b))
    };
    match (word.split_once('?'), word.split_once(".html#")) {
        (Some((page, query)), _) => is_path(query) || page.ends_with("bijutsukan.html"),
        (_, Some((_, id))) => {
            id.starts_with(|c: char| c.is_ascii_digit()) && decoded(id).contains([':', '#'])
        }
        _ => word.split('/').next().is_some_and(header::is_light_up) && is_path(word),
    }
}

pub(crate) fn unknown_link(link: &str) -> Error {
    let advice = if link.contains("puzzle-light-up.com") {
        "find `task` in the source of that page, and put the size in front of its value, as in `7x7:`"
    } else {
        "open it, and copy the puzzle's own link, its game ID or its grid"
    };
    Error::input(format!(
        "this link is not known: it holds no puzzle that bulbs can read, and links are never fetched; {advice}"
    ))
}

fn decoded(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

pub(in crate::formats) fn read(link: &str, line: usize) -> Result<Entry, Error> {
    let before_query = link.split('?').next().unwrap_or_default();
    if let Some((page, id)) = before_query.split_once('#') {
        let game = page
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .trim_end_matches(".html");
        if !header::is_light_up(game) {
            return Err(if names_a_genre(link) {
                Error::input(header::other_puzzle(game))
            } else {
                unknown_link(link)
            });
        }
        let mut board = Board::unfilled();
        tatham::read(&decoded(id), &mut board)?;
        return Ok(Entry::new(board.into(), Format::Tatham, line));
    }
    let query = match link.split_once('?') {
        Some((page, query)) if page.ends_with("bijutsukan.html") => {
            return read_kanpen(&decoded(query), line);
        }
        Some((_, query)) => query,
        None if link.contains("://") => return Err(unknown_link(link)),
        None => link,
    };
    // Pairs such as `type=editor` may come first, and sites append their own for tracking.
    let path = query
        .split('&')
        .find(|part| !part.split('/').next().unwrap_or_default().contains('='))
        .unwrap_or_default();
    if path.starts_with("pzprv3") || path.starts_with("v:") && path.contains("/pzprv3") {
        let file = decoded(path).replace('_', " ");
        let mut lines = Lines::new(file.as_bytes());
        let entry = pzprv3::read(&mut lines).map_err(|error| Error::input(error.cause()))?;
        if lines.peek(0)?.is_some() {
            return Err(Error::input(
                "this link holds several puzzles; give each a link of its own",
            ));
        }
        return entry
            .map(|entry| entry.moved_to(line))
            .ok_or_else(|| Error::input("the link is empty"));
    }
    let path = decoded(path.split(['#', '?']).next().unwrap_or_default());
    if !header::mentions_light_up(path.split('/').next().unwrap_or_default())
        && !names_a_genre(&format!("?{path}"))
    {
        return Err(unknown_link(link));
    }
    read_path(path.trim_end_matches('='), line)
}

/// `KIND/[v:ID/][FLAGS/]COLUMNS/ROWS/BODY`
fn read_path(path: &str, line: usize) -> Result<Entry, Error> {
    let mut segments = path.split('/').peekable();
    let kind = segments
        .next()
        .unwrap_or_default()
        .trim_end_matches("_edit")
        .trim_end_matches("_play");
    if !header::is_light_up(kind) {
        return Err(Error::input(header::other_puzzle(kind)));
    }
    let mut variant = None;
    while let Some(flag) =
        segments.next_if(|segment| segment.starts_with(|c: char| c.is_ascii_alphabetic()))
    {
        variant = Some(Error::input(format!(
            "{}, by {}",
            other_rules::MARKED,
            quoted(flag)
        )));
    }
    let mut side = || {
        header::side(
            segments
                .next()
                .ok_or_else(|| Error::input("the link ends before the board's size"))?,
        )
    };
    let (columns, rows) = (side()?, side()?);
    let size = Board::checked_size(rows, columns)?;
    let body = segments.next().unwrap_or_default();
    let rest = segments.collect_vec();
    let Body { tiles, cells } = read_body(body, size.area())?;
    if cells < size.area() {
        let rest_len: usize = rest.iter().map(|segment| segment.len() + 1).sum();
        return Err(cut_off(&path[..path.len() - rest_len], size.area() - cells));
    }
    let mut entry = Entry::new(Board { size, tiles }.into(), Format::PuzzLink, line);
    entry.doubt_rules(variant);
    if cells > size.area() + WHITES_AFTER_CLUE {
        let surplus = counted(cells - size.area(), "white cell");
        entry.warnings.push(Error::at(
            line,
            format!("ignored {surplus} past the end of the board"),
        ));
    }
    match rest.into_iter().find(|segment| !segment.is_empty()) {
        Some(data) if data.contains(char::is_alphanumeric) => {
            entry.doubt_rules(Some(Error::input(format!(
                "the link has {} after its cells, which a plain board has not",
                quoted(data)
            ))))
        }
        Some(signs) => entry.warnings.push(Error::at(
            line,
            format!("ignored {} after the cells", quoted(signs)),
        )),
        None => {}
    }
    Ok(entry)
}

/// Some writers leave out the last white cells, but a link that lost its end looks the same. So
/// only the user can say which it is, by pasting a whole link. `path` ends with the cells.
fn cut_off(path: &str, missing: usize) -> Error {
    /// More white cells than this would make a link too long for a message.
    const MOST_FILLED: usize = 10_000;
    let mut cause = format!(
        "the link is {} short, so it may be cut off",
        counted(missing, "cell")
    );
    let start = format!(
        "{SITE}{}{}",
        printable(path),
        if path.matches('/').count() < 3 {
            "/"
        } else {
            ""
        }
    );
    if missing <= MOST_FILLED {
        let gaps = (0..missing)
            .step_by(LONGEST_GAP)
            .map(|filled| (missing - filled).min(LONGEST_GAP));
        let whites: String = gaps
            .filter_map(|gap| char::from_digit(15 + gap as u32, 36))
            .collect();
        cause += &format!("; if the rest is white, use `{start}{whites}`");
    }
    if missing == 1 {
        cause += &format!("; if it lost a final `.`, which is a wall, use `{start}./`");
    }
    Error::input(cause)
}

struct Body {
    tiles: Vec<Tile>,
    /// How many cells the link gives, which may be fewer or more than the board has.
    cells: usize,
}

/// Refuses a wall or a clue past the end of the board.
fn read_body(body: &str, area: usize) -> Result<Body, Error> {
    let mut tiles = vec![Tile::White; area];
    let mut cells = 0;
    for (position, c) in (1..).zip(body.chars()) {
        let (tile, len) = match c
            .to_digit(36)
            .filter(|_| !c.is_uppercase())
            .map(|digit| digit as usize)
        {
            Some(code @ 0..=14) => (Tile::Clue((code % 5) as u8), 1 + code / 5),
            Some(code @ 16..) => (Tile::White, code - 15),
            _ if c == '.' => (Tile::Wall, 1),
            _ => {
                return Err(Error::input(format!(
                    "{}, character {position} of the link's cells, stands for no cell",
                    quoted(&c.to_string())
                )));
            }
        };
        match tiles.get_mut(cells) {
            Some(slot) => *slot = tile,
            None if tile == Tile::White => {}
            None => {
                return Err(Error::input(format!(
                    "the link has too many cells: {}, character {position} of them, is a wall past the board's {area}",
                    quoted(&c.to_string())
                )));
            }
        }
        cells += len;
    }
    Ok(Body { tiles, cells })
}

/// `problem=ROWS/COLUMNS/ROW/ROW/...`, with `_` between cells.
fn read_kanpen(query: &str, line: usize) -> Result<Entry, Error> {
    let mut segments = query
        .trim_start_matches("problem=")
        .split('/')
        .filter(|segment| !segment.is_empty());
    let mut side = || header::side(segments.next().unwrap_or_default());
    let size = Board::checked_size(side()?, side()?)?;
    let mut sheet = Sheet::with_columns(size.columns);
    for row in segments {
        sheet.add_row(
            &Line {
                number: line,
                text: row.replace('_', " ").trim_end().to_owned(),
                ..Line::default()
            },
            &pencilbox::LEGEND,
        )?;
    }
    if sheet.rows != size.rows {
        return Err(Error::input(format!(
            "the link has {}, but promises {}",
            counted(sheet.rows, "row"),
            size.rows
        )));
    }
    sheet.finish(Format::PuzzLink, line)
}

/// Writes what puzz.link's own editor would.
pub(in crate::formats) fn write(out: &mut Vec<u8>, board: &Board) {
    let _ = write!(
        out,
        "{SITE}akari/{}/{}/",
        board.size.columns, board.size.rows
    );
    let is_white = |cell: &usize| {
        board
            .tiles
            .get(*cell)
            .is_none_or(|&tile| tile == Tile::White)
    };
    let mut cell = 0;
    while let Some(&tile) = board.tiles.get(cell) {
        let (code, len) = match tile {
            Tile::Wall => (None, 1),
            Tile::Clue(bulbs) => {
                let whites = (cell + 1..)
                    .take(WHITES_AFTER_CLUE)
                    .take_while(is_white)
                    .count();
                (Some(usize::from(bulbs) + 5 * whites), 1 + whites)
            }
            Tile::White => {
                let whites = (cell..board.tiles.len())
                    .take(LONGEST_GAP)
                    .take_while(is_white)
                    .count();
                (Some(15 + whites), whites)
            }
        };
        out.push(
            code.and_then(|code| char::from_digit(code as u32, 36))
                .unwrap_or('.') as u8,
        );
        cell += len;
    }
    // Chat and mail programs drop a final full stop from a link.
    out.extend_from_slice(if out.ends_with(b".") { b"/\n" } else { b"\n" });
}
