//! Finds the tournaments in a folder that is not one itself.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use crate::arena::{is_tournament, spelled_out};

/// The search is made whenever a page asks, so it must stay short in a folder such as a home directory.
const DEEPEST: usize = 3;
const MOST_ENTRIES: usize = 20_000;

/// By their paths from `directory`, with `/` between the names. Links and hidden folders are not followed.
pub(super) fn tournaments_below(directory: &Path) -> BTreeMap<String, PathBuf> {
    let (mut found, mut allowance) = (BTreeMap::new(), MOST_ENTRIES);
    let mut waiting =
        VecDeque::from_iter((!is_tournament(directory)).then(|| (String::new(), directory.to_owned(), 1)));
    while let Some((prefix, folder, depth)) = waiting.pop_front() {
        for entry in folder.read_dir().into_iter().flatten().flatten().take(allowance) {
            allowance -= 1;
            let (name, path) = (spelled_out(entry.file_name()), entry.path());
            if name.starts_with('.') || !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                continue;
            } else if is_tournament(&path) {
                found.insert(format!("{prefix}{name}"), path);
            } else if depth < DEEPEST {
                waiting.push_back((format!("{prefix}{name}/"), path, depth + 1));
            }
        }
    }
    found
}
