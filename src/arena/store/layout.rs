//! The names in a tournament's directory, and how such a directory is told from other folders.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

pub(crate) const GAMES: &str = "games.jsonl";
pub(in crate::arena) const LOCK: &str = ".lock";
pub(in crate::arena) const MANIFEST: &str = "manifest.json";
pub(super) const PGN: &str = "games.pgn";

pub(super) fn appending(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).open(path)
}

/// Whether an arena has ever used this directory.
pub(crate) fn is_tournament(path: &Path) -> bool {
    path.join(LOCK).exists() && path.join("logs").is_dir() || path.join(GAMES).exists()
}

pub(in crate::arena) fn is_filled(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

/// What editors, archivers and interpreters leave among a person's files.
pub(in crate::arena) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || ["__pycache__", "__MACOSX"].contains(&name.as_ref())
}

/// For what belongs to one engine. The number keeps apart names that differ only in what a file's name cannot hold.
pub(in crate::arena) fn file_name_for(number: usize, name: &str) -> String {
    let safe = name.chars().take(40).map(|symbol| if symbol.is_alphanumeric() { symbol } else { '-' });
    format!("{}-{}", number + 1, safe.collect::<String>())
}
