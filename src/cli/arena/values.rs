//! Reading the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::option::{Word, read_word};

pub(super) fn word_parser<W: Word + Send + Sync>() -> impl TypedValueParser<Value = W> {
    PossibleValuesParser::new(W::words()).try_map(|word| read_word::<W>(&word))
}

/// So many numbers with commas between.
pub(super) fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let read: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    read.and_then(|numbers| numbers.try_into().ok()).ok_or(format!("expected {N} numbers with commas between"))
}
