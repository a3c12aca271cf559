//! Answers given as boards with their bulbs marked.
//!
//! People have many legends, and one's bulb is another's lit cell. So bulbs that break the rules
//! count as an answer only if nothing suggests another legend.

use super::plain::NO_SOLUTION;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::puzzles::text::read as text;
use crate::formats::reader::Reader;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Tile};
use crate::puzzle::{Answer, Puzzle};

fn is_no_solution(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case(NO_SOLUTION)
}

pub(in crate::formats) fn shows_bulbs(text: &str) -> bool {
    let is_row = |line: &&str| {
        !is_no_solution(line)
            && !line.contains(|c: char| c.is_alphabetic() && !text::LEGEND.is_cell(c))
    };
    let has_format_name = ["pzprv3", "SAVEFILE"]
        .iter()
        .any(|name| text.contains(name));
    has_format_name
        || text
            .lines()
            .filter(is_row)
            .any(|row| row.contains(['*', 'L', 'o', 'O', '#', '_', 'x', 'X']) || row.contains(".."))
}

/// An answer may leave walls and clues out, but one that shows another board is
/// [`Answer::Invalid`].
pub(in crate::formats) fn read(
    text: &str,
    puzzles: &[Puzzle],
) -> Result<(Vec<Answer>, Vec<Error>), Error> {
    let lines: Vec<_> = (1..).zip(text.lines()).collect();
    // `solve` puts one blank line between boards, which alone might pass for a stray one.
    let apart: Vec<_> = lines
        .iter()
        .flat_map(|&line| vec![line; 1 + usize::from(line.1.is_empty())])
        .collect();
    let answers = read_lines(&apart, puzzles)
        .ok()
        .filter(|(all, _)| all.len() == puzzles.len());
    answers.map_or_else(|| read_lines(&lines, puzzles), Ok)
}

fn read_lines(
    lines: &[(usize, &str)],
    puzzles: &[Puzzle],
) -> Result<(Vec<Answer>, Vec<Error>), Error> {
    let (mut answers, mut warnings) = (Vec::new(), Vec::new());
    for (index, part) in lines.split(|(_, line)| is_no_solution(line)).enumerate() {
        answers.extend((index > 0).then_some(Answer::NoSolution));
        let relocate = |error: Error| {
            let line = error.line().unwrap_or(1);
            Error::at(
                part.get(line - 1).map_or(line, |&(number, _)| number),
                error.cause(),
            )
        };
        let boards: String = part.iter().flat_map(|&(_, line)| [line, "\n"]).collect();
        for entry in Reader::leaving_doubts(&boards).take_while(|_| !boards.trim().is_empty()) {
            let entry = entry.map_err(relocate)?;
            let mut difference = None;
            if let Some(Puzzle::LightUp(board)) = puzzles.get(answers.len()) {
                require_understood(board, &entry).map_err(relocate)?;
                difference = first_difference(board, &entry);
            }
            answers.push(match difference {
                Some(how) => Answer::Invalid(relocate(Error::at(
                    entry.line,
                    format!("it answers another board, {how}"),
                ))),
                None => Answer::Bulbs(entry.puzzle.size().cells(&entry.marks.bulbs)),
            });
            warnings.extend(entry.warnings.into_iter().map(relocate));
        }
    }
    Ok((answers, warnings))
}

/// Whether an answer of the size `shown` may hold the board turned, padded to a square, or in a
/// frame.
fn may_hold(shown: Size, board: Size) -> bool {
    let side = board.rows.max(board.columns);
    let framed = |width| Size::new(board.rows + width, board.columns + width);
    [
        Size::new(board.columns, board.rows),
        Size::new(side, side),
        framed(1),
        framed(2),
    ]
    .contains(&shown)
}

/// Refuses an answer that may be right by another legend, or in another layout.
pub(crate) fn require_understood(board: &Board, answer: &Entry) -> Result<(), Error> {
    let refuse = |cause: String| Err(Error::at(answer.line, cause));
    let shown = match &answer.puzzle {
        Puzzle::LightUp(shown) if shown.size == board.size => shown,
        Puzzle::LightUp(shown) if !may_hold(shown.size, board.size) => return Ok(()),
        other => {
            return refuse(format!(
                "the answer is {}, but the board is {}",
                other.size(),
                board.size
            ));
        }
    };
    let (bulbs, dots) = (&answer.marks.bulbs, &answer.marks.dots);
    let solves = |bulbs: &[usize]| Referee::default().verify(board, bulbs).is_ok();
    let added: Vec<_> = board
        .whites()
        .filter(|&cell| !shown.is_white(cell))
        .collect();
    let sign = if answer.mixes_symbols {
        "has two characters for a bulb or for a wall".to_owned()
    } else if let Some(&cell) = added.first().filter(|_| bulbs.is_empty() || solves(&added)) {
        format!(
            "has a wall or a clue at {}, which is white",
            board.size.cell(cell)
        )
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
    refuse(format!(
        "the answer is not judged, as it {sign}; write `*` for a bulb and `.` for any other white cell"
    ))
}

/// How the board of an answer differs. It may leave out walls and numbers, but not add or change
/// any.
fn first_difference(board: &Board, answer: &Entry) -> Option<String> {
    let Puzzle::LightUp(shown) = &answer.puzzle else {
        return None;
    };
    if shown.size != board.size {
        return Some(format!("which is {} and not {}", shown.size, board.size));
    }
    // An `x` means "no bulb" where walls have another character, or empty cells have no other.
    let has_no_empty_cell = shown.whites().count() == answer.marks.bulbs.len();
    let crosses = if answer.doubts.legend.is_some() || has_no_empty_cell {
        &answer.doubts.crosses[..]
    } else {
        &[]
    };
    let fits = |cell: usize| match shown.tiles[cell] {
        Tile::White => true,
        Tile::Wall => !board.is_white(cell) || crosses.binary_search(&cell).is_ok(),
        clue => clue == board.tiles[cell],
    };
    let cell = (0..board.size.area()).find(|&cell| !fits(cell))?;
    Some(format!("which differs at {}", board.size.cell(cell)))
}
