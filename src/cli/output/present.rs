//! Shows an outcome as `solve` and `decode` do.

use itertools::Itertools;

use crate::cli::exit::Exit;
use crate::cli::input::Item;
use crate::cli::output::console::Output;
use bulbs::draw::{Picture, Screen};
use bulbs::text::counted;
use bulbs::{Board, Cell, Error, Format, Limits, Outcome, Puzzle, Status, Writer, Written};

pub(in crate::cli) fn exit_for(outcome: &Outcome) -> Exit {
    match outcome.status() {
        Status::Solved => Exit::Success,
        Status::Unsolvable => Exit::Negative,
        _ => Exit::Undecided,
    }
}

/// Says on standard error why an engine gave up, and what is known all the same.
pub(in crate::cli) fn remark_on(item: Item, outcome: &Outcome, output: &mut Output) {
    if let Some((engine, stop)) = outcome.fell_back_from().zip(outcome.fell_back_because()) {
        note(
            item,
            format_args!("fell back from {engine} to native: {stop}"),
            output,
        );
    }
    if let Some(stop) = outcome.stop() {
        let so_far = best_so_far(outcome).unwrap_or_default();
        note(item, format_args!("undecided: {stop}{so_far}"), output);
    }
}

fn best_so_far(outcome: &Outcome) -> Option<String> {
    if let Some((flowers, bound)) = outcome.flowers().zip(outcome.bound()) {
        let flowers = counted(flowers, "flower");
        return Some(format!(
            "; the best so far is {flowers}, and the bound is {bound}"
        ));
    }
    let bulbs = counted(outcome.bulbs()?.len(), "bulb");
    Some(format!("; the best so far has {bulbs}"))
}

/// A remark on one puzzle, after its place.
pub(in crate::cli) fn note(item: Item, text: impl std::fmt::Display, output: &mut Output) {
    output.remark("note", format_args!("{}: {text}", item.place()));
}

/// Names the sites of a garden's placement.
pub(in crate::cli) fn describe_placement(output: &mut Output, outcome: &Outcome) {
    if let (Some(green), Some(red)) = (outcome.green(), outcome.red()) {
        output.line(format_args!(
            "green at {}; red at {}",
            green.iter().join(", "),
            red.iter().join(", ")
        ));
    }
}

/// A solution that goes with a message. A board stays a text grid, since no cell of it is named.
pub(in crate::cli) fn labelled_solution(
    output: &mut Output,
    puzzle: &Puzzle,
    outcome: &Outcome,
    screen: Screen,
) {
    if let Ok(written) = Written::labelled(puzzle, outcome, screen) {
        output.text(&written.text);
    }
}

/// The format for an answer: the one asked for, or else the judge's for the judge's input.
pub(in crate::cli) fn format_for(item: Item, to: Option<Format>) -> Result<Format, Error> {
    let format = to.unwrap_or(if item.entry.format() == Format::Judge {
        Format::Judge
    } else {
        Format::Text
    });
    Writer::new(format)
        .after_answers(item.ordinal)
        .require_room_for_solution(item.entry.puzzle())?;
    Ok(format)
}

pub(in crate::cli) fn answer(
    item: Item,
    outcome: &Outcome,
    format: Format,
    screen: Screen,
    limits: &Limits,
    output: &mut Output,
) -> Result<(), Error> {
    let puzzle = item.entry.puzzle();
    let mut writer = Writer::new(format)
        .screen(screen)
        .after_answers(item.ordinal);
    match (format, puzzle, outcome.status()) {
        (Format::Html, ..) => writer = writer.limits(limits.clone()),
        (Format::Text, Puzzle::LightUp(_), Status::Solved) => output.start_grid(puzzle.size()),
        _ => {}
    }
    for warning in writer.outcome(&mut output.stdout, puzzle, outcome)? {
        output.remark("warning", format_args!("{}: {warning}", item.place()));
    }
    writer.finish(&mut output.stdout)
}

pub(in crate::cli) fn solution(output: &mut Output, board: &Board, bulbs: &[Cell], screen: Screen) {
    output.text(&Picture::of_bulbs(board, bulbs).text(screen));
}

pub(in crate::cli) fn remark_on_hearsay(item: Item, unverified: Option<&str>, output: &mut Output) {
    if let Some(claim) = unverified {
        note(item, format_args!("unverified: {claim}"), output);
    }
}
