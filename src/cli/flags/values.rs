//! Parsers for the flags that name one of the library's choices, such as a format or an engine.

use std::sync::LazyLock;

use bulbs::{Engine, Format, Objective, PuzzleKind};
use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

pub(in crate::cli) fn format() -> impl TypedValueParser<Value = Format> {
    EnumValueParser::new().map(|FormatValue(format)| format)
}

pub(in crate::cli) fn output_format() -> impl TypedValueParser<Value = Format> {
    let formats = Format::VARIANTS.iter().copied();
    let writable = formats.filter(|format| format.is_writable());
    PossibleValuesParser::new(writable.map(possible_value)).try_map(|name| name.parse::<Format>())
}

/// For a flag that takes other words too.
pub(in crate::cli) fn format_named(text: &str) -> Result<Format, String> {
    FormatValue::from_str(text, false).map(|FormatValue(format)| format)
}

pub(in crate::cli) fn puzzle_kind() -> impl TypedValueParser<Value = PuzzleKind> {
    EnumValueParser::new().map(|kind| match kind {
        KindValue::LightUp => PuzzleKind::LightUp,
        KindValue::Garden => PuzzleKind::Garden,
    })
}

pub(in crate::cli) fn engine() -> impl TypedValueParser<Value = Engine> {
    let engines = [
        (
            "native",
            "Search and matching on the grid itself; the fastest",
        ),
        ("sat", "A SAT model, solved by varisat"),
        ("ilp", "An integer program, solved through good_lp"),
        (
            "auto",
            "Native first, with turns for the others if it takes long",
        ),
    ];
    explained(engines).try_map(|name| name.parse::<Engine>())
}

pub(in crate::cli) fn objective() -> impl TypedValueParser<Value = Objective> {
    let objectives = [
        ("any", "Any solution"),
        ("fewest", "A solution with the fewest bulbs"),
        ("most", "A solution with the most bulbs"),
    ];
    explained(objectives).try_map(|name| name.parse::<Objective>())
}

fn explained<const N: usize>(names: [(&'static str, &'static str); N]) -> PossibleValuesParser {
    PossibleValuesParser::new(names.map(|(name, help)| PossibleValue::new(name).help(help)))
}

fn possible_value(format: Format) -> PossibleValue {
    PossibleValue::new(format.name()).help(format.description())
}

#[derive(Clone, ValueEnum)]
enum KindValue {
    LightUp,
    Garden,
}

#[derive(Clone)]
struct FormatValue(Format);

impl ValueEnum for FormatValue {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<FormatValue>> =
            LazyLock::new(|| Format::VARIANTS.iter().copied().map(FormatValue).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(possible_value(self.0))
    }
}
