//! How paths, counts and rules read in messages.

use std::ffi::OsStr;
use std::path::Path;

use crate::game::Rules;
use crate::system::Escaped;

pub(crate) fn display_path(path: &Path) -> String {
    Escaped(&spelled_out(path)).to_string()
}

/// A name with `\xe9` and the like for the bytes that are not UTF-8, so that no two names come out the same.
pub(crate) fn spelled_out(name: impl AsRef<OsStr>) -> String {
    let chunks = name.as_ref().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", display_path(path))
}

/// As in `1 game` and `2 games`.
pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The game, and the rules that are not its own.
pub(super) fn rules_in_words(rules: &Rules) -> String {
    let changes = rules.changes().map(|(name, value)| format!(" {name}={value}"));
    format!("{}{}", rules.variant(), changes.collect::<String>())
}
