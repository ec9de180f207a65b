//! A TOML file that a person wrote, whose mistakes are named with their lines.

use std::path::Path;

use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;

use crate::arena::wording::display_path;
use crate::system::{Escaped, Quoted, read_text};

const LARGEST_FILE_MIB: u64 = 1;

pub(super) struct TomlFile {
    name: String,
    text: String,
}

impl TomlFile {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = display_path(path);
        let text = read_text(path, LARGEST_FILE_MIB).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, text })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.error_at(error.span().unwrap_or_default().start, error.message()))
    }

    pub fn error_at(&self, offset: usize, cause: &str) -> anyhow::Error {
        let number = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let line = self.text.lines().nth(number - 1).unwrap_or_default().trim();
        anyhow!("{}, line {number}: {}\n  in {}", self.name, Escaped(cause), Quoted(line))
    }
}
