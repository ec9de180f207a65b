//! Why tables cannot be probed.

use std::io;
use std::path::PathBuf;

use crate::game::Variant;
use crate::system::{Quoted, quoted_path};

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError {
    #[error("tables cannot solve {game} with {rules}")]
    Unsolvable { game: Variant, rules: String },
    #[error("no tables for these rules in {}; `qirkat tables build` makes them", quoted_path(.0))]
    Absent(PathBuf),
    #[error("table {} {cause}; `qirkat tables build` replaces it", quoted_path(path))]
    BadFile { path: PathBuf, cause: FileError },
    #[error(
        "the position has {men} men and the tables reach only {reach}; {}try `qirkat tables prove`", if *can_grow { "build larger ones, or " } else { "" }
    )]
    TooManyMen { men: u32, reach: String, can_grow: bool },
    #[error("tables know only one barred step for each side; try `qirkat tables prove`")]
    SeveralBars,
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("is missing")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is not a Qirkat table")]
    Foreign,
    #[error("has format version {0}, which this program does not read")]
    Version(u32),
    #[error("belongs elsewhere: it holds {}", Quoted(.0))]
    Misplaced(String),
    #[error("is truncated")]
    Truncated,
    #[error("is corrupt: {0}")]
    Corrupt(&'static str),
}

impl TableError {
    /// Whether there simply are no tables for the rules or the position, as opposed to bad ones.
    pub fn is_absent(&self) -> bool {
        !matches!(self, Self::BadFile { .. })
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error),
        }
    }
}
