//! Writing files so that a crash never leaves half of one.

use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces `path` with what `fill` writes, or leaves it as it was.
pub(crate) fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made by hand so that it gets the permissions of any other new file.
    let draft = tempfile::Builder::new().prefix(".draft-").make_in(folder, |path| std::fs::File::create_new(path))?;
    let mut writer = BufWriter::new(draft.as_file());
    fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
