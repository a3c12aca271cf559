//! Where an encoder's formula has its decisions.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::results::{Decision, decisions};
use crate::formula::read::Numbering;
use crate::puzzle::Puzzle;

const PLACEHOLDERS: [&str; 6] = ["{r}", "{c}", "{r0}", "{c0}", "{n}", "{colour}"];

/// Which variables of an [encoder](crate::Model::encoder_with)'s formula are the decisions.
///
/// It is parsed from `cells`, for DIMACS with a variable for every cell, or from a pattern for their
/// names, such as `x_{r0}_{c0}`. By default they are named and numbered as the puzzle's JSON says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variables(Spec);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Spec {
    #[default]
    Ours,
    Cells,
    Pattern(String),
}

impl Variables {
    pub(crate) const CELLS: Self = Self(Spec::Cells);

    /// The name of each decision in the formula, or why the pattern does not fit the puzzle.
    pub(crate) fn names(&self, puzzle: &Puzzle) -> Result<Vec<String>, String> {
        let decisions = decisions(puzzle).into_iter();
        let Spec::Pattern(pattern) = &self.0 else {
            return Ok(decisions.map(|decision| decision.name).collect());
        };
        let names = (1..)
            .zip(decisions)
            .map(|(number, decision)| fill(pattern, number, &decision));
        let names = names.collect_vec();
        match puzzle {
            Puzzle::LightUp(_) if pattern.contains("{colour}") => {
                Err("--variables has {colour}, but a bulb has none".to_owned())
            }
            _ => match names.iter().duplicates().next() {
                Some(name) => Err(format!(
                    "--variables gives two decisions the name {}; it must tell cells and colours apart",
                    quoted(name)
                )),
                None => Ok(names),
            },
        }
    }

    pub(crate) fn numbering(&self, puzzle: &Puzzle) -> Numbering {
        let size = puzzle.size();
        let number = |decision: Decision| {
            let cells_before = (decision.cell.row() - 1) * size.columns;
            let greens_before = if decision.colour == Some("red") {
                size.area()
            } else {
                0
            };
            (greens_before + cells_before + decision.cell.column()) as u64
        };
        match self.0 {
            Spec::Ours => Numbering::InOrder,
            Spec::Cells => Numbering::Given(decisions(puzzle).into_iter().map(number).collect()),
            Spec::Pattern(_) => Numbering::ByName,
        }
    }
}

fn fill(pattern: &str, number: usize, decision: &Decision) -> String {
    let row = decision.cell.row();
    let column = decision.cell.column();
    let mut name = pattern.replace("{colour}", decision.colour.unwrap_or_default());
    for (placeholder, value) in
        PLACEHOLDERS
            .into_iter()
            .zip([row, column, row - 1, column - 1, number])
    {
        name = name.replace(placeholder, &value.to_string());
    }
    name
}

impl FromStr for Variables {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text == "cells" {
            return Ok(Self::CELLS);
        }
        let has = |placeholder| text.contains(placeholder);
        let names_a_cell = has("{n}") || (has("{r}") || has("{r0}")) && (has("{c}") || has("{c0}"));
        let mut rest = text.to_owned();
        for placeholder in PLACEHOLDERS {
            rest = rest.replace(placeholder, "");
        }
        if names_a_cell && !rest.contains(['{', '}']) && !rest.contains(char::is_whitespace) {
            return Ok(Self(Spec::Pattern(text.to_owned())));
        }
        Err(Error::usage(format!(
            "expected `cells`, or one word that names a cell with some of {}, such as x_{{r0}}_{{c0}}",
            PLACEHOLDERS.join(" ")
        )))
    }
}

/// As it is parsed. The default is empty.
impl fmt::Display for Variables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &self.0 {
            Spec::Ours => "",
            Spec::Cells => "cells",
            Spec::Pattern(pattern) => pattern,
        })
    }
}
