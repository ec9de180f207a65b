//! What `qirkat tables` does: building and verifying tables, and reporting on them.

mod blocks;
mod build;
mod error;
mod listing;
mod read;
mod report;
#[cfg(test)]
mod tests;
mod verify;
mod write;

use std::path::PathBuf;

pub(crate) use build::{Build, Progress};
pub(crate) use error::ToolError;
pub(crate) use verify::Coverage;

/// Where a user's tables are kept unless they say otherwise. `None` if the system knows no home for them.
pub(crate) fn default_directory() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "qirkat")?.data_local_dir().join("tables"))
}
