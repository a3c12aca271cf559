//! Shows an outcome as `solve` and `decode` do.

use itertools::Itertools;

use super::console::Output;
use super::exit::Exit;
use super::input::Item;
use bulbs::tasks::write::{draw_solution, require_first_picture, write_outcome};
use bulbs::text::counted;
use bulbs::{Board, Cell, Error, Format, Limits, Outcome, Puzzle, Screen, Status};

pub(super) fn exit_for(outcome: &Outcome) -> Exit {
    match outcome.status() {
        Status::Solved => Exit::Success,
        Status::Unsolvable => Exit::Negative,
        _ => Exit::Undecided,
    }
}

/// Says on standard error why an engine gave up, and what is known all the same.
pub(super) fn remark_on(item: Item, outcome: &Outcome, output: &mut Output) {
    let Some(reason) = outcome.reason() else {
        return;
    };
    if let Some(engine) = outcome.fell_back_from() {
        output.remark(
            "note",
            format_args!(
                "{}: fell back from {engine} to native: {reason}",
                item.place()
            ),
        );
    }
    if outcome.status() == Status::Unknown {
        let so_far = match (outcome.flowers(), outcome.bulb_indexes(), outcome.bound()) {
            (Some(flowers), _, Some(bound)) => {
                format!(
                    "; the best so far is {}, and the bound is {bound}",
                    counted(flowers, "flower")
                )
            }
            (_, Some(bulbs), _) => {
                format!("; the best so far has {}", counted(bulbs.len(), "bulb"))
            }
            _ => String::new(),
        };
        output.remark(
            "note",
            format_args!("{}: undecided: {reason}{so_far}", item.place()),
        );
    }
}

/// Names the sites of a garden's placement.
pub(super) fn describe_placement(output: &mut Output, outcome: &Outcome) {
    if let (Some(green), Some(red)) = (outcome.green(), outcome.red()) {
        output.line(format_args!(
            "green at {}; red at {}",
            green.iter().join(", "),
            red.iter().join(", ")
        ));
    }
}

/// A solution that goes with a message. A board stays a text grid, since no cell of it is named.
pub(super) fn labelled_solution(
    output: &mut Output,
    puzzle: &Puzzle,
    outcome: &Outcome,
    screen: Screen,
) {
    draw_solution(&mut output.stdout, puzzle, outcome, screen, true);
}

/// The format for an answer: the one asked for, or else the judge's for the judge's input.
pub(super) fn format_for(item: Item, to: Option<Format>) -> Result<Format, Error> {
    let format = to.unwrap_or(if item.entry.format == Format::Judge {
        Format::Judge
    } else {
        Format::Text
    });
    match (format, &item.entry.puzzle) {
        (Format::Svg, _) => require_first_picture(item.ordinal).map(|()| format),
        (Format::Judge | Format::Text | Format::Html, _) | (_, Puzzle::LightUp(_)) => Ok(format),
        (_, Puzzle::Garden(_)) => Err(format.refuse_garden()),
    }
}

pub(super) fn answer(
    item: Item,
    outcome: &Outcome,
    format: Format,
    screen: Screen,
    limits: &Limits,
    output: &mut Output,
) -> Result<(), Error> {
    if format == Format::Text && outcome.bulb_indexes().is_some() {
        output.start_grid(item.entry.puzzle.size());
    }
    if item.ordinal > 0
        && matches!(
            format,
            Format::Text | Format::Janko | Format::Pzprv3 | Format::TathamSave
        )
    {
        output.stdout.push(b'\n');
    }
    for warning in write_outcome(
        &mut output.stdout,
        format,
        screen,
        &item.entry.puzzle,
        outcome,
        limits,
    )? {
        output.remark("warning", format_args!("{}: {warning}", item.place()));
    }
    Ok(())
}

pub(super) fn solution(output: &mut Output, board: &Board, bulbs: &[Cell], screen: Screen) {
    bulbs::draw::terminal::solution(
        &mut output.stdout,
        board,
        &board.size.indexes(bulbs),
        screen,
    );
}

pub(super) fn remark_on_hearsay(item: Item, unverified: Option<&str>, output: &mut Output) {
    if let Some(claim) = unverified {
        output.remark(
            "note",
            format_args!("{}: unverified: {claim}", item.place()),
        );
    }
}
