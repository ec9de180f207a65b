//! The levels that people choose among, as the options that an engine is sent.

/// The one level that `Skill Level` does not reach.
pub(crate) const CHILDS_LEVEL: i32 = -1;

/// `Skill Level`, and then `Beginner`, which other engines lack.
pub(crate) fn level_options(level: i32) -> [(&'static str, String); 2] {
    [("Skill Level", level.max(0).to_string()), ("Beginner", (level <= CHILDS_LEVEL).to_string())]
}
