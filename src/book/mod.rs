//! Opening books.

mod built_in;
pub(crate) mod format;

pub(crate) use self::built_in::winning_move;
