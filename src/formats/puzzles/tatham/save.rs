//! Save files of Simon Tatham's Light Up: records of `KEY     :LENGTH:VALUE`, with the moves so
//! far.

use std::io::Write;

use super::game_id as tatham;
use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::header;
use crate::formats::grid::legend::Symbol;
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;
use crate::formats::remarks::comments;
use crate::formats::remarks::prose::is_comment;
use crate::formats::remarks::titles::Titles;
use crate::light_up::{Board, Marks};

/// The records that a file has at most one of.
const HEADERS: &str = "SAVEFILE VERSION GAME PARAMS CPARAMS SEED HEXSEED DESC PRIVDESC AUXINFO UI TIME NSTATES STATEPOS";
const MOVES: [&str; 3] = ["MOVE", "SOLVE", "RESTART"];

pub(in crate::formats) fn is_start(line: &Line) -> bool {
    line.bare().starts_with("SAVEFILE:")
}

struct Record {
    line: usize,
    key: String,
    value: String,
}

fn read_records(line: &Line, records: &mut Vec<Record>) -> Result<(), Error> {
    let mut rest = line.bare();
    while !rest.is_empty() {
        let parts = rest
            .split_once(':')
            .and_then(|(key, rest)| Some((key, rest.split_once(':')?)));
        let Some((key, Ok(len), tail)) =
            parts.map(|(key, (len, tail))| (key.trim(), len.parse(), tail))
        else {
            return Err(line.error(format!(
                "{} is not a record of the form KEY:LENGTH:VALUE",
                quoted(rest)
            )));
        };
        let (value, tail) = tail
            .split_at_checked(len)
            .ok_or_else(|| line.error(format!("the record {} is cut off", quoted(key))))?;
        records.push(Record {
            line: line.number,
            key: key.to_owned(),
            value: value.to_owned(),
        });
        rest = tail;
    }
    Ok(())
}

pub(in crate::formats) fn read(
    lines: &mut Lines,
    titles: &mut Titles,
) -> Result<Option<Entry>, Error> {
    titles.skip(lines, is_start)?;
    let Some(first) = lines.next()? else {
        return Ok(None);
    };
    let mut records = Vec::new();
    read_records(&first, &mut records)?;
    while let Some(line) = lines.next_if(|line| !is_start(line))? {
        if !is_comment(&line) || comments::is_valid_row(&line) {
            read_records(&line, &mut records)?;
        }
    }
    let missing =
        |what: &str| Error::at(lines.last_number(), format!("the save file lacks {what}"));
    let find = |key: &str| {
        let mut found = records.iter().filter(|record| record.key == key);
        let first = found
            .next()
            .ok_or_else(|| missing(&format!("its {key} record")))?;
        match found.find(|other| other.value != first.value) {
            Some(other) => Err(Error::at(
                other.line,
                format!("this {key} record contradicts line {}", first.line),
            )),
            None => Ok(first),
        }
    };
    let game = find("GAME")?;
    if !header::is_light_up(&game.value) {
        return Err(Error::at(game.line, header::other_puzzle(&game.value)));
    }
    // PARAMS is the setting for the next game, and can differ.
    let (parameters, cells) = (find("CPARAMS")?, find("DESC")?);
    let mut board = Board::unfilled();
    tatham::read(&format!("{}:{}", parameters.value, cells.value), &mut board)
        .map_err(|error| error.or_line(cells.line))?;
    let position = find("STATEPOS")?;
    let Some(made) = position
        .value
        .parse::<usize>()
        .ok()
        .and_then(|states| states.checked_sub(1))
    else {
        return Err(Error::at(
            position.line,
            format!(
                "{} is not a position in the history",
                quoted(&position.value)
            ),
        ));
    };
    // The records after those were undone.
    let history = records
        .iter()
        .filter(|record| MOVES.contains(&record.key.as_str()));
    let history: Vec<_> = history.take(made).collect();
    if history.len() < made {
        return Err(missing("some of its moves"));
    }
    let marks = replay(
        &board,
        history
            .rsplit(|record| record.key == "RESTART")
            .next()
            .unwrap_or_default(),
    )?;
    let warnings = Vec::from_iter(first_unused(&records));
    Ok(Some(Entry {
        marks,
        warnings,
        ..Entry::new(board.into(), Format::TathamSave, first.number)
    }))
}

/// A warning for the first record that the game would not have written.
fn first_unused(records: &[Record]) -> Option<Error> {
    let states = records
        .iter()
        .find(|record| record.key == "NSTATES")
        .and_then(|record| record.value.parse().ok());
    let (mut unseen, mut moves): (Vec<_>, _) = (
        HEADERS.split(' ').collect(),
        1..states.unwrap_or(usize::MAX),
    );
    let unused =
        records.iter().find(
            |record| match unseen.iter().position(|&key| key == record.key) {
                Some(place) => {
                    unseen.swap_remove(place);
                    false
                }
                None => !MOVES.contains(&record.key.as_str()) || moves.next().is_none(),
            },
        )?;
    Some(Error::at(
        unused.line,
        format!(
            "the record {} is unknown, or one too many",
            quoted(&unused.key)
        ),
    ))
}

/// A step toggles a bulb (`Lx,y`) or a dot (`Ix,y`), and removes the other mark.
fn replay(board: &Board, moves: &[&Record]) -> Result<Marks, Error> {
    let mut marked = vec![None; board.size.area()];
    for record in moves {
        for step in record.value.split(';').filter(|&step| step != "S") {
            let parse = || {
                let (kind, place) = step.split_at_checked(1)?;
                let mark = [("L", Symbol::Bulb), ("I", Symbol::Dot)]
                    .into_iter()
                    .find(|&(known, _)| known == kind)?
                    .1;
                let (column, row) = place.split_once(',')?;
                let (row, column) = (row.parse::<u16>().ok()?, column.parse::<u16>().ok()?);
                let cell = board
                    .size
                    .index(Cell::new(usize::from(row) + 1, usize::from(column) + 1))?;
                board.is_white(cell).then_some((cell, mark))
            };
            let (cell, mark) = parse().ok_or_else(|| {
                Error::at(
                    record.line,
                    format!("{} is not a move on a white cell", quoted(step)),
                )
            })?;
            marked[cell] = (marked[cell] != Some(mark)).then_some(mark);
        }
    }
    let with = |mark| {
        (0..marked.len())
            .filter(|&cell| marked[cell] == Some(mark))
            .collect()
    };
    Ok(Marks {
        bulbs: with(Symbol::Bulb),
        dots: with(Symbol::Dot),
    })
}

pub(in crate::formats) fn write(
    out: &mut Vec<u8>,
    board: &Board,
    marks: &Marks,
) -> Result<(), Error> {
    let (mut parameters, cells) = tatham::describe(board)?;
    // The game checks its generator's settings on loading, and the default of 4-way symmetry needs
    // a longer side.
    if board.size.area() == 4 {
        parameters += "s2";
    }
    let step = |kind: char, cell: usize| {
        let (row, column) = board.size.position(cell);
        format!("{kind}{column},{row}")
    };
    let steps = marks
        .bulbs
        .iter()
        .map(|&cell| step('L', cell))
        .chain(marks.dots.iter().map(|&cell| step('I', cell)));
    let moves = steps.collect::<Vec<_>>().join(";");
    let states = if marks.is_empty() { "1" } else { "2" };
    let records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Light Up"),
        ("PARAMS", &parameters),
        ("CPARAMS", &parameters),
        ("DESC", &cells),
        ("NSTATES", states),
        ("STATEPOS", states),
        ("MOVE", &moves),
    ];
    for (key, value) in records.into_iter().filter(|(_, value)| !value.is_empty()) {
        let _ = writeln!(out, "{key:8}:{}:{value}", value.len());
    }
    Ok(())
}
