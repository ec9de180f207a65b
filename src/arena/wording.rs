//! How paths, counts and rules read in messages.

use std::path::Path;

use crate::game::Rules;
use crate::system::Escaped;

pub(crate) fn display_path(path: &Path) -> String {
    Escaped(&path.to_string_lossy()).to_string()
}

/// As in `1 game` and `2 games`.
pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The game, and the rules that are not its own.
pub(super) fn rules_in_words(rules: &Rules) -> String {
    let values = rules.all_values().into_iter().zip(Rules::new(rules.variant()).all_values());
    let changes = values.filter(|(value, own)| value != own).map(|((name, value), _)| format!(" {name}={value}"));
    format!("{}{}", rules.variant(), changes.collect::<String>())
}
