//! A folder that a user has named, and the tables that answer for the rules last asked about.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use super::entry::Value;
use super::error::TableError;
use super::family::Family;
use super::probe::Tables;
use crate::game::{Position, Rules};

/// The default has no folder, and so only the built-in tables.
#[derive(Default)]
pub(crate) struct TableFolder {
    /// Empty for none.
    pub path: String,
    /// The rules, and whether the built-in tables were wanted.
    opened_for: Option<(Rules, bool)>,
    /// When a file had last been added or replaced, as the tables were opened.
    modified: Option<SystemTime>,
    tables: Option<Arc<Tables>>,
    warning: Option<String>,
}

impl TableFolder {
    pub fn at(path: Option<&str>) -> Result<Self, String> {
        if let Some(path) = path {
            Path::new(path).read_dir().map_err(|error| error.to_string())?;
        }
        Ok(Self { path: path.unwrap_or_default().to_owned(), ..Self::default() })
    }

    /// Tables that have been built since the last call are taken up.
    pub fn open(&mut self, rules: &Rules, with_built_in: bool) -> Option<Arc<Tables>> {
        let directory = (!self.path.is_empty()).then_some(Path::new(&self.path));
        let modified = || Family::of(rules).ok()?.folder(directory?).metadata().ok()?.modified().ok();
        let latest = (Some((*rules, with_built_in)), modified());
        if (self.opened_for, self.modified) != latest {
            (self.opened_for, self.modified) = latest;
            let opened = match directory {
                _ if with_built_in => Tables::available(directory, rules),
                Some(directory) => Tables::open(directory, rules),
                None => Err(TableError::Absent(Default::default())),
            };
            self.warning = directory.and_then(|directory| match &opened {
                Ok(tables) if tables.has_files() => None,
                Ok(_) => Some(TableError::Absent(directory.to_owned()).to_string()),
                Err(error) => Some(error.to_string()),
            });
            self.tables = opened.ok().map(Arc::new);
        }
        self.tables.clone()
    }

    /// The value for the side to move, whatever the history and the quiet counter.
    pub fn value(&mut self, position: &Position, with_built_in: bool) -> Option<Value> {
        let rules = position.rules();
        let open_already = self.tables.as_ref().filter(|_| self.opened_for == Some((*rules, with_built_in)));
        let known = open_already.and_then(|tables| tables.value(position));
        known.or_else(|| self.open(rules, with_built_in)?.value(position))
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take().or_else(|| Some(self.tables.as_ref()?.take_fault()?.to_string()))
    }
}
