//! Boards and gardens as SVG. Shapes and not only colours carry the meaning, so they print in grey.

use std::fmt::{Display, Write};

use itertools::Itertools;

use super::scene::{Highlight, View};
use super::window::Window;
use crate::base::text::printable;

use crate::formats::sheet::Symbol;
use crate::garden::rules::{Bloom, grow};
use crate::garden::{Garden, Ground, Placement};
use crate::light_up::Tile;

const CELL: usize = 40;
const MARGIN: usize = 12;
const LINE_HEIGHT: usize = 20;
/// The width to allow for a character of a caption.
const CHARACTER_WIDTH: usize = 8;
/// A caption is wrapped at the width of the grids, but not before this many characters.
const SHORTEST_LINE: usize = 80;
pub(super) const INK: &str = "#1d1d1f";

/// Makes any text safe between XML tags.
pub(crate) fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// The elements of a document.
#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub fn add(&mut self, element: std::fmt::Arguments) {
        let _ = writeln!(self.0, "{element}");
    }

    /// `attributes` must be the caller's own; `text` may be anyone's.
    pub fn text(&mut self, (x, y): (impl Display, impl Display), attributes: &str, text: &str) {
        let text = escape(text);
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" {attributes}>{text}</text>"#
        ));
    }

    pub fn finish(self, width: usize, height: usize) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"14\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{}</svg>\n",
            self.0
        )
    }
}

/// A grid at its place on a canvas.
struct Panel<'a> {
    canvas: &'a mut Canvas,
    window: &'a Window,
    left: usize,
    top: usize,
}

impl Panel<'_> {
    fn centre(&self, cell: usize) -> (usize, usize) {
        let (row, column) = self.window.size.position(cell);
        let (row, column) = (
            row - self.window.rows.start,
            column - self.window.columns.start,
        );
        (
            self.left + column * CELL + CELL / 2,
            self.top + row * CELL + CELL / 2,
        )
    }

    fn square(&mut self, cell: usize, side: usize, paint: std::fmt::Arguments) {
        let (x, y) = self.centre(cell);
        self.canvas.add(format_args!(
            r#"<rect x="{}" y="{}" width="{side}" height="{side}" {paint}/>"#,
            x - side / 2,
            y - side / 2
        ));
    }

    fn fill(&mut self, cell: usize, colour: &str) {
        self.square(cell, CELL, format_args!(r#"fill="{colour}""#));
    }

    fn disc(&mut self, (x, y): (usize, usize), radius: usize, fill: &str, stroke: &str) {
        self.canvas.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>"#
        ));
    }

    fn label(&mut self, cell: usize, text: &str, font_size: usize, colour: &str) {
        let (x, y) = self.centre(cell);
        let weight = if font_size > 14 {
            r#" font-weight="bold""#
        } else {
            ""
        };
        let attributes =
            format!(r#"text-anchor="middle" font-size="{font_size}" fill="{colour}"{weight}"#);
        self.canvas
            .text((x, y + font_size * 7 / 20), &attributes, text);
    }

    fn rule_lines(&mut self) {
        let (left, top, rows, columns) = (
            self.left,
            self.top,
            self.window.rows.len(),
            self.window.columns.len(),
        );
        let (width, height) = (columns * CELL, rows * CELL);
        let across = (1..rows).map(|row| format!("M{left} {}h{width}", top + row * CELL));
        let down = (1..columns).map(|column| format!("M{} {top}v{height}", left + column * CELL));
        self.canvas.add(format_args!(
            r##"<path d="{}" stroke="#8a8a8e" fill="none"/>"##,
            across.chain(down).collect::<String>()
        ));
        self.canvas.add(format_args!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="none" stroke="{INK}" stroke-width="3"/>"#));
    }

    fn number_lines(&mut self) {
        for (place, row) in self.window.rows.clone().enumerate() {
            let at = (self.left - 6, self.top + place * CELL + CELL / 2 + 5);
            self.canvas.text(
                at,
                r##"text-anchor="end" fill="#55555a""##,
                &(row + 1).to_string(),
            );
        }
        for (place, column) in self.window.columns.clone().enumerate() {
            let at = (self.left + place * CELL + CELL / 2, self.top - 7);
            self.canvas.text(
                at,
                r##"text-anchor="middle" fill="#55555a""##,
                &(column + 1).to_string(),
            );
        }
    }

    fn board_cell(
        &mut self,
        cell: usize,
        View {
            symbol,
            is_lit,
            highlight,
            is_reason,
        }: View,
    ) {
        let (x, y) = self.centre(cell);
        let symbol = match highlight {
            Some(Highlight::NewBulb) => Symbol::Bulb,
            Some(Highlight::NewDot) => Symbol::Dot,
            _ => symbol,
        };
        match symbol {
            Symbol::Tile(Tile::Wall | Tile::Clue(_)) => self.fill(cell, INK),
            _ if highlight == Some(Highlight::Ambiguous) => self.fill(cell, "#cfe6ff"),
            _ if is_lit => self.fill(cell, "#fff6c8"),
            _ => {}
        }
        match symbol {
            Symbol::Tile(Tile::Clue(bulbs)) => self.label(cell, &bulbs.to_string(), 22, "white"),
            Symbol::Tile(Tile::White) if highlight == Some(Highlight::Ambiguous) => {
                self.label(cell, "?", 20, "#1663b5")
            }
            Symbol::Tile(_) => {}
            Symbol::Bulb => self.disc(self.centre(cell), 12, "#ffcc1f", INK),
            Symbol::Dot => self.disc(self.centre(cell), 2, INK, INK),
        }
        match highlight {
            Some(Highlight::Wrong) => {
                self.square(cell, CELL - 6, format_args!(r##"fill="none" stroke="#f0302a" stroke-width="4""##))
            }
            Some(Highlight::Redundant) => self.disc(self.centre(cell), 16, "none", "#3ddbc4"),
            Some(Highlight::NewBulb | Highlight::NewDot) => {
self.square(cell, CELL - 5, format_args!(r##"fill="none" stroke="#14914a" stroke-width="4""##))
}
Some(Highlight::SupposedBulb) => self.canvas.add(format_args!(
r##"<circle cx="{x}" cy="{y}" r="11" fill="#fff6c8" stroke="{INK}" stroke-width="2" stroke-dasharray="4 3"/>"##
)),
Some(Highlight::SupposedDot) => self.canvas.add(format_args!(
r#"<path d="M{} {}l12 12m0 -12l-12 12" stroke="{INK}" stroke-width="2"/>"#, x - 6, y - 6
)),
Some(Highlight::Ambiguous | Highlight::Reason) | None => {}
}
        if is_reason {
            self.disc((x, y), 16, "none", "#2f8cf0");
        }
    }

    fn garden_cell(&mut self, cell: usize, ground: Ground, grown: Option<(u32, Bloom)>) {
        let (x, y) = self.centre(cell);
        let Some((second, bloom)) = grown else {
            self.fill(
                cell,
                if ground == Ground::Lake {
                    "#4a86c5"
                } else {
                    "#f1ece0"
                },
            );
            if ground == Ground::Lake {
                self.canvas.add(format_args!(
                    r#"<path d="M{} {y}q5 -6 10 0t10 0" stroke="white" fill="none"/>"#,
                    x - 10
                ));
            } else if ground == Ground::Site {
                self.disc((x, y), 15, "none", "#8a8a8e");
            }
            return;
        };
        let (light, dark, letter) = match bloom {
            Bloom::Green => ("#c3e8c0", "#1d6b2a", "G"),
            Bloom::Red => ("#f8c6c0", "#a8201a", "R"),
            Bloom::Flower => ("#fffbe6", INK, ""),
        };
        self.fill(cell, light);
        if second == 0 {
            self.disc((x, y), 15, dark, dark);
            return self.label(cell, letter, 18, "white");
        } else if bloom == Bloom::Flower {
            let petals = [
                (x, y - 10),
                (x + 10, y - 3),
                (x + 6, y + 9),
                (x - 6, y + 9),
                (x - 10, y - 3),
            ];
            petals
                .into_iter()
                .for_each(|petal| self.disc(petal, 6, "#ffcc1f", "#c98f00"));
            self.disc((x, y), 9, "#ffcc1f", "#ffcc1f");
        } else if ground == Ground::Site {
            self.disc((x, y), 15, "none", "#8a8a8e");
        }
        self.label(
            cell,
            &second.to_string(),
            if second < 10_000 { 14 } else { 10 },
            dark,
        );
    }
}

/// Draws `panels` grids side by side, with lines of text below.
fn document(
    window: &Window,
    panels: usize,
    caption: &[String],
    mut draw: impl FnMut(usize, &mut Panel),
) -> String {
    let mut canvas = Canvas::default();
    let gutter = if window.is_labelled {
        CHARACTER_WIDTH * window.rows.end.to_string().len()
    } else {
        0
    };
    let top = if window.is_labelled {
        2 * MARGIN
    } else {
        MARGIN
    };
    let pitch = gutter + window.columns.len() * CELL + 2 * MARGIN;
    for index in 0..panels {
        let mut panel = Panel {
            canvas: &mut canvas,
            window,
            left: index * pitch + MARGIN + gutter,
            top,
        };
        draw(index, &mut panel);
        panel.rule_lines();
        if window.is_labelled {
            panel.number_lines();
        }
    }
    let bottom = top + window.rows.len() * CELL + MARGIN;
    let width = (panels * pitch / CHARACTER_WIDTH).max(SHORTEST_LINE);
    let caption: Vec<_> = caption
        .iter()
        .flat_map(|line| wrapped(line, width))
        .collect();
    for (index, line) in caption.iter().enumerate() {
        canvas.text(
            (MARGIN, bottom + index * LINE_HEIGHT + MARGIN),
            &format!(r#"fill="{INK}""#),
            line,
        );
    }
    let longest = caption
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0);
    canvas.finish(
        (panels * pitch).max(longest * CHARACTER_WIDTH + 2 * MARGIN),
        bottom + caption.len() * LINE_HEIGHT,
    )
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let join = |line: String, word: String| {
        if line.len() + word.len() < width {
            Ok(line + " " + &word)
        } else {
            Err((line, word))
        }
    };
    text.split(' ').map(String::from).coalesce(join).collect()
}

/// One or more scenes of the same board, each with a view for every cell of the window.
pub(super) fn boards(scenes: &[Vec<View>], window: &Window, caption: &[String]) -> String {
    document(window, scenes.len(), caption, |index, panel| {
        window
            .cells()
            .zip(&scenes[index])
            .for_each(|(cell, &view)| panel.board_cell(cell, view));
    })
}

/// With a placement, each cell shows the second at which it was reached.
pub(super) fn garden(
    garden: &Garden,
    placement: Option<&Placement>,
    window: &Window,
    caption: &[String],
) -> String {
    let growth = placement.map(|placement| grow(garden, placement));
    document(window, 1, caption, |_, panel| {
        for (cell, &ground) in garden.ground.iter().enumerate() {
            panel.garden_cell(
                cell,
                ground,
                growth.as_ref().and_then(|growth| growth.0[cell]),
            );
        }
    })
}
