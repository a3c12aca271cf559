//! Shows an outcome as `solve` and `decode` do.

use itertools::Itertools;

use super::console::Output;
use super::exit::Exit;
use super::input::Item;
use crate::base::error::{Error, counted};
use crate::draw::terminal::{self, Screen};
use crate::draw::{Scene, svg};
use crate::formats::answer::NO_SOLUTION;
use crate::formats::{Format, judge};
use crate::light_up::Marks;
use crate::puzzle::{Puzzle, Solution};
use crate::solve::{Outcome, Status};

pub(super) fn exit_for(outcome: &Outcome) -> Exit {
    match outcome.status() {
        Status::Solved => Exit::Success,
        Status::Unsolvable => Exit::Negative,
        _ => Exit::Undecided,
    }
}

/// Says on standard error why an engine gave up, and what is known all the same.
pub(super) fn remark_on(item: Item, outcome: &Outcome, output: &mut Output) {
    let Some(reason) = outcome.reason() else { return };
    if let Some(engine) = outcome.fell_back_from() {
        output.remark("note", format_args!("{}: fell back from {engine} to native: {reason}", item.place()));
    }
    if outcome.status() == Status::Unknown {
        let so_far = match (outcome.flowers(), outcome.bulb_indexes(), outcome.bound()) {
            (Some(flowers), _, Some(bound)) => {
                format!("; the best so far is {}, and the bound is {bound}", counted(flowers, "flower"))
            }
            (_, Some(bulbs), _) => format!("; the best so far has {}", counted(bulbs.len(), "bulb")),
            _ => String::new(),
        };
        output.remark("note", format_args!("{}: undecided: {reason}{so_far}", item.place()));
    }
}

/// Several SVG documents in one stream would be none.
pub(super) fn require_first_picture(ordinal: u64) -> Result<(), Error> {
    if ordinal > 0 { Err(Error::usage("an SVG file holds one puzzle, so this one is left out")) } else { Ok(()) }
}

/// Writes an answer as the judge expects it.
pub(super) fn judge_answer(output: &mut Output, puzzle: &Puzzle, answer: Option<&Solution>) {
    match (puzzle, answer) {
        (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) => judge::write_bulbs(&mut output.stdout, board, bulbs),
        (_, Some(Solution::Flowers(flowers, _))) => output.line(flowers),
        _ => output.line(NO_SOLUTION),
    }
}

/// Draws the solution in an outcome, if it has one.
pub(super) fn picture(output: &mut Output, puzzle: &Puzzle, outcome: &Outcome, screen: Screen) {
    match (puzzle, outcome.bulb_indexes(), outcome.placement()) {
        (Puzzle::LightUp(board), Some(bulbs), _) => terminal::solution(&mut output.stdout, board, bulbs, screen),
        (Puzzle::Garden(garden), _, Some(placement)) => {
            terminal::garden(&mut output.stdout, garden, placement, screen);
            let flowers = counted(outcome.flowers().unwrap_or(0), "flower");
            output.line(format_args!("{flowers} ({})", terminal::GARDEN_KEY));
        }
        _ => {}
    }
}

/// Names the sites of a garden's placement.
pub(super) fn describe_placement(output: &mut Output, outcome: &Outcome) {
    if let (Some(green), Some(red)) = (outcome.green(), outcome.red()) {
        output.line(format_args!("green at {}; red at {}", green.iter().join(", "), red.iter().join(", ")));
    }
}

/// The format for an answer: the one asked for, or else the judge's for the judge's input.
pub(super) fn format_for(item: Item, to: Option<Format>) -> Result<Format, Error> {
    let format = to.unwrap_or(if item.entry.format == Format::Judge { Format::Judge } else { Format::Text });
    match (format, &item.entry.puzzle) {
        (Format::Svg, _) => require_first_picture(item.ordinal).map(|()| format),
        (Format::Judge | Format::Text, _) | (_, Puzzle::LightUp(_)) => Ok(format),
        (_, Puzzle::Garden(_)) => Err(format.refuse_garden()),
    }
}

pub(super) fn answer(
    item: Item,
    outcome: &Outcome,
    format: Format,
    screen: Screen,
    output: &mut Output,
) -> Result<(), Error> {
    let puzzle = &item.entry.puzzle;
    if item.ordinal > 0 && matches!(format, Format::Text | Format::Janko | Format::Pzprv3 | Format::TathamSave) {
        output.stdout.push(b'\n');
    }
    let marks = || Marks { bulbs: outcome.bulb_indexes().unwrap_or_default().to_vec(), dots: Vec::new() };
    match (outcome.status(), format, puzzle) {
        (Status::Unsolvable, ..) => output.line(NO_SOLUTION),
        (Status::Solved, Format::Judge, _) => judge_answer(output, puzzle, outcome.answer.as_ref()),
        (Status::Solved, Format::Text, _) => picture(output, puzzle, outcome, screen),
        (Status::Solved, Format::Svg, Puzzle::LightUp(board)) => {
            output.stdout.extend(svg::boards(&[Scene::new(board, &marks())], &[]).bytes())
        }
        (Status::Solved, Format::Svg, Puzzle::Garden(garden)) => {
            let flowers = counted(outcome.flowers().unwrap_or(0), "flower");
            let caption = [flowers, "A number is the second of arrival.".to_owned()];
            output.stdout.extend(svg::garden(garden, outcome.placement(), &caption).bytes());
        }
        (Status::Solved, ..) => {
            for warning in format.write(&mut output.stdout, puzzle, &marks())? {
                output.remark("warning", format_args!("{}: {warning}", item.place()));
            }
        }
        _ => output.line("unknown"),
    }
    Ok(())
}
