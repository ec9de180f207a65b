//! Writing files so that a crash never leaves half of one.
//!
//! A file is written as a draft beside its place and then renamed. The writer holds a lock on its draft, which the
//! system lifts however the writer ends, so a draft that can be locked has been abandoned.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::Path;

const DRAFT_PREFIX: &str = ".draft-qirkat-";
/// Version 0.1 began its drafts with this. A user's own file might too, so it is trusted only in our own folders.
const OLD_DRAFT_PREFIX: &str = ".draft-";
/// The letters and digits that follow the prefix.
const RANDOM_LETTERS: usize = 6;

/// Replaces `path` with what `fill` writes, or leaves it as it was.
pub(crate) fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    remove_unlocked(folder, &[DRAFT_PREFIX]);
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).rand_bytes(RANDOM_LETTERS).make_in(folder, create_locked)?;
    let mut writer = BufWriter::new(draft.as_file());
    fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    draft.as_file().sync_all()?;
    // Unlike the draft's own `persist`, this replaces a file on Windows even while one of our readers has it open.
    fs::rename(draft.path(), path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Removes what killed writers have left in a folder of results, tables or samples.
pub(crate) fn clear_abandoned_drafts(folder: &Path) {
    remove_unlocked(folder, &[DRAFT_PREFIX, OLD_DRAFT_PREFIX]);
}

/// Unlike a temporary file, this gets the permissions of any other new file.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Another process may take it for abandoned before it is locked. This error asks for a new name.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

/// A draft that cannot be removed does no harm, so failures are passed over.
fn remove_unlocked(folder: &Path, prefixes: &[&str]) {
    let is_random = |rest: &str| {
        (1..=RANDOM_LETTERS).contains(&rest.len()) && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_draft = |name: &str| prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix)).any(is_random);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            drop(fs::remove_file(entry.path()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let mut names: Vec<String> =
            fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn abandoned_drafts_are_cleared_but_a_users_own_file_is_not() {
        let folder = tempfile::tempdir().unwrap();
        for name in [".draft-qirkat-Ab3dE9", ".draft-Xy12zQ", ".draft-chapter1.txt"] {
            fs::write(folder.path().join(name), "half").unwrap();
        }
        write_atomically(&folder.path().join("game.pgn"), |file| file.write_all(b"whole")).unwrap();
        assert_eq!(names(folder.path()), [".draft-Xy12zQ", ".draft-chapter1.txt", "game.pgn"]);
        clear_abandoned_drafts(folder.path());
        assert_eq!(names(folder.path()), [".draft-chapter1.txt", "game.pgn"]);
    }

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("manifest.json");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        write_atomically(&path, |file| file.write_all(b"new")).unwrap();
        assert_eq!([io::read_to_string(reader).unwrap(), fs::read_to_string(path).unwrap()], ["old", "new"]);
    }

    #[test]
    fn a_live_writers_draft_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (slow, quick) = (folder.path().join("slow"), folder.path().join("quick"));
        let meanwhile = |file: &mut dyn Write| {
            write_atomically(&quick, |_| Ok(()))?;
            clear_abandoned_drafts(folder.path());
            file.write_all(b"whole")
        };
        write_atomically(&slow, meanwhile).unwrap();
        assert_eq!(names(folder.path()), ["quick", "slow"]);
        assert_eq!(fs::read(slow).unwrap(), b"whole");
    }
}
