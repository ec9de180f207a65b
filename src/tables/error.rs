//! What can go wrong with tables.

use std::io;
use std::path::PathBuf;

use indicatif::DecimalBytes;

use super::Material;
use crate::game::Variant;
use crate::system::{Interrupted, Quoted, quoted_path};

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError {
    #[error("tables cannot solve {game} with {rules}")]
    Unsolvable { game: Variant, rules: String },
    #[error("no tables for these rules in {}; `qirkat tables build` makes them", quoted_path(.0))]
    Absent(PathBuf),
    #[error("table {} {flaw}; `qirkat tables build` replaces it", quoted_path(path))]
    Flawed { path: PathBuf, flaw: Flaw },
    #[error("cannot write to {}: {cause}", quoted_path(path))]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("another build is writing to {}", quoted_path(.0))]
    Busy(PathBuf),
    #[error("the build needs {} of {what} and only {} is free", DecimalBytes(*needed), DecimalBytes(*free))]
    NoRoom { what: &'static str, needed: u64, free: u64 },
    #[error("table {0} is too large for the file format; ask for fewer men")]
    TooLarge(Material),
    #[error("table {} is wrong: {finding}", quoted_path(path))]
    Wrong { path: PathBuf, finding: String },
    #[error(
        "the position has {men} men and the tables reach only {most}; build larger ones, or try `qirkat tables prove`"
    )]
    TooManyMen { men: u32, most: u32 },
    #[error("a proof beyond the tables needs Stalled=draw")]
    Unprovable,
    #[error("no proof within {0} positions; allow more, or build larger tables")]
    GaveUp(usize),
    #[error("stopped early")]
    Interrupted(#[from] Interrupted),
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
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
    /// Whether there simply are no tables for the rules, as opposed to bad ones.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Unsolvable { .. } | Self::Absent(_))
    }
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error),
        }
    }
}
