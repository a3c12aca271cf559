//! Model files. A key that is left out has a fixed default, so a file means the same in every
//! release.

use std::collections::BTreeMap;
use std::fmt::Display;

use itertools::Itertools;
use strum::VariantArray;
use toml::{Spanned, Value};

use super::Engine;
use super::definition::{Definition, Encoder, for_boards};
use crate::base::error::Error;
use crate::base::text::{printable, quoted};
use crate::formula::{AtMostOne, Counter, IlpSolver, Target};
use crate::garden::encode::{timeline, waves};
use crate::light_up::encode::{ilp, sat};
use crate::puzzle::PuzzleKind;

const VERSION: i64 = 1;
/// Rewriting a wave recurses through its ancestors, so their number must stay modest.
const WAVE_CAPS: std::ops::RangeInclusive<i64> = 1..=1024;

#[derive(Clone, Copy, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum GardenFormulation {
    Waves,
    Timeline,
}

pub(super) fn parse(name: &str, text: &str) -> Result<Definition, Error> {
    let mut keys = Keys::parse(text)?;
    keys.value(
        "version",
        None,
        &format!("{VERSION}, the one version that this release reads"),
        |value| (value.as_integer() == Some(VERSION)).then_some(()),
    )?;
    let description = keys.value("description", Some(String::new()), "a string", |value| {
        value.as_str().map(String::from)
    })?;
    let puzzle = keys.choice("puzzle", None, PuzzleKind::VARIANTS)?;
    let target = match keys.choice("engine", None, &[Engine::Sat, Engine::Ilp])? {
        Engine::Sat => {
            Target::Sat(keys.choice("objective", Some(Counter::Adder), Counter::VARIANTS)?)
        }
        _ => Target::Ilp(keys.choice("solver", Some(IlpSolver::default()), IlpSolver::VARIANTS)?),
    };
    let (formulation, encoder) = match (puzzle, target) {
        (PuzzleKind::LightUp, Target::Sat(counter)) => {
            let lighting = keys.choice("formulation", None, sat::Lighting::VARIANTS)?;
            let at_most_one = keys.choice(
                "at_most_one",
                Some(AtMostOne::Pairwise),
                AtMostOne::VARIANTS,
            )?;
            let fill = for_boards(move |board, cnf| sat::encode(board, lighting, at_most_one, cnf));
            (format!("sat-{lighting}"), Encoder::Cnf(counter, fill))
        }
        (PuzzleKind::LightUp, Target::Ilp(solver)) => {
            let rows = keys.choice("formulation", None, ilp::Rows::VARIANTS)?;
            let fill = for_boards(move |board, linear| ilp::encode(board, rows, linear));
            (format!("ilp-{rows}"), Encoder::Linear(solver, fill))
        }
        (PuzzleKind::Garden, _) => {
            let formulation = keys.choice("formulation", None, GardenFormulation::VARIANTS)?;
            (
                formulation.to_string(),
                garden_encoder(formulation, &mut keys, target)?,
            )
        }
    };
    keys.finish()?;
    Ok(Definition {
        name: name.to_owned(),
        description,
        puzzle: Some(puzzle),
        encoder,
        formulation,
        is_ours: true,
    })
}

fn garden_encoder(
    formulation: GardenFormulation,
    keys: &mut Keys,
    target: Target,
) -> Result<Encoder, Error> {
    let symmetry_breaking = keys.switch("symmetry_breaking")?;
    Ok(match formulation {
        GardenFormulation::Timeline => {
            let merge_equal_signals = keys.switch("merge_equal_signals")?;
            let options = timeline::Options {
                symmetry_breaking,
                merge_equal_signals,
            };
            Encoder::Timeline(target, options)
        }
        GardenFormulation::Waves => {
            let expected = format!(
                "a whole number from {} to {}",
                WAVE_CAPS.start(),
                WAVE_CAPS.end()
            );
            let cap = keys.value("wave_cap", Some(64), &expected, |value| {
                value.as_integer().filter(|cap| WAVE_CAPS.contains(cap))
            })?;
            Encoder::Waves(
                target,
                waves::Options {
                    symmetry_breaking,
                    cap: cap as usize,
                },
            )
        }
    })
}

/// The keys of a file that have not been read yet, each with its line.
struct Keys {
    unread: BTreeMap<String, (usize, Value)>,
    known: Vec<&'static str>,
}

impl Keys {
    fn parse(text: &str) -> Result<Self, Error> {
        let line_at = |offset: usize| {
            1 + text
                .bytes()
                .take(offset)
                .filter(|&byte| byte == b'\n')
                .count()
        };
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
            let line = error.span().map_or(1, |span| line_at(span.start));
            Error::at(
                line,
                format!("this is not TOML: {}", printable(error.message())),
            )
        })?;
        let unread = table
            .into_iter()
            .map(|(key, value)| (key.get_ref().clone(), (line_at(key.span().start), value)));
        Ok(Self {
            unread: unread.collect(),
            known: Vec::new(),
        })
    }

    fn value<T>(
        &mut self,
        key: &'static str,
        default: Option<T>,
        expected: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<T, Error> {
        self.known.push(key);
        match self.unread.remove(key) {
            Some((line, value)) => read(&value).ok_or_else(|| {
                Error::at(
                    line,
                    format!(
                        "`{key}` is {}, but must be {expected}",
                        quoted(&value.to_string())
                    ),
                )
            }),
            None => default.ok_or_else(|| {
                let misspelt = self
                    .unread
                    .keys()
                    .find(|other| other.to_lowercase().starts_with(&key[..3]));
                let hint = misspelt
                    .map(|other| format!(" (there is {})", quoted(other)))
                    .unwrap_or_default();
                Error::input(format!(
                    "the key `{key}` is missing{hint}; it must be {expected}"
                ))
            }),
        }
    }

    /// A key that is true unless the file says otherwise.
    fn switch(&mut self, key: &'static str) -> Result<bool, Error> {
        self.value(key, Some(true), "true or false", Value::as_bool)
    }

    fn choice<T: Copy + Display>(
        &mut self,
        key: &'static str,
        default: Option<T>,
        choices: &[T],
    ) -> Result<T, Error> {
        let expected = format!(
            "one of {}",
            choices
                .iter()
                .map(|choice| format!("\"{choice}\""))
                .join(", ")
        );
        self.value(key, default, &expected, |value| {
            choices
                .iter()
                .copied()
                .find(|choice| value.as_str() == Some(&choice.to_string()))
        })
    }

    fn finish(self) -> Result<(), Error> {
        let Some((key, (line, _))) = self.unread.iter().min_by_key(|(_, (line, _))| *line) else {
            return Ok(());
        };
        Err(Error::at(
            *line,
            format!(
                "unknown key {}; this formulation takes {}",
                quoted(key),
                self.known.join(", ")
            ),
        ))
    }
}
