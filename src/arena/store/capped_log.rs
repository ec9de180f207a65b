//! A log that stops growing.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use super::layout::appending;

const LAST_LINE: &[u8] = b"\n[this log is full]\n";

/// The file is open only while it is written, so hundreds of entrants do not use up the descriptors.
pub(super) struct CappedLog {
    path: PathBuf,
    /// What may still come before [`LAST_LINE`].
    room: u64,
}

impl CappedLog {
    /// What earlier runs wrote counts towards `cap`.
    pub fn new(path: PathBuf, cap: u64) -> Self {
        let used = fs::metadata(&path).map_or(0, |file| file.len());
        Self { path, room: cap.saturating_sub(used + LAST_LINE.len() as u64) }
    }
}

impl Write for CappedLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room > 0 {
            let kept = &bytes[..self.room.min(bytes.len() as u64) as usize];
            self.room -= kept.len() as u64;
            let mut file = appending(&self.path)?;
            file.write_all(kept)?;
            if self.room == 0 {
                file.write_all(LAST_LINE)?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
