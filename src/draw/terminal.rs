//! Pictures made of characters. Colour only adds to them: every fact has a character too.

use std::io::Write;

use anstyle::{Ansi256Color, Style};

use super::scene::{Highlight, Scene, View};
use super::window::Window;
use crate::formats::sheet::Symbol;
use crate::formats::text;
use crate::garden::rules::{Bloom, grow};
use crate::garden::{Garden, Ground, Placement};
use crate::light_up::{Board, Marks, Tile};

/// Where a picture is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// A file or a pipe: one character a cell, so that a board can be read back.
    Plain,
    /// A terminal without colour.
    Monochrome,
    /// A terminal with 256 colours.
    Colour,
}

// Both colours of a cell are always set, so that it looks the same on light and dark terminals.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const WALL: u8 = 236;
const UNLIT: u8 = 252;
const LIT: u8 = 229;
const BULB: u8 = 220;
const WRONG: u8 = 196;
const AMBIGUOUS: u8 = 117;
const REDUNDANT: u8 = 30;
const LAKE: u8 = 25;
const GREEN: [u8; 2] = [151, 28];
const RED: [u8; 2] = [217, 124];

fn paint(out: &mut Vec<u8>, screen: Screen, text: &[u8], (ink, paper): (u8, u8)) {
    if screen == Screen::Colour {
        let style = Style::new()
            .fg_color(Some(Ansi256Color(ink).into()))
            .bg_color(Some(Ansi256Color(paper).into()));
        let _ = write!(out, "{style}{}{style:#}", text.escape_ascii());
    } else {
        out.extend_from_slice(text);
    }
}

/// A board with bulbs. The plain picture needs no allocation, since batches print millions of them.
pub(crate) fn solution(out: &mut Vec<u8>, solved: &Board, bulbs: &[usize], screen: Screen) {
    if screen == Screen::Plain {
        text::write(out, solved, bulbs, &[]);
    } else {
        board(
            out,
            &Scene::new(solved, Marks::of_bulbs(bulbs)),
            &Window::whole(solved.size),
            screen,
        );
    }
}

pub(super) fn board(out: &mut Vec<u8>, scene: &Scene, window: &Window, screen: Screen) {
    if screen == Screen::Plain && scene.highlights.is_empty() && !window.is_labelled {
        return text::write(out, &scene.board, &scene.marks.bulbs, &scene.marks.dots);
    }
    cells(out, &scene.views(), window, screen);
}

/// There is a view for every cell of the window.
pub(super) fn cells(out: &mut Vec<u8>, views: &[View], window: &Window, screen: Screen) {
    rows(out, window, |out, place| {
        let View {
            symbol,
            is_lit,
            highlight,
            is_reason,
        } = views[place];
        let ground = (BLACK, if is_lit { LIT } else { UNLIT });
        let (glyph, colours) = match symbol {
            Symbol::Tile(Tile::White) if highlight == Some(Highlight::Ambiguous) => (b'?', ground),
            _ if highlight == Some(Highlight::NewBulb) => (b'*', ground),
            _ if highlight == Some(Highlight::NewDot) => (b'+', ground),
            _ if highlight == Some(Highlight::SupposedBulb) => (b'o', ground),
            _ if highlight == Some(Highlight::SupposedDot) => (b'x', ground),
            Symbol::Tile(Tile::White) => (if is_lit { b'.' } else { b'_' }, ground),
            Symbol::Tile(wall) => (wall.symbol(), (WHITE, WALL)),
            Symbol::Bulb => (b'*', (BLACK, BULB)),
            Symbol::Dot => (b'+', ground),
        };
        let ([left, right], colours) = match highlight {
            None => (*b"  ", colours),
            Some(Highlight::Wrong) => (*b"[]", (WHITE, WRONG)),
            Some(Highlight::Ambiguous) => (
                if glyph == b'?' { *b"  " } else { *b"??" },
                (BLACK, AMBIGUOUS),
            ),
            Some(Highlight::Redundant) => (*b"()", (WHITE, REDUNDANT)),
            Some(Highlight::NewBulb | Highlight::NewDot) => (*b"<>", (WHITE, GREEN[1])),
            Some(_) if is_reason => (*b"{}", (WHITE, LAKE)),
            Some(_) => (*b"  ", (BLACK, AMBIGUOUS)),
        };
        paint(out, screen, &[left, glyph, right], colours);
    });
}

/// With labels, a cell must be three characters wide. `draw` gets its place in the window.
fn rows(out: &mut Vec<u8>, window: &Window, mut draw: impl FnMut(&mut Vec<u8>, usize)) {
    let margin = window.rows.end.to_string().len();
    // The hundreds of a column's number stand above the rest.
    for scale in [100, 1]
        .into_iter()
        .filter(|&scale| window.is_labelled && window.columns.end >= scale)
    {
        let label = |number: usize| match number / scale {
            0 => String::new(),
            shown if shown >= 100 => format!("{:02}", shown % 100),
            shown => shown.to_string(),
        };
        let labels: String = window
            .columns
            .clone()
            .map(|column| format!("{:>2} ", label(column + 1)))
            .collect();
        let _ = writeln!(out, "{:margin$} {}", "", labels.trim_end());
    }
    let width = window.columns.len();
    for (line, row) in window.rows.clone().enumerate() {
        if window.is_labelled {
            let _ = write!(out, "{:>margin$} ", row + 1);
        }
        (line * width..(line + 1) * width).for_each(|place| draw(out, place));
        out.pop_if(|last| *last == b' ');
        out.push(b'\n');
    }
}

pub(crate) const GARDEN_KEY: &str = "G R doses, g r their ground, * flower, . dry land, ~ lake";

pub(super) fn garden(
    out: &mut Vec<u8>,
    garden: &Garden,
    placement: &Placement,
    window: &Window,
    screen: Screen,
) {
    let growth = grow(garden, placement);
    rows(out, window, |out, cell| {
        let (ground, grown) = (garden.ground[cell], growth.0[cell]);
        let (glyph, colours) = match grown {
            Some((0, Bloom::Green)) => (b'G', (WHITE, GREEN[1])),
            Some((0, Bloom::Red)) => (b'R', (WHITE, RED[1])),
            Some((_, Bloom::Green)) => (b'g', (GREEN[1], GREEN[0])),
            Some((_, Bloom::Red)) => (b'r', (RED[1], RED[0])),
            Some((_, Bloom::Flower)) => (b'*', (BLACK, BULB)),
            None if ground == Ground::Lake => (b'~', (WHITE, LAKE)),
            None => (b'.', (BLACK, UNLIT)),
        };
        let shown = if window.is_labelled {
            0..3
        } else if screen == Screen::Plain {
            1..2
        } else {
            1..3
        };
        paint(out, screen, &[b' ', glyph, b' '][shown], colours);
    });
}
