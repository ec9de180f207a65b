//! The directory of endgame tables that marks the moves and that our engine uses.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::game::Rules;
use crate::tables::{TableError, Tables};

pub(crate) struct TableDirectory {
    path: PathBuf,
    /// Whether the user named it, and so expects tables to be there.
    is_given: bool,
    /// Those last used, which stay open so that their pages are checked only once.
    open: Mutex<Option<(Rules, Arc<Tables>)>>,
}

impl TableDirectory {
    pub fn given(path: PathBuf) -> Self {
        Self { path, is_given: true, open: Mutex::default() }
    }

    pub fn by_default(path: PathBuf) -> Self {
        Self { is_given: false, ..Self::given(path) }
    }

    pub(super) fn open(&self, rules: &Rules) -> Result<Arc<Tables>, TableError> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let tables = match open.take() {
            Some((known, tables)) if known == *rules && tables.has_files() => tables,
            _ => Arc::new(Tables::available(Some(&self.path), rules)?),
        };
        *open = Some((*rules, Arc::clone(&tables)));
        Ok(tables)
    }

    /// The engine warns of a `TablePath` with no tables for the rules, which is no fault in the default directory.
    pub(super) fn path_for_engine(&self, rules: &Rules) -> Option<&Path> {
        (self.is_given || Tables::open(&self.path, rules).is_ok()).then_some(&self.path)
    }
}
