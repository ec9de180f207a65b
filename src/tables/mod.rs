//! Endgame tables: the exact value of each position, with its distance to conversion. `docs/tables.md` is the manual.
//!
//! Everything but [`tools`] is what an engine needs to probe them, and starts no threads and writes no files.

mod bounds;
mod built_in;
mod entry;
mod error;
mod family;
mod file;
mod folder;
mod huffing;
mod index;
mod material;
mod probe;
mod ranked_moves;
mod root;
mod situation;
mod symmetry;
#[cfg(feature = "cli")]
pub(crate) mod tools;

pub(crate) use built_in::built_in_worth_opening;
pub(crate) use entry::{Entry, Value};
pub(crate) use error::TableError;
pub(crate) use folder::TableFolder;
pub(crate) use material::Material;
pub(crate) use probe::Tables;
pub(crate) use situation::Situation;
