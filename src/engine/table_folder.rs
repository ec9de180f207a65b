//! The `TablePath` option: a folder, and its tables for the rules last asked about.

use std::path::Path;
use std::sync::Arc;

use crate::game::Rules;
use crate::tables::Tables;

#[derive(Default)]
pub(crate) struct TableFolder {
    /// Empty for none.
    pub path: String,
    opened_for: Option<Rules>,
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

    pub fn open(&mut self, rules: &Rules) -> Option<Arc<Tables>> {
        if !self.path.is_empty() && self.opened_for.replace(*rules) != Some(*rules) {
            (self.tables, self.warning) = match Tables::open(self.path.as_ref(), rules) {
                Ok(tables) => (Some(Arc::new(tables)), None),
                Err(error) => (None, Some(error.to_string())),
            };
        }
        self.tables.clone()
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take().or_else(|| Some(self.tables.as_ref()?.take_fault()?.to_string()))
    }
}
