//! Works out a file's format from its first telling line. One file has one format, though game IDs
//! and links may mix.

use crate::base::error::Error;
use crate::formats::format::Format;
use crate::formats::grid::legend::cells;
use crate::formats::grid::numbers;
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;
use crate::formats::puzzles::janko;
use crate::formats::puzzles::json::stream as json;
use crate::formats::puzzles::legup;
use crate::formats::puzzles::one_line;
use crate::formats::puzzles::pzprv3;
use crate::formats::puzzles::tatham::save;
use crate::formats::puzzles::text::boxed;
use crate::formats::puzzles::text::read as text;
use crate::formats::remarks::comments;
use crate::formats::remarks::prose::{is_comment, is_prose};
use crate::formats::remarks::titles::{Titles, unrecognised};
use crate::light_up::Board;

/// Leaves `lines` at the start of the first puzzle. `given` is the user's word on the format.
pub(in crate::formats) fn detect(
    lines: &mut Lines,
    titles: &mut Titles,
    given: Option<Format>,
) -> Result<Format, Error> {
    // Lines such as `###`, which are rows if a text grid follows and comments if anything else
    // does.
    let mut doubtful = 0;
    let format = loop {
        let starts_section = lines.peek(doubtful)?.is_some_and(janko::is_problem_heading);
        if starts_section
            && lines
                .peek(doubtful + 1)?
                .is_some_and(|row| janko::LEGEND.covers(row))
        {
            break Format::Janko;
        }
        let Some(line) = lines
            .peek(doubtful)?
            .filter(|_| doubtful <= Board::MAX_SIDE)
        else {
            if doubtful == 0 {
                return Err(titles.no_puzzle());
            }
            break Format::Text;
        };
        if json::is_start(line) {
            break Format::Json;
        } else if legup::is_start(line) {
            break Format::Legup;
        } else if save::is_start(line) {
            break Format::TathamSave;
        } else if pzprv3::is_start(line) {
            break Format::Pzprv3;
        } else if !is_comment(line) && one_line::holds_puzzle(&line.text) {
            break Format::Tatham;
        } else if comments::is_worded_comment(line) || is_prose(line) && !starts_with_numbers(line)
        {
            lines
                .remove(doubtful)
                .map(|title| titles.add(title))
                .transpose()?;
        } else if is_comment(line) {
            doubtful += 1;
        } else if let Some(format) = given {
            break format;
        } else {
            break grid_or_numbers(lines, doubtful)?;
        }
    };
    let format = given.unwrap_or(format);
    if format != Format::Text {
        titles.lines.extend(
            (0..doubtful)
                .filter_map(|_| lines.remove(0))
                .filter(comments::is_valid_row),
        );
    }
    Ok(format)
}

/// A damaged first line of numbers is no title.
fn starts_with_numbers(line: &Line) -> bool {
    numbers::words(&line.text)
        .take(2)
        .filter_map(numbers::parse)
        .count()
        == 2
}

/// What a line among the first of a file suggests.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// Only digits from 0 to 4: numbers, or a row of clues.
    Clues,
    Numbers,
    /// A row with a `-` for a white cell.
    Dashes,
    /// A row that both the text and the janko format could have, such as `x 1`.
    Crosses,
    /// Any other row, or a good try at one.
    Row,
    Other,
}

fn look(line: &Line) -> Look {
    let words = || numbers::words(&line.text).take(Board::MAX_SIDE);
    // `1.0` and `.2` are rows when they stand alone.
    let is_number =
        |word: &str| word.parse::<f64>().is_ok() && !word.starts_with('.') && !word.ends_with('.');
    let is_lone_row = words().nth(1).is_none() && text::LEGEND.covers(line);
    let is_janko_row = janko::LEGEND.covers(line);
    if cells(line).all(|c| ('0'..='4').contains(&c)) {
        Look::Clues
    } else if !is_lone_row
        && words().all(is_number)
        && !(text::LEGEND.covers(line) && line.text.contains('#'))
    {
        Look::Numbers
    } else if is_janko_row {
        if line.text.contains('-') {
            Look::Dashes
        } else {
            Look::Crosses
        }
    } else if boxed::is_edge(line)
        || cells(line).any(|c| "._#*+XxLoO".contains(c)) && !is_prose(line)
    {
        Look::Row
    } else {
        Look::Other
    }
}

fn grid_or_numbers(lines: &mut Lines, first: usize) -> Result<Format, Error> {
    let is_telling_row = |row: &&Line| {
        text::LEGEND.covers(row) && cells(row).any(|c| !c.is_ascii_digit() && c != '#')
    };
    let mut width_above = None;
    for index in 0..first {
        width_above = lines
            .peek(index)?
            .filter(is_telling_row)
            .map(|row| cells(row).count())
            .or(width_above);
    }
    let Some(line) = lines.peek(first)? else {
        return Ok(Format::Text);
    };
    let (size, first_width) = (numbers::sizes(&line.text), cells(line).count());
    match look(line) {
        Look::Clues if width_above == Some(first_width) => return Ok(Format::Text),
        // The header of a garden 4 wide is as long as its rows. As a row it would have a 4 on the
        // board's edge.
        Look::Clues
            if first_width == 4
                && numbers::words(&line.text).nth(1) == Some("4")
                && !line.text.contains('0') =>
        {
            return Ok(Format::Judge);
        }
        Look::Clues => {}
        Look::Numbers if size.is_some() => {}
        Look::Numbers => return Ok(Format::Judge),
        Look::Other
            if numbers::words(&line.text)
                .next()
                .and_then(numbers::parse)
                .is_some() =>
        {
            return Ok(Format::Judge);
        }
        Look::Other => return Err(unrecognised(line)),
        Look::Dashes | Look::Crosses | Look::Row => return Ok(Format::Text),
    }
    // The first line is a size, a row of clues or the judge's, and the first telling row decides.
    let promised = size.as_ref().and_then(|size| size.last().copied());
    let janko_rows = size.filter(|size| size.len() == 2).map(|size| size[0]);
    let (mut rows, mut has_crosses, mut are_as_promised) = (0, false, true);
    for index in first + 1..=first + Board::MAX_SIDE {
        let Some(row) = lines.peek(index)? else { break };
        let width = cells(row).count();
        let fits = width == first_width || Some(width) == promised;
        match look(row) {
            _ if is_comment(row) && (is_prose(row) || !fits) => continue,
            Look::Dashes if janko_rows.is_some() => return Ok(Format::Janko),
            Look::Row | Look::Dashes if fits || rows == 0 => return Ok(Format::Text),
            Look::Crosses if fits => has_crosses = true,
            Look::Clues if fits => {}
            _ => {
                are_as_promised = false;
                break;
            }
        }
        are_as_promised &= Some(width) == promised;
        rows += 1;
    }
    Ok(match (janko_rows, has_crosses) {
        (Some(promised_rows), _) if are_as_promised && rows == promised_rows => Format::Janko,
        (_, true) => Format::Text,
        (_, false) => Format::Judge,
    })
}
