//! Which files in a folder may be an engine's, and which of them are code.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use super::layout::{is_clutter, is_tournament};
use crate::arena::wording::spelled_out;

/// A command may name a folder of any size, so only the entries nearest its top count.
const MOST_ENTRIES: usize = 2_000;
const MOST_BYTES: u64 = 1 << 30;

/// Whether it is of a kind that an engine does not write itself.
pub(super) fn is_code(path: &Path) -> bool {
    const CODE: [&str; 13] = ["cjs", "class", "jar", "java", "jl", "js", "lua", "mjs", "pl", "py", "rb", "sh", "ts"];
    path.extension().is_some_and(|extension| CODE.iter().any(|code| extension == *code))
}

/// Logs and tournaments are left out, since they change while the engine does not.
pub(super) fn files_below(name: String, folder: PathBuf) -> Vec<(String, PathBuf)> {
    let (mut waiting, mut files) = (VecDeque::from([(name, folder)]), Vec::new());
    let (mut entries_left, mut bytes_left) = (MOST_ENTRIES, MOST_BYTES);
    while let Some((name, folder)) = waiting.pop_front().filter(|_| entries_left > 0) {
        let mut paths = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
        paths.retain(|path| !is_clutter(path) && path.extension().is_none_or(|extension| extension != "log"));
        paths.sort();
        paths.truncate(entries_left);
        entries_left -= paths.len();
        for path in paths {
            let own_name = spelled_out(path.file_name().unwrap_or_default());
            let name = if name.is_empty() { own_name } else { format!("{}/{own_name}", name.trim_end_matches('/')) };
            match path.metadata() {
                Ok(about) if about.is_dir() && !path.is_symlink() && !is_tournament(&path) => {
                    waiting.push_back((name, path));
                }
                Ok(about) if about.is_file() && about.len() <= bytes_left => {
                    bytes_left -= about.len();
                    files.push((name, path));
                }
                _ => {}
            }
        }
    }
    files
}
