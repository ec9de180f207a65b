//! A file that only grows, and that a crash can tear only at its end.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;

use super::layout::appending;
use crate::arena::wording::{cannot_write, display_path};
use crate::engine_process::Fault;
use crate::system::warn;

pub(in crate::arena) struct LineFile {
    file: File,
    path: PathBuf,
    has_failed: AtomicBool,
}

impl LineFile {
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let file = appending(&path).with_context(|| cannot_write(&path))?;
        Ok(Self { file, path, has_failed: AtomicBool::new(false) })
    }

    /// Drops what follows `length`, and ends the last line. Each line holds one `thing`.
    pub fn cut_to(&self, length: u64, thing: &str) -> anyhow::Result<()> {
        let cut = || -> io::Result<()> {
            let mut file = OpenOptions::new().read(true).write(true).open(&self.path)?;
            if file.metadata()?.len() > length {
                let path = display_path(&self.path);
                warn(format_args!("the last line of {path} was cut short; its {thing} will be played again"));
                file.set_len(length)?;
            }
            let mut last = *b"\n";
            if length > 0 {
                file.seek(SeekFrom::Start(length - 1))?;
                file.read_exact(&mut last)?;
            }
            if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
        };
        cut().with_context(|| cannot_write(&self.path))
    }

    /// Callers take turns. After a failure nothing more is written, so a torn line stays last.
    pub fn append(&self, bytes: &[u8]) -> anyhow::Result<()> {
        if self.has_failed.load(Ordering::Relaxed) {
            return Err(Fault::Cancelled.into());
        }
        let written = (&self.file).write_all(bytes);
        self.has_failed.store(written.is_err(), Ordering::Relaxed);
        written.with_context(|| cannot_write(&self.path))
    }

    /// Makes the lines outlast a loss of power too.
    pub fn sync(&self) -> anyhow::Result<()> {
        self.file.sync_data().with_context(|| cannot_write(&self.path))
    }
}
