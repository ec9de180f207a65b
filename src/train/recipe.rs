//! The settings that a file of samples was made with. They stand beside it, so that a later run can tell its own work.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::record::Version;
use crate::system::{quoted_path, write_atomically};

#[derive(Serialize)]
pub(super) struct Recipe {
    pub version: Version<1>,
    pub samples: usize,
    /// This and the next two are `None` where tables give the labels.
    pub nodes: Option<u64>,
    pub even: Option<u32>,
    /// The CRC-32 of the weights.
    pub network: Option<u32>,
    /// The most men in the tables.
    pub tables: Option<u32>,
}

fn beside(samples: &Path) -> PathBuf {
    samples.with_extension("json")
}

impl Recipe {
    pub fn write_beside(&self, samples: &Path) -> Result<()> {
        let path = beside(samples);
        write_atomically(&path, |file| Ok(serde_json::to_writer(file, self)?))
            .with_context(|| format!("cannot write {}", quoted_path(&path)))
    }

    /// Refuses samples that were made otherwise. Returns false if nothing says how they were made.
    pub fn check_beside(&self, samples: &Path) -> Result<bool> {
        let path = beside(samples);
        let stored: Map<String, Value> = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            read => read
                .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
                .with_context(|| format!("cannot read {}", quoted_path(&path)))?,
        };
        for (name, wanted) in serde_json::to_value(self)?.as_object().into_iter().flatten() {
            let found = stored.get(name).unwrap_or(&Value::Null);
            if found != wanted {
                bail!(
                    "{} was made with {name} {found}, not {wanted}; name another folder or other seeds",
                    quoted_path(samples)
                );
            }
        }
        Ok(true)
    }
}
