//! The files that belong to an engine: those that its command and options name, and those in the folders named.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use super::is_tournament;
use crate::arena::settings::Entrant;

/// A command may name a folder of any size, so only the entries nearest its top count.
const MOST_ENTRIES: usize = 2_000;
const MOST_BYTES: u64 = 1 << 30;

/// What editors, archivers and interpreters leave among a person's files.
pub(in crate::arena) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || ["__pycache__", "__MACOSX"].contains(&name.as_ref())
}

/// Each with a name that holds on another machine too. A word that names no file gives a path that is not there.
/// `tournament_file` belongs to no engine, although it may lie in an engine's folder.
pub(super) fn named_files(entrant: &Entrant, tournament_file: Option<&Path>) -> Vec<(String, PathBuf)> {
    let (settings, folder) = (&entrant.settings, entrant.launch.folder.clone().unwrap_or_default());
    let arguments = || settings.command.iter().skip(1).flat_map(|word| with_value(word));
    let values = settings.options.values().flat_map(|word| with_value(word));
    let mut files = Vec::from_iter(arguments().chain(values).map(|word| (word.to_owned(), folder.join(word))));

    // A class path is a list, in which `lib/*` stands for the archives in `lib`.
    let listed = arguments().flat_map(|word| std::env::split_paths(word)).filter(|path| *path != Path::new(""));
    let mut named =
        Vec::from_iter(listed.map(|path| path.parent().filter(|_| path.ends_with("*")).unwrap_or(&path).to_owned()));
    named.extend(entrant.owns_folder.then(|| ".".into()));
    named.dedup();
    let tournament_file = tournament_file.and_then(|file| file.canonicalize().ok());
    for name in named {
        let (path, name) = (folder.join(&name), name.to_string_lossy().into_owned());
        if path.is_dir() {
            let is_the_engines = |(_, file): &(String, PathBuf)| file.canonicalize().ok() != tournament_file;
            files.extend(files_below(name, path).into_iter().filter(is_the_engines));
        } else {
            files.push((name, path));
        }
    }
    files
}

/// A word, and what follows its `=`.
fn with_value(word: &str) -> impl Iterator<Item = &str> {
    [word].into_iter().chain(word.split_once('=').map(|(_, value)| value))
}

/// Logs and tournaments are left out, since they change while the engine does not.
fn files_below(name: String, folder: PathBuf) -> Vec<(String, PathBuf)> {
    let (mut waiting, mut files) = (VecDeque::from([(name, folder)]), Vec::new());
    let (mut entries_left, mut bytes_left) = (MOST_ENTRIES, MOST_BYTES);
    while let Some((name, folder)) = waiting.pop_front().filter(|_| entries_left > 0) {
        let mut paths = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
        paths.retain(|path| !is_clutter(path) && path.extension().is_none_or(|extension| extension != "log"));
        paths.sort();
        paths.truncate(entries_left);
        entries_left -= paths.len();
        for path in paths {
            let own_name = path.file_name().unwrap_or_default().to_string_lossy();
            let name =
                if name.is_empty() { own_name.into() } else { format!("{}/{own_name}", name.trim_end_matches('/')) };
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
