//! Tables of exact values: building, storing, probing and checking them. `docs/tables.md` is the manual.

mod blocks;
mod build;
mod entry;
mod error;
mod family;
mod file;
mod horizon;
mod index;
mod material;
mod probe;
mod proof;
mod report;
mod root;
mod symmetry;
#[cfg(test)]
mod tests;
mod verify;

use std::path::PathBuf;

pub(crate) use build::{Build, Progress};
pub(crate) use entry::{Entry, Value};
pub(crate) use error::TableError;
pub(crate) use material::Material;
pub(crate) use probe::Tables;
pub(crate) use proof::Proof;
pub(crate) use verify::Extent;

/// Where a user's tables are kept unless they say otherwise. `None` if the system knows no home for them.
pub(crate) fn default_directory() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "qirkat")?.data_local_dir().join("tables"))
}
