//! Writing files so that a crash never leaves half of one: each is written as a draft beside its place, and then renamed.

use std::fs::{self, DirEntry, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

const DRAFT_PREFIX: &str = ".draft-qirkat-";
/// Only its age shows that a draft has no writer, since a lock may not reach the other machines that share a folder.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
/// Each pause is twice the one before, which makes five seconds in all.
const PAUSES: u32 = 9;
const FIRST_PAUSE: Duration = Duration::from_millis(10);

/// Replaces `path` with what `fill` writes, or leaves it as it was.
pub(crate) fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    clear_abandoned_drafts(folder);
    // Unlike a temporary file, this gets the permissions of any other new file.
    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(draft.as_file());
    fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    draft.as_file().sync_all()?;
    // Unlike the draft's own `persist`, this replaces a file on Windows even while one of our readers has it open.
    retry_while(is_held, || fs::rename(draft.path(), path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Removes what killed writers have left. A draft that cannot be removed does no harm, so failures are passed over.
pub(crate) fn clear_abandoned_drafts(folder: &Path) {
    let age = |entry: &DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX))
            && age(&entry).is_some_and(|age| age > ABANDONED_AFTER)
        {
            drop(fs::remove_file(entry.path()));
        }
    }
}

/// Whether Windows says that another program, such as a virus scanner, has the file open.
fn is_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

fn retry_while(may_pass: fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for doublings in 0..PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(FIRST_PAUSE * (1 << doublings)),
            done => return done,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_our_old_drafts_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let files = [(".draft-qirkat-Ab3dE9", 25), (".draft-qirkat-Xy12zQ", 23), (".draft-chapter1", 25)];
        for (name, hours) in files {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600)).unwrap();
        }
        write_atomically(&folder.path().join("game.pgn"), |file| file.write_all(b"whole")).unwrap();
        assert_eq!(files.map(|(name, _)| folder.path().join(name).exists()), [false, true, true]);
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
    fn only_a_failure_that_may_pass_is_tried_again() {
        let attempts = |may_pass| {
            let mut count = 0;
            let done = retry_while(may_pass, || {
                count += 1;
                if count < 3 { Err(io::ErrorKind::PermissionDenied.into()) } else { Ok(()) }
            });
            (done.is_ok(), count)
        };
        assert_eq!([attempts(|_| true), attempts(|_| false)], [(true, 3), (false, 1)]);
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_a_scanner_holds_for_a_moment_is_replaced() {
        use std::os::windows::fs::OpenOptionsExt;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tune.html");
        let held = File::options().write(true).create_new(true).share_mode(0).open(&path).unwrap();
        let release_soon = |file: &mut dyn Write| {
            thread::spawn(move || {
                thread::sleep(Duration::from_millis(100));
                drop(held);
            });
            file.write_all(b"new")
        };
        write_atomically(&path, release_soon).unwrap();
        assert_eq!(fs::read(path).unwrap(), b"new");
    }
}
