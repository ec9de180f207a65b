//! Why a line is no command.

use super::lines::LineError;
use super::tokens::word;
use crate::system::Quoted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CommandError {
    #[error("{} is refused: {fault}", Quoted(.first_word))]
    Line { first_word: String, fault: LineError },
    #[error("unknown command {}; try help", Quoted(.0))]
    Unknown(String),
    #[error("{after} needs {expected}, but the line ends")]
    Missing { after: &'static str, expected: String },
    #[error("{after} needs {expected}, not {}", Quoted(.found))]
    Unexpected { after: &'static str, expected: String, found: String },
}

impl CommandError {
    /// `rest` is the text that should have begun with something `expected`.
    pub(super) fn expected(after: &'static str, expected: &str, rest: &str) -> Self {
        let expected = expected.to_owned();
        match word(rest) {
            Ok((_, found)) => Self::Unexpected { after, expected, found: found.to_owned() },
            Err(_) => Self::Missing { after, expected },
        }
    }
}
