//! The XML files of LEGUP, a program for teaching logic. Only `Legup/puzzle/board` is read: goals
//! and proofs have cells too.

use quick_xml::events::{BytesStart, Event};

use crate::base::error::Error;
use crate::base::text::{printable, quoted};
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::grid::scatter::Scatter;
use crate::formats::grid::sheet::Symbol;
use crate::formats::input::line::Line;
use crate::formats::input::lines::{Lines, MAX_NESTING};
use crate::light_up::{Board, Tile};

/// What some files of an earlier version put before the names of elements.
const OLD_PREFIX: &str = "edu.rpi.legup.";

pub(in crate::formats) fn is_start(line: &Line) -> bool {
    ["<?xml", "<Legup", "<edu.rpi.legup."]
        .iter()
        .any(|start| line.bare().starts_with(start))
}

pub(in crate::formats) fn read(lines: &mut Lines) -> Result<Option<Entry>, Error> {
    let Some(first) = lines.next()? else {
        return Ok(None);
    };
    let is_last = |text: &str| text.trim_end().ends_with("Legup>") && text.contains("</");
    let (start, mut has_ended, mut text) =
        (first.number, is_last(&first.text), first.text + &first.tail);
    while let Some(line) = lines.next_if(|next| !(has_ended && is_start(next)))? {
        has_ended |= is_last(&line.text);
        line.append_to(&mut text);
    }
    let (mut reader, mut document) = (
        quick_xml::Reader::from_str(text.trim_start()),
        Document::default(),
    );
    let walked = document.walk(&mut reader);
    let before = text
        .trim_start()
        .bytes()
        .take(reader.buffer_position() as usize);
    let scatter = walked
        .map_err(|error| error.or_line(start + before.filter(|&byte| byte == b'\n').count()))?;
    Ok(Some(scatter.finish(Format::Legup, start)))
}

#[derive(Default)]
struct Document {
    /// The elements that are open.
    path: Vec<String>,
    board: Option<Scatter>,
}

fn malformed(error: impl ToString) -> Error {
    Error::input(format!(
        "this is not sound XML: {}",
        printable(&error.to_string().chars().take(120).collect::<String>())
    ))
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>, Error> {
    // Unlike a search that stops at the first match, this meets every malformed or repeated
    // attribute.
    let mut found = None;
    for (count, attribute) in element.attributes().enumerate() {
        let attribute = attribute.map_err(malformed)?;
        if count == MAX_NESTING {
            return Err(malformed("an element has too many attributes"));
        } else if attribute.key.as_ref() == name {
            found = Some(attribute.value.trim().to_owned());
        }
    }
    Ok(found)
}

fn required(element: &BytesStart, name: &str) -> Result<String, Error> {
    attribute(element, name)?.ok_or_else(|| Error::input(format!("this element has no `{name}`")))
}

impl Document {
    fn walk(&mut self, reader: &mut quick_xml::Reader<&[u8]>) -> Result<Scatter, Error> {
        loop {
            match reader.read_event().map_err(malformed)? {
                Event::Start(element) => self.open(&element)?,
                Event::Empty(element) => {
                    self.open(&element)?;
                    self.path.pop();
                }
                Event::End(_) => _ = self.path.pop(),
                Event::Text(text)
                    if !text.trim_ascii().is_empty()
                        && (self.path.is_empty() || self.is_in_cells()) =>
                {
                    return Err(malformed(format_args!(
                        "{} is no element",
                        quoted(text.trim())
                    )));
                }
                Event::Eof if !self.path.is_empty() => {
                    return Err(malformed("the file is cut off"));
                }
                Event::Eof => {
                    return self
                        .board
                        .take()
                        .ok_or_else(|| Error::input("this XML has no `Legup/puzzle/board`"));
                }
                _ => {}
            }
        }
    }

    fn is_in_cells(&self) -> bool {
        self.path
            .get(1..)
            .is_some_and(|path| path == ["puzzle", "board", "cells"])
    }

    fn open(&mut self, element: &BytesStart) -> Result<(), Error> {
        let (name, is_in_cells) = (
            element
                .name()
                .as_ref()
                .trim_start_matches(OLD_PREFIX)
                .to_owned(),
            self.is_in_cells(),
        );
        let is_in_board = self.path.get(1..).is_some_and(|path| matches!(path, [a, b, rest @ ..] if a == "puzzle" && b == "board" && rest.first().is_none_or(|c| c != "goal")));
        if self.path.len() == MAX_NESTING {
            return Err(Error::input(format!(
                "the XML is nested deeper than the limit of {MAX_NESTING}"
            )));
        } else if self.path.is_empty() && name != "Legup"
            || is_in_cells != (name == "cell") && is_in_board
        {
            return Err(Error::input(format!(
                "the element {} has no such place in a file of LEGUP",
                quoted(&name)
            )));
        }
        self.path.push(name);
        match (&self.path[1..], &mut self.board) {
            ([puzzle], _) if puzzle == "puzzle" => match required(element, "name")? {
                name if header::is_light_up(&name) => Ok(()),
                name => Err(Error::input(header::other_puzzle(&name))),
            },
            (path, Some(_)) if path == ["puzzle", "board"] => {
                Err(Error::input("this file holds a second board"))
            }
            (path, None) if path == ["puzzle", "board"] => {
                let side = |name| {
                    header::side(
                        &attribute(element, "size")?.map_or_else(|| required(element, name), Ok)?,
                    )
                };
                self.board = Some(Scatter::new(Board::checked_size(
                    side("height")?,
                    side("width")?,
                )?));
                Ok(())
            }
            (_, Some(board)) if is_in_cells => add_cell(board, element),
            _ => Ok(()),
        }
    }
}

fn add_cell(board: &mut Scatter, cell: &BytesStart) -> Result<(), Error> {
    let number = |name| {
        let text = required(cell, name)?;
        text.parse::<i64>().map_err(|_| {
            Error::input(format!(
                "the `{name}` of this cell, {}, is no whole number",
                quoted(&text)
            ))
        })
    };
    let symbol = match number("value")? {
        clue @ 0..=4 => Symbol::Tile(Tile::Clue(clue as u8)),
        -1 => Symbol::Tile(Tile::Wall),
        -2 => Symbol::Tile(Tile::White),
        -3 => Symbol::Dot,
        -4 => Symbol::Bulb,
        other => {
            return Err(Error::input(format!(
                "the value {other} is out of range; a cell is -4 to 4"
            )));
        }
    };
    board.put((number("y")?, number("x")?), symbol)
}
