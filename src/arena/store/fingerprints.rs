//! Knowing that an engine is still the one that played the earlier games.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use super::engine_files::is_code;
use super::named_files::named_files;
use crate::arena::settings::{Entrant, Tournament};

/// The SHA-256 of each file of an engine, by the name that its command leads to.
pub(super) type Fingerprints = BTreeMap<String, String>;

/// An engine's files as they were when the run began.
pub(in crate::arena) struct Build {
    pub(super) files: Fingerprints,
    /// Its program and its other code, which are looked at again whenever it is started.
    code: Vec<SeenFile>,
}

#[derive(Clone)]
struct SeenFile {
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    hash: Option<String>,
}

impl Build {
    /// One for each entrant. A file that several share, as they do an interpreter, is read once.
    pub fn of_all(tournament: &Tournament) -> Vec<Self> {
        let mut read = HashMap::new();
        let mut look_at = |path: PathBuf| {
            let read_file = || SeenFile { stamp: stamp(&path), hash: hash(&path), path: path.clone() };
            read.entry(path.clone()).or_insert_with(read_file).clone()
        };
        tournament.entrants.iter().map(|entrant| Self::of(entrant, tournament.file.as_deref(), &mut look_at)).collect()
    }

    fn of(entrant: &Entrant, tournament_file: Option<&Path>, mut look_at: impl FnMut(PathBuf) -> SeenFile) -> Self {
        let mut build = Self { files: Fingerprints::new(), code: Vec::new() };
        if entrant.obstacle.is_none() {
            let program_word = entrant.settings.command.first().map_or("qirkat", String::as_str);
            build.add(program_word.to_owned(), look_at(entrant.launch.program.clone()), true);
            for (name, path) in named_files(entrant, tournament_file) {
                let is_code = is_code(&path);
                if !build.files.contains_key(&name) {
                    build.add(name, look_at(path), is_code);
                }
            }
        }
        build
    }

    fn add(&mut self, name: String, file: SeenFile, is_code: bool) {
        self.files.extend(file.hash.clone().map(|hash| (name, hash)));
        self.code.extend(is_code.then_some(file));
    }

    /// Whether starting the engine now would run other code.
    pub fn is_replaced(&self) -> bool {
        self.code.iter().any(|file| stamp(&file.path) != file.stamp && hash(&file.path) != file.hash)
    }
}

/// A file that has changed or gone. One that has only appeared is taken for the engine's own output.
pub(super) fn first_changed<'a>(earlier: &'a Fingerprints, now: &Fingerprints) -> Option<&'a str> {
    earlier.iter().find(|&(word, hash)| now.get(word) != Some(hash)).map(|(word, _)| word.as_str())
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// `None` for whatever is not a plain file that we may read.
fn hash(path: &Path) -> Option<String> {
    let digest = || -> io::Result<String> {
        let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
        while let bytes @ [_, ..] = reader.fill_buf()? {
            hasher.update(bytes);
            let length = bytes.len();
            reader.consume(length);
        }
        Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    };
    path.is_file().then(digest)?.ok()
}
