//! Answers given as boards with their bulbs marked.
//!
//! People have many legends, and one's bulb is another's lit cell. So bulbs that break the rules count as an
//! answer only if nothing suggests another legend.

use super::answer::{Answers, NO_SOLUTION};
use super::entry::Entry;
use super::format::Format;
use super::reader::{Hints, Reader};
use super::text;
use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Tile};
use crate::puzzle::{Puzzle, Solution};

fn is_no_solution(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case(NO_SOLUTION)
}

pub(super) fn shows_bulbs(text: &str) -> bool {
    let is_row =
        |line: &&str| !is_no_solution(line) && !line.contains(|c: char| c.is_alphabetic() && !text::LEGEND.is_cell(c));
    let has_format_name = ["pzprv3", "SAVEFILE"].iter().any(|name| text.contains(name));
    has_format_name
        || text
            .lines()
            .filter(is_row)
            .any(|row| row.contains(['*', 'L', 'o', 'O', '#', '_', 'x', 'X']) || row.contains(".."))
}

/// Only the bulbs of each board are taken, since answers often leave the puzzle out.
pub(super) fn read(text: &str, puzzles: &[Puzzle]) -> Result<(Answers, Vec<Error>), Error> {
    let lines: Vec<_> = (1..).zip(text.lines()).collect();
    // `solve` puts one blank line between boards, which alone might pass for a stray one.
    let apart: Vec<_> = lines.iter().flat_map(|&line| vec![line; 1 + usize::from(line.1.is_empty())]).collect();
    let answers = read_lines(&apart, puzzles).ok().filter(|(all, _)| all.len() == puzzles.len());
    answers.map_or_else(|| read_lines(&lines, puzzles), Ok)
}

fn read_lines(lines: &[(usize, &str)], puzzles: &[Puzzle]) -> Result<(Answers, Vec<Error>), Error> {
    let (mut answers, mut warnings) = (Vec::new(), Vec::new());
    for (index, part) in lines.split(|(_, line)| is_no_solution(line)).enumerate() {
        answers.extend((index > 0).then_some(None));
        let relocate = |error: Error| {
            let line = error.line().unwrap_or(1);
            Error::at(part.get(line - 1).map_or(line, |&(number, _)| number), error.cause())
        };
        let boards: String = part.iter().flat_map(|&(_, line)| [line, "\n"]).collect();
        for entry in Reader::with_hints(boards.as_bytes(), Hints::default())?.take_while(|_| !boards.trim().is_empty())
        {
            let mut entry = entry.map_err(relocate)?;
            if let Some(Puzzle::LightUp(board)) = puzzles.get(answers.len()) {
                require_understood(board, &entry).map_err(relocate)?;
                if let Some(cell) = first_contradiction(board, &entry.puzzle) {
                    let cause =
                        format!("the answer shows another board, which differs at {cell}; only its bulbs are judged");
                    entry.warnings.push(Error::at(entry.line, cause));
                }
            }
            warnings.extend(entry.warnings.into_iter().map(relocate));
            answers.push(Some(Solution::Bulbs(entry.marks.bulbs)));
        }
    }
    Ok((answers, warnings))
}

/// Refuses an answer of another size, or one that may be right by another legend.
pub(crate) fn require_understood(board: &Board, answer: &Entry) -> Result<(), Error> {
    let refuse = |cause: String| Err(Error::at(answer.line, cause));
    let shown = match &answer.puzzle {
        Puzzle::LightUp(shown) if shown.size == board.size => shown,
        other => return refuse(format!("the answer is {}, but the board is {}", other.size(), board.size)),
    };
    let (bulbs, dots) = (&answer.marks.bulbs, &answer.marks.dots);
    let solves = |bulbs: &[usize]| Referee::default().verify(board, bulbs).is_ok();
    let sign = if answer.mixes_symbols {
        "has two characters for a bulb or for a wall".to_owned()
    } else if let Some(cell) = board.whites().find(|&cell| !shown.is_white(cell)) {
        format!("has a wall or a clue at {}, which is white", board.size.cell(cell))
    } else if !dots.is_empty()
        && (bulbs.is_empty() || bulbs.len() + dots.len() == board.whites().count() && solves(dots))
    {
        "may have `+` for a bulb".to_owned()
    } else if !answer.warnings.is_empty() && answer.format == Format::Text && bulbs.is_empty() {
        "has no bulb, though the text beside it may name some".to_owned()
    } else {
        return Ok(());
    };
    if solves(bulbs) {
        return Ok(());
    }
    refuse(format!("the answer is not judged, as it {sign}; write `*` for a bulb and `.` for any other white cell"))
}

/// An answer may leave out walls and numbers, but not add or change any.
fn first_contradiction(board: &Board, shown: &Puzzle) -> Option<Cell> {
    let Puzzle::LightUp(shown) = shown else { return None };
    let fits = |(&tile, &shown)| shown == tile || shown == Tile::White || shown == Tile::Wall && tile != Tile::White;
    board.tiles.iter().zip(&shown.tiles).position(|pair| !fits(pair)).map(|index| board.size.cell(index))
}
