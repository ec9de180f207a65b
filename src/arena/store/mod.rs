//! A tournament's directory.

mod capped_log;
mod directory;
mod engine_files;
mod fingerprints;
mod games_file;
mod imports;
mod json_file;
mod layout;
mod line_file;
mod manifest;
mod named_files;
mod pgn_file;
mod set_aside;

pub(super) use directory::{Directory, GameFiles};
pub(super) use fingerprints::Build;
pub(crate) use games_file::GameLines;
pub(super) use json_file::{read_json, write_json};
#[cfg(feature = "web")]
pub(super) use layout::LOCK;
pub(crate) use layout::{GAMES, is_tournament};
pub(super) use layout::{MANIFEST, file_name_for, is_clutter, is_filled};
pub(super) use line_file::LineFile;
pub(super) use manifest::{Absence, EntryList, Failure, Manifest, require_same};
