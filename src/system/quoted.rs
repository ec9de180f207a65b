//! Showing a user's text inside a message.

use std::fmt;
use std::path::Path;

const LONGEST_QUOTE: usize = 200;

/// Displays text in quotes on one line, with control characters escaped and any excess cut off.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols = self.0.chars();
        f.write_str("'")?;
        for symbol in symbols.by_ref().take(LONGEST_QUOTE) {
            match symbol {
                '\\' | '\'' | '"' => write!(f, "{symbol}")?,
                _ => write!(f, "{}", symbol.escape_debug())?,
            }
        }
        f.write_str(if symbols.next().is_some() { "...'" } else { "'" })
    }
}

pub(crate) fn quoted_path(path: &Path) -> String {
    Quoted(&path.to_string_lossy()).to_string()
}
