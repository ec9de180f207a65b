//! Lines for the person at the terminal, apart from a command's results.

use std::fmt::Display;
use std::io::{self, Write};

/// That nobody reads the line is no reason to stop the work.
pub(crate) fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(crate) fn warn(warning: impl Display) {
    say(format_args!("warning: {warning}"));
}
