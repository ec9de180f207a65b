//! Named options: their declarations, and reading a value for one.

mod word;

use std::ops::RangeInclusive;

pub(crate) use self::word::{Flag, Word};
use crate::system::Quoted;

/// Why an option was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option {}", Quoted(.0))]
    Unknown(String),
    /// The option does not take this value.
    #[error("{name} cannot be {}: {reason}", Quoted(.value))]
    Value {
        /// The option's name.
        name: &'static str,
        /// The value as it was given.
        value: String,
        /// What is wrong with it, or what would be right.
        reason: String,
    },
}

/// The values that an option takes, in the terms of UCI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OptionKind {
    Check,
    Spin(RangeInclusive<u32>),
    Combo(Vec<&'static str>),
    Button,
    Text,
}

/// How UCI writes a text option's value when there is none.
pub(crate) const EMPTY_TEXT: &str = "<empty>";

/// One option of the settings `T`: all that is needed to advertise, set and query it.
pub(crate) struct Declaration<T> {
    pub name: &'static str,
    pub kind: fn() -> OptionKind,
    pub get: fn(&T) -> String,
    /// Fails with the reason why the value will not do, and then changes nothing.
    pub set: fn(&mut T, &str) -> Result<(), String>,
}

impl<T> Declaration<T> {
    pub fn find<'a>(declarations: &'a [Self], name: &str) -> Result<&'a Self, OptionError> {
        let found = declarations.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| OptionError::Unknown(name.to_owned()))
    }

    pub fn apply(&self, settings: &mut T, value: &str) -> Result<(), OptionError> {
        (self.set)(settings, value).map_err(|reason| OptionError::Value {
            name: self.name,
            value: value.to_owned(),
            reason,
        })
    }
}

/// Declares an option that is a `bool` field of the settings.
macro_rules! check_option {
    ($name:literal, $($field:ident).+) => {
        $crate::option::Declaration {
            name: $name,
            kind: || $crate::option::OptionKind::Check,
            get: |settings| settings.$($field).+.to_string(),
            set: |settings, text| $crate::option::read_flag(text).map(|on| settings.$($field).+ = on),
        }
    };
}
pub(crate) use check_option;

pub(crate) fn expected_one_of(words: &[&str]) -> String {
    format!("expected one of {}", words.join(", "))
}

pub(crate) fn read_word<W: Word>(text: &str) -> Result<W, String> {
    W::from_word(text).ok_or_else(|| expected_one_of(&W::words()))
}

pub(crate) fn read_flag(text: &str) -> Result<bool, String> {
    read_word::<Flag>(text).map(bool::from)
}

pub(crate) fn read_number(text: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
}
