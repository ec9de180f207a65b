//! The code that a script may load, in whatever language: the files near it whose names it uses.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::engine_files::{files_below, is_code};
use crate::arena::settings::EngineSettings;

/// The files that stand for their folder, and so are loaded without being named.
const UNNAMED: [&str; 3] = ["__init__", "__main__", "index"];
const COMPILED: [&str; 7] = ["dll", "dylib", "exe", "node", "pyd", "so", "wasm"];
const LARGEST_SCRIPT: u64 = 4 << 20;

/// Each with a name that holds on another machine too. `folder` is the engine's working directory.
pub(super) fn imported_files(settings: &EngineSettings, folder: &Path) -> Vec<(String, PathBuf)> {
    let (mut used, mut roots) = (HashSet::from(UNNAMED.map(str::to_owned)), Vec::<PathBuf>::new());
    for word in &settings.command {
        if let Some(script) = script_at(&folder.join(word)) {
            used.extend(words(&script).map(str::to_owned));
            roots.extend(Path::new(word).parent().map(Path::to_owned));
        }
    }
    if let Some([_, module]) = settings.command.array_windows().find(|[flag, _]| flag == "-m") {
        used.extend(words(module).map(str::to_owned));
        roots.push(PathBuf::new());
    }
    let search_paths = settings.env.iter().filter(|(key, _)| key.ends_with("PATH") && *key != "PATH");
    roots.extend(search_paths.flat_map(|(_, list)| std::env::split_paths(list)));

    let mut candidates = Vec::new();
    for root in roots {
        let (name, root) = (root.to_string_lossy().into_owned(), folder.join(root));
        for (name, path) in files_below(name, root.clone()).into_iter().filter(|(_, path)| can_be_loaded(path)) {
            let steps = path.strip_prefix(&root).into_iter().flatten().filter_map(|step| Path::new(step).file_prefix());
            let needed =
                Vec::from_iter(steps.flat_map(|step| words(step.to_str().unwrap_or_default())).map(str::to_owned));
            candidates.push((needed, name, path));
        }
    }
    let mut found = Vec::new();
    while let Some(next) = candidates.iter().position(|(needed, ..)| needed.iter().all(|word| used.contains(word))) {
        let (_, name, path) = candidates.swap_remove(next);
        used.extend(words(&script_at(&path).unwrap_or_default()).map(str::to_owned));
        found.push((name, path));
    }
    found
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty())
}

/// Its text, if it is source code.
fn script_at(path: &Path) -> Option<String> {
    let is_small = path.metadata().is_ok_and(|about| about.is_file() && about.len() <= LARGEST_SCRIPT);
    let bytes = is_small.then(|| fs::read(path).ok())??;
    (bytes.starts_with(b"#!") || is_code(path) && !bytes.contains(&0)).then(|| String::from_utf8_lossy(&bytes).into())
}

fn can_be_loaded(path: &Path) -> bool {
    match path.extension() {
        Some(extension) => is_code(path) || COMPILED.iter().any(|kind| extension == *kind),
        #[cfg(unix)]
        None => rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok(),
        #[cfg(not(unix))]
        None => false,
    }
}
