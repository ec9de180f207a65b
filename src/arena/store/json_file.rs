//! Files of settings, which are read and replaced whole.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;

use anyhow::Context;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arena::wording::{cannot_write, display_path};
use crate::system::write_atomically;

/// `None` if there is no such file.
pub(in crate::arena) fn read_json<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Option<T>> {
    let read = || match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => anyhow::Ok(None),
        opened => Ok(Some(serde_json::from_reader(BufReader::new(opened?))?)),
    };
    read().with_context(|| format!("cannot read {}", display_path(path)))
}

pub(in crate::arena) fn write_json(path: &Path, value: &impl Serialize) -> anyhow::Result<()> {
    let written = write_atomically(path, |file| {
        serde_json::to_writer_pretty(&mut *file, value)?;
        file.write_all(b"\n")
    });
    written.with_context(|| cannot_write(path))
}
