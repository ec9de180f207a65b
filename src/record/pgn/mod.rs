//! PGN. The tags `Variant`, `Rules` and `FEN` say what is played, and moves are in our own notation.

mod game;
mod lexer;
mod notes;
mod read;
mod tag_pair;
#[cfg(test)]
pub(super) mod tests;
mod write;

pub(super) use game::FOREIGN_RULES_TAG;
pub(crate) use game::{ImportedGame, PgnGame};
pub(super) use lexer::moves_in_line;
#[cfg(feature = "cli")]
pub(super) use lexer::starts_with_move_number;
pub(crate) use notes::{Note, is_well_formed, own_glyphs};
pub(crate) use read::Kept;
pub(super) use read::read_game;
pub(super) use write::ending_tags;
#[cfg(feature = "cli")]
pub(super) use write::{Movetext, write_game};
