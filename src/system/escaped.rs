//! Showing a user's text whole, where it must not act on a terminal or break a line.

use std::fmt::{self, Write};

/// Displays text with control characters, line separators and changes of writing direction escaped.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|symbol| {
            let acts = symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if acts { write!(f, "{}", symbol.escape_default()) } else { f.write_char(symbol) }
        })
    }
}
