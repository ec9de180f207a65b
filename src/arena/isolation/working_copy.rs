//! Copying what was handed in to the folder that it runs in.

use std::fs;
use std::io;
use std::path::Path;

use crate::arena::store::is_tournament;

/// Makes `folder`, with the file `submission` in it, or with all that the folder `submission` holds.
pub(super) fn make(submission: &Path, folder: &Path) -> io::Result<()> {
    folder.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::create_dir(folder)?;
    if !submission.is_dir() {
        return fs::copy(submission, folder.join(submission.file_name().unwrap_or_default())).map(drop);
    }
    for entry in submission.read_dir()? {
        let entry = entry?;
        let (path, copy) = (entry.path(), folder.join(entry.file_name()));
        match entry.file_type()? {
            kind if kind.is_file() => drop(fs::copy(path, copy)?),
            kind if kind.is_dir() && !is_tournament(&path) => make(&path, &copy)?,
            // Following a link would hand the entry whatever it points at.
            #[cfg(unix)]
            kind if kind.is_symlink() => std::os::unix::fs::symlink(path.read_link()?, copy)?,
            _ => {}
        }
    }
    Ok(())
}
