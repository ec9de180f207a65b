//! How paths and counts read in messages.

use std::path::Path;

use crate::system::Escaped;

pub(crate) fn display_path(path: &Path) -> String {
    Escaped(&path.to_string_lossy()).to_string()
}

/// As in `1 game` and `2 games`.
pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
