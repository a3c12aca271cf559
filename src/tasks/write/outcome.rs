//! The answer in an outcome, in each format but the booklet.

use std::io::Write;

use crate::base::error::Error;
use crate::base::text::counted;
use crate::draw::{Picture, Screen, terminal};
use crate::formats::Format;
use crate::formats::answer::{self, NO_SOLUTION};
use crate::light_up::Marks;
use crate::puzzle::{Puzzle, Status};
use crate::solve::Outcome;

/// Returns a warning for each thing that the format loses.
pub(super) fn write(
    out: &mut Vec<u8>,
    format: Format,
    screen: Screen,
    puzzle: &Puzzle,
    outcome: &Outcome,
) -> Result<Vec<String>, Error> {
    let verdict = match outcome.status() {
        Status::Solved => return write_solution(out, format, screen, puzzle, outcome),
        Status::Unsolvable => NO_SOLUTION,
        _ => "unknown",
    };
    let _ = writeln!(out, "{verdict}");
    Ok(Vec::new())
}

fn write_solution(
    out: &mut Vec<u8>,
    format: Format,
    screen: Screen,
    puzzle: &Puzzle,
    outcome: &Outcome,
) -> Result<Vec<String>, Error> {
    match (format, puzzle) {
        (Format::Judge, _) => answer::write_judge(out, puzzle, outcome.answer.as_ref()),
        (Format::Text, _) => draw(out, puzzle, outcome, screen, std::convert::identity),
        (Format::Svg, _) => out.extend(Picture::of_outcome(puzzle, outcome)?.svg().bytes()),
        (_, Puzzle::Garden(_)) => return Err(format.refuse_garden()),
        (_, Puzzle::LightUp(_)) => {
            let bulbs = outcome.bulb_indexes().unwrap_or_default();
            return format.write(out, puzzle, &Marks::of_bulbs(bulbs));
        }
    }
    Ok(Vec::new())
}

/// Draws the solution in an outcome as text, if it has one. A garden's picture is `adorned` first.
pub(super) fn draw(
    out: &mut Vec<u8>,
    puzzle: &Puzzle,
    outcome: &Outcome,
    screen: Screen,
    adorned: fn(Picture) -> Picture,
) {
    match (puzzle, outcome.bulb_indexes(), outcome.placement()) {
        (Puzzle::LightUp(board), Some(bulbs), _) => terminal::solution(out, board, bulbs, screen),
        (Puzzle::Garden(garden), _, Some(placement)) => {
            let picture = adorned(Picture::of_garden(garden, Some(placement))).text(screen);
            let flowers = counted(outcome.flowers().unwrap_or(0), "flower");
            let _ = writeln!(out, "{picture}{flowers} ({})", terminal::GARDEN_KEY);
        }
        _ => {}
    }
}
