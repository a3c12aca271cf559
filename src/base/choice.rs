//! Choices by their names, such as `sat` for an engine.

use std::fmt::Display;

use itertools::Itertools;

use super::error::Error;
use super::text::quoted;

pub(crate) fn choose<T: Copy + Display>(text: &str, choices: &[T]) -> Result<T, Error> {
    let found = choices.iter().find(|choice| choice.to_string() == text);
    found.copied().ok_or_else(|| {
        let names = choices.iter().join(", ");
        Error::usage(format!("{} is not one of {names}", quoted(text)))
    })
}

/// Lets an enum be parsed from the names that it displays. The error lists them.
macro_rules! parsed_by_name {
    ($choice:ty) => {
        impl std::str::FromStr for $choice {
            type Err = $crate::base::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::base::choice::choose(text, <Self as strum::VariantArray>::VARIANTS)
            }
        }
    };
}
pub(crate) use parsed_by_name;
