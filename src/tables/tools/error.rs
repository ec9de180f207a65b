//! Why a build, a check, a proof or a report fails.

use std::io;
use std::path::PathBuf;

use indicatif::DecimalBytes;

use crate::game::Position;
use crate::system::{Interrupted, quoted_path};
use crate::tables::{Material, TableError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ToolError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("cannot write to {}: {cause}", quoted_path(path))]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("another build is writing to {}", quoted_path(.0))]
    Busy(PathBuf),
    #[error("the {job} needs {} of {what} and only {} is free", DecimalBytes(*needed), DecimalBytes(*free))]
    NoRoom { job: &'static str, what: &'static str, needed: u64, free: u64 },
    #[error("table {0} is too large for the file format; ask for fewer men")]
    TooLarge(Material),
    #[error("table {} is wrong: {finding}", quoted_path(path))]
    Wrong { path: PathBuf, finding: String },
    #[error(
        "the position has {men} men and the tables reach only {most}; build larger ones, or try `qirkat tables prove`"
    )]
    TooManyMen { men: u32, most: u32 },
    #[error("tables know only one barred step for each side; try `qirkat tables prove`")]
    SeveralBars,
    #[error("no proof within {0} positions; allow more, or build larger tables")]
    GaveUp(u64),
    #[error("{0} does not fit in the memory allowed; give a larger --memory")]
    Cramped(&'static str),
    #[error("cannot go on from {}: {cause}", quoted_path(path))]
    BadCheckpoint { path: PathBuf, cause: String },
    #[error("the proof fails its check at {position}: {finding}")]
    Unsound { position: Box<Position>, finding: &'static str },
    #[error("stopped early")]
    Interrupted(#[from] Interrupted),
}
