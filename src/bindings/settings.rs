//! An engine's options, for a client that sets some for one search and then puts them back.

use crate::protocol::{CHILDS_LEVEL, Command, Dialect, level_options};
use crate::search::FULL_SKILL;

/// The options that make the engine play at a level, or why there is no such level.
pub fn level_settings(level: i64) -> Result<[(&'static str, String); 2], String> {
    let known = i32::try_from(level).ok().filter(|level| (CHILDS_LEVEL..=FULL_SKILL as i32).contains(level));
    known.map(level_options).ok_or_else(|| format!("level must be from {CHILDS_LEVEL} to {FULL_SKILL}"))
}

/// The name and the value, if the line is a `setoption`.
pub fn option_set_by(line: &str) -> Option<(String, String)> {
    match Command::parse(line.as_bytes(), Dialect::Uci) {
        Ok(Some(Command::SetOption { name, value })) => Some((name, value)),
        _ => None,
    }
}
