//! Knowing that an engine is still the one that played the earlier games.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::arena::settings::Entrant;

/// The SHA-256 of each file that an engine's command or options name, by the word that names it.
pub(super) type Fingerprints = BTreeMap<String, String>;

/// An engine's files as they were when the run began.
pub(in crate::arena) struct Build {
    pub(super) files: Fingerprints,
    program: PathBuf,
    program_stamp: Option<(u64, SystemTime)>,
    program_hash: Option<String>,
}

impl Build {
    pub fn of(entrant: &Entrant) -> Self {
        let (settings, program) = (&entrant.settings, entrant.launch.program.clone());
        let (program_stamp, program_hash) = (stamp(&program), hash(&program));
        let program_word = settings.command.first().map_or("qirkat", String::as_str);
        let mut files: Fingerprints = program_hash.iter().map(|hash| (program_word.to_owned(), hash.clone())).collect();
        let folder = entrant.launch.folder.clone().unwrap_or_default();
        for word in settings.command.iter().skip(1).chain(settings.options.values()) {
            for word in [Some(word.as_str()), word.split_once('=').map(|(_, value)| value)].into_iter().flatten() {
                files.extend(hash(&folder.join(word)).map(|hash| (word.to_owned(), hash)));
            }
        }
        Self { files, program, program_stamp, program_hash }
    }

    /// Whether starting the engine now would run another program.
    pub fn is_replaced(&self) -> bool {
        stamp(&self.program) != self.program_stamp && hash(&self.program) != self.program_hash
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
