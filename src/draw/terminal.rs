//! Pictures made of characters. Colour only adds to them: every fact has a character too.

use std::io::Write;

use anstyle::{Ansi256Color, Style};

use super::scene::{Highlight, Scene, View};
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
        let style = Style::new().fg_color(Some(Ansi256Color(ink).into())).bg_color(Some(Ansi256Color(paper).into()));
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
        board(out, &Scene::new(solved, Marks::of_bulbs(bulbs)), screen);
    }
}

pub(super) fn board(out: &mut Vec<u8>, scene: &Scene, screen: Screen) {
    if screen == Screen::Plain && scene.highlights.is_empty() {
        return text::write(out, &scene.board, &scene.marks.bulbs, &scene.marks.dots);
    }
    for row in scene.views().chunks(scene.board.size.columns) {
        for &View { symbol, is_lit, highlight } in row {
            let ground = (BLACK, if is_lit { LIT } else { UNLIT });
            let (glyph, colours) = match symbol {
                Symbol::Tile(Tile::White) if highlight == Some(Highlight::Ambiguous) => (b'?', ground),
                Symbol::Tile(Tile::White) => (if is_lit { b'.' } else { b'_' }, ground),
                Symbol::Tile(wall) => (wall.symbol(), (WHITE, WALL)),
                Symbol::Bulb => (b'*', (BLACK, BULB)),
                Symbol::Dot => (b'+', ground),
            };
            let ([left, right], colours) = match highlight {
                None => (*b"  ", colours),
                Some(Highlight::Wrong) => (*b"[]", (WHITE, WRONG)),
                Some(Highlight::Ambiguous) => (if glyph == b'?' { *b"  " } else { *b"??" }, (BLACK, AMBIGUOUS)),
                Some(Highlight::Redundant) => (*b"()", (WHITE, REDUNDANT)),
            };
            paint(out, screen, &[left, glyph, right], colours);
        }
        end_row(out);
    }
}

pub(crate) const GARDEN_KEY: &str = "G R doses, g r their ground, * flower, . dry land, ~ lake";

pub(super) fn garden(out: &mut Vec<u8>, garden: &Garden, placement: &Placement, screen: Screen) {
    let growth = grow(garden, placement);
    for (ground, grown) in garden.ground.chunks(garden.size.columns).zip(growth.0.chunks(garden.size.columns)) {
        for (&ground, &grown) in ground.iter().zip(grown) {
            let (glyph, colours) = match grown {
                Some((0, Bloom::Green)) => (b'G', (WHITE, GREEN[1])),
                Some((0, Bloom::Red)) => (b'R', (WHITE, RED[1])),
                Some((_, Bloom::Green)) => (b'g', (GREEN[1], GREEN[0])),
                Some((_, Bloom::Red)) => (b'r', (RED[1], RED[0])),
                Some((_, Bloom::Flower)) => (b'*', (BLACK, BULB)),
                None if ground == Ground::Lake => (b'~', (WHITE, LAKE)),
                None => (b'.', (BLACK, UNLIT)),
            };
            paint(out, screen, &[glyph, b' '][..if screen == Screen::Plain { 1 } else { 2 }], colours);
        }
        end_row(out);
    }
}

fn end_row(out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b' ');
    out.push(b'\n');
}
