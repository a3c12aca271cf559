//! Every line of input is used, reported, or plainly a comment.
//!
//! One line of a valid file is damaged. The file then reads as before or with a message, unless the
//! damage is itself valid. That is judged here without the reader's help: see
//! [`Sample::is_valid_edit`].

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::base::random::{Rng, seeded};
use crate::garden::families as gardens;
use crate::light_up::Tile;

const CHARACTERS: &[u8] = b"BBWabz?!-=|:/ ,#._*+xLo0123459";
const JUNK: [&str; 5] = ["hello there", "???", "BBB", "12 monkeys", "the end."];
/// Lines that hold a puzzle or a row, so that dropping one is a loss even if the rest reads as
/// before.
const FOREIGN: [&str; 6] = [
    "3x2:aBd",
    "https://puzz.link/p?akari/3/2/g.j",
    ".#./...",
    "#./..",
    "- x - o - 1 - - -",
    "-2 -1 -2",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Written(Format),
    OneLine,
    Spaced,
    Sized,
    Boxed,
    SiteBlock,
    History,
    Garden,
}

fn board(rng: &mut Rng) -> (Puzzle, Marks) {
    let size = Size::new(rng.random_range(3..7), rng.random_range(3..7));
    let choices = [
        Tile::White,
        Tile::White,
        Tile::White,
        Tile::Wall,
        Tile::Wall,
        Tile::Clue(0),
        Tile::Clue(2),
    ];
    let mut tiles: Vec<_> = (0..size.area())
        .map(|_| *choices.choose(rng).unwrap())
        .collect();
    (1..3).for_each(|column| tiles[column] = Tile::White);
    (
        Board { size, tiles }.into(),
        Marks::of_bulbs(&[2][..rng.random_range(0..2)]),
    )
}

fn one_puzzle(style: Style, rng: &mut Rng) -> String {
    let (puzzle, marks) = board(rng);
    let (size, write) = (puzzle.size(), |format| {
        written(format, &puzzle, &marks).unwrap()
    });
    let spread = |row: &str, between: &str| {
        row.chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(between)
    };
    let grid = write(Format::Text);
    match style {
        Style::Written(Format::Judge) => write(Format::Judge)[2..].to_owned(),
        Style::Written(Format::Text) => grid + "\n\n",
        Style::Written(format) => write(format),
        Style::OneLine => grid.trim_end().replace('\n', "/") + "\n",
        Style::Spaced => {
            grid.lines()
                .map(|row| spread(row, " ") + "\n")
                .collect::<String>()
                + "\n\n"
        }
        Style::Sized => format!("{} {}\n{grid}\n", size.rows, size.columns),
        Style::Boxed => {
            let edge = "+-".repeat(size.columns) + "+\n";
            let row = |row| {
                format!(
                    "|{}|\n{edge}",
                    spread(row, "|").replace('.', " ").replace('*', "L")
                )
            };
            format!("{edge}{}\n", grid.lines().map(row).collect::<String>())
        }
        Style::SiteBlock => {
            let rows = write(Format::Janko).split_once('\n').unwrap().1.to_owned();
            let problem = rows.replace('o', "-");
            format!("begin\npuzzle akari\nproblem\n{problem}solution\n{rows}moves\nZ;ab\nend\n")
        }
        Style::History => {
            write(Format::Pzprv3)
                + "history:{\n \"type\": \"pzpr\",\n \"datas\": [\n  \"CS,1,1,0,1\"\n ]\n}\n"
        }
        Style::Garden => {
            written(
                Format::Judge,
                &gardens::any_family(rng, 6, 10).into(),
                &Marks::default(),
            )
            .unwrap()
                + "\n"
        }
    }
}

fn damaged(line: &str, rng: &mut Rng) -> String {
    let (at, len) = (rng.random_range(0..=line.len()), rng.random_range(1..5));
    let new: String = (0..len)
        .map(|_| char::from(*CHARACTERS.choose(rng).unwrap()))
        .collect();
    let (before, after, rest) = (
        &line[..at],
        &line[at..],
        line.get(at + len..).unwrap_or_default(),
    );
    match rng.random_range(0..4) {
        0 => format!("{before}{new}{rest}"),
        1 => format!("{before}{new}{after}"),
        2 => format!("{before}{rest}"),
        _ => before.to_owned(),
    }
}

type Reading = Vec<(Puzzle, Marks)>;

/// What the lines hold, or `None` if there is a message.
fn silent_reading(lines: &[String]) -> Option<Reading> {
    let entries = read(lines.join("\n").as_bytes(), None).ok()?;
    entries
        .into_iter()
        .map(|entry| {
            entry
                .warnings
                .is_empty()
                .then_some((entry.puzzle, entry.marks))
        })
        .collect()
}

/// The judge's format has no rule on line breaks, so by chance a damaged file is a whole other one.
fn uses_every_number(lines: &[String], reading: &Reading) -> bool {
    let puzzles: Vec<_> = reading.iter().map(|(puzzle, _)| puzzle.clone()).collect();
    let numbers = |text: &str| {
        text.replace(',', " ")
            .split_whitespace()
            .map(str::parse::<i32>)
            .collect::<Vec<_>>()
    };
    numbers(&lines.join(" ")) == numbers(&String::from_utf8_lossy(&judge::input_file(&puzzles)))
}

struct Sample {
    style: Style,
    lines: Vec<String>,
    reading: Reading,
}

impl Sample {
    fn new(style: Style, rng: &mut Rng) -> Self {
        let count = rng.random_range(1..4);
        let head = if style == Style::Written(Format::Judge) {
            format!("{count}\n")
        } else {
            String::new()
        };
        let text = (0..count).fold(head, |text, _| text + &one_puzzle(style, rng));
        let lines: Vec<_> = text.lines().map(String::from).collect();
        let reading = silent_reading(&lines).unwrap_or_else(|| panic!("not read cleanly:\n{text}"));
        assert_eq!(reading.len(), count, "{text}");
        Self {
            style,
            lines,
            reading,
        }
    }

    /// Whether someone could have meant `new` in place of `old`, and the file to hold `reading`.
    fn is_valid_edit(&self, old: &str, new: &str, reading: &Reading) -> bool {
        let sizes = |reading: &Reading| {
            reading
                .iter()
                .map(|(puzzle, _)| puzzle.size())
                .collect::<Vec<_>>()
        };
        let bare = new.trim_matches([' ', ',']);
        let is_text = matches!(
            self.style,
            Style::Written(Format::Text) | Style::Spaced | Style::OneLine
        );
        let is_grid = |line: &str| line.chars().all(|c| "._#Xx*LoO+01234/ ,".contains(c));
        let is_comment = bare.starts_with("//")
            || match is_text {
                true => {
                    bare.trim_start_matches('#')
                        .strip_prefix([' ', ','])
                        .is_some_and(|_| bare.starts_with('#'))
                        && !bare.contains(" .")
                }
                false => bare.starts_with('#'),
            };
        // A line that is a whole puzzle says its own size, and a text grid's rows say how many they
        // are.
        let is_whole = match self.style {
            Style::Written(Format::Tatham | Format::PuzzLink) => true,
            Style::OneLine => is_grid(new),
            _ => false,
        };
        let is_new_grid =
            old.is_empty() && is_grid(new) && (is_text || reading.len() > self.reading.len());
        let is_row_for_size =
            matches!(self.style, Style::Sized | Style::Garden) && old.contains(' ') && is_grid(new);
        sizes(reading) == sizes(&self.reading)
            || bare.is_empty()
            || is_comment
            || is_whole && reading.len() == self.reading.len()
            || is_new_grid
            || is_row_for_size
    }
}

fn each_sample(mut test: impl FnMut(&Sample, &mut Rng)) {
    let others = [
        Style::OneLine,
        Style::Spaced,
        Style::Sized,
        Style::Boxed,
        Style::SiteBlock,
        Style::History,
        Style::Garden,
    ];
    for (stream, style) in (0..).zip(READABLE.map(Style::Written).into_iter().chain(others)) {
        let mut rng = seeded(11, stream);
        for _ in 0..60 {
            test(&Sample::new(style, &mut rng), &mut rng);
        }
    }
}

#[test]
fn a_damaged_line_changes_nothing_or_is_reported() {
    let mut misread = Vec::new();
    each_sample(|sample, rng| {
        for _ in 0..150 {
            let (mut lines, at) = (
                sample.lines.clone(),
                rng.random_range(0..sample.lines.len()),
            );
            lines[at] = damaged(&lines[at], rng);
            let Some(reading) = silent_reading(&lines) else {
                continue;
            };
            if !sample.is_valid_edit(&sample.lines[at], &lines[at], &reading)
                && !uses_every_number(&lines, &reading)
            {
                misread.push(format!(
                    "{:?}: {:?} for {:?} at {at} of {lines:?}",
                    sample.style, lines[at], sample.lines[at]
                ));
            }
        }
    });
    assert!(
        misread.is_empty(),
        "{} were misread:\n{}",
        misread.len(),
        misread[..misread.len().min(40)].join("\n")
    );
}

#[test]
fn an_inserted_line_is_used_or_reported() {
    let mut lost = Vec::new();
    each_sample(|sample, rng| {
        for at in 0..=sample.lines.len() {
            let extra = *[JUNK.choose(rng), FOREIGN.choose(rng)]
                .choose(rng)
                .unwrap()
                .unwrap();
            let mut lines = sample.lines.clone();
            lines.insert(at, extra.to_owned());
            let Some(reading) = silent_reading(&lines) else {
                continue;
            };
            // A word among a site block's moves may be one.
            let is_move = sample.style == Style::SiteBlock && extra == "BBB";
            if reading.len() != sample.reading.len() + 1 && !is_move {
                lost.push(format!(
                    "{:?}: {extra:?} at {at} of {lines:?}",
                    sample.style
                ));
            }
        }
    });
    assert!(
        lost.is_empty(),
        "{} were lost:\n{}",
        lost.len(),
        lost[..lost.len().min(40)].join("\n")
    );
}
