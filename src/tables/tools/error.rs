//! Why a build, a check or a report fails.

use std::io;
use std::path::PathBuf;

use indicatif::DecimalBytes;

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
    #[error("the build needs {} of {what} and only {} is free", DecimalBytes(*needed), DecimalBytes(*free))]
    NoRoom { what: &'static str, needed: u64, free: u64 },
    #[error("table {0} is too large for the file format; ask for fewer men")]
    TooLarge(Material),
    #[error("table {} is wrong: {finding}", quoted_path(path))]
    Wrong { path: PathBuf, finding: String },
    #[error("stopped early")]
    Interrupted(#[from] Interrupted),
}
