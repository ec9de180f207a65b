//! A TOML file that a person wrote, whose mistakes are named with their lines.

use std::path::Path;

use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::arena::wording::display_path;
use crate::system::{Escaped, Quoted, check_decoded, read_text};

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
        let at_fault = |error: toml::de::Error| {
            let offset = error.span().unwrap_or_default().start;
            // Bytes in another encoding can break the syntax too.
            let line_so_far = self.text[..self.text.ceil_char_boundary(offset + 1)].rsplit('\n').next();
            let undecoded = check_decoded(line_so_far.unwrap_or_default()).err();
            self.error_at(offset, &undecoded.map_or(error.message().to_owned(), |cause| cause.to_string()))
        };
        let table = DeTable::parse(&self.text).map_err(at_fault)?;
        self.check_text(&Spanned::new(table.span(), DeValue::Table(table.into_inner())))?;
        toml::from_str(&self.text).map_err(at_fault)
    }

    /// Every key and string must have been decoded. A comment need not.
    fn check_text(&self, value: &Spanned<DeValue>) -> anyhow::Result<()> {
        let check = |text: &str, offset| check_decoded(text).map_err(|cause| self.error_at(offset, &cause.to_string()));
        match value.get_ref() {
            DeValue::String(text) => check(text, value.span().start),
            DeValue::Array(items) => items.iter().try_for_each(|item| self.check_text(item)),
            DeValue::Table(table) => table.iter().try_for_each(|(key, value)| {
                check(key.get_ref(), key.span().start).and_then(|()| self.check_text(value))
            }),
            _ => Ok(()),
        }
    }

    pub fn error_at(&self, offset: usize, cause: &str) -> anyhow::Error {
        let number = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let line = self.text.lines().nth(number - 1).unwrap_or_default().trim();
        anyhow!("{}, line {number}: {}\n  in {}", self.name, Escaped(cause), Quoted(line))
    }
}
