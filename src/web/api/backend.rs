//! What differs from one back end to another.

use std::sync::Arc;

use super::books::NamedBook;
use crate::game::Rules;
use crate::tables::{TableError, Tables};

pub(in crate::web) trait Backend {
    /// The engines on offer. The first is the page's default.
    fn engine_names(&self) -> Vec<String>;

    fn has_tournament(&self) -> bool;

    /// The built-in ones, unless the back end has more.
    fn tables(&self, rules: &Rules) -> Result<Arc<Tables>, TableError> {
        Tables::available(None, rules).map(Arc::new)
    }

    /// The explorer shows it in place of the built-in book.
    fn given_book(&self) -> Option<&NamedBook> {
        None
    }
}
