//! Parsers for the flags that name a format or a kind of puzzle. They keep clap's traits off those
//! public types.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use bulbs::PuzzleKind;
use bulbs::formats::Format;

pub(in crate::cli) fn format() -> impl TypedValueParser<Value = Format> {
    EnumValueParser::new().map(|FormatValue((format, ..))| format)
}

pub(in crate::cli) fn output_format() -> impl TypedValueParser<Value = Format> {
    let written = Format::ALL
        .into_iter()
        .filter(|(format, ..)| !format.is_only_read());
    PossibleValuesParser::new(written.map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| name.parse::<Format>())
}

pub(in crate::cli) fn puzzle_kind() -> impl TypedValueParser<Value = PuzzleKind> {
    EnumValueParser::new().map(|kind| match kind {
        KindValue::LightUp => PuzzleKind::LightUp,
        KindValue::Garden => PuzzleKind::Garden,
    })
}

/// For a flag that takes other words too.
pub(in crate::cli) fn format_named(text: &str) -> Result<Format, String> {
    FormatValue::from_str(text, false).map(|FormatValue((format, ..))| format)
}

#[derive(Clone, ValueEnum)]
enum KindValue {
    LightUp,
    Garden,
}

/// A row of [`Format::ALL`].
#[derive(Clone)]
struct FormatValue((Format, &'static str, &'static str));

impl ValueEnum for FormatValue {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<FormatValue>> =
            LazyLock::new(|| Format::ALL.map(FormatValue).into());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let Self((_, name, help)) = *self;
        Some(PossibleValue::new(name).help(help))
    }
}
