//! The files that belong to an engine: those that its command and options name, those in the folders named, and
//! those that its scripts import.

use std::path::{Path, PathBuf};

use super::engine_files::files_below;
use super::imports::imported_files;
use crate::arena::settings::Entrant;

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
    named.extend(entrant.submission.as_ref().filter(|path| path.is_dir()).map(|_| ".".into()));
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
    match &entrant.submission {
        // It runs with no other file beside it. Its name need not be text, so the words above may have missed it.
        Some(file) if file.is_file() => {
            files.insert(0, (settings.command.last().cloned().unwrap_or_default(), file.clone()))
        }
        Some(_) => {}
        None => files.extend(imported_files(settings, &folder)),
    }
    files
}

/// A word, and what follows its `=`.
fn with_value(word: &str) -> impl Iterator<Item = &str> {
    [word].into_iter().chain(word.split_once('=').map(|(_, value)| value))
}
