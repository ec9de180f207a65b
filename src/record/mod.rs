//! Games and positions as text: our JSON lines, PGN, lists of positions, and the records of other programs.

mod cursor;
mod error;
#[cfg(feature = "cli")]
mod game_record;
mod import;
mod json_fields;
mod pgn;
mod replay;
mod result;
mod score;

pub(crate) use cursor::Cursor;
pub(crate) use error::RecordError;
#[cfg(feature = "cli")]
pub(crate) use game_record::{GameRecord, GameSummary};
#[cfg(feature = "cli")]
pub(crate) use import::{Contents, PositionList, read_fens, read_position};
pub(crate) use import::{read_game, read_games, read_pasted_position};
pub(crate) use json_fields::{RuleValues, Version};
#[cfg(feature = "cli")]
pub(crate) use json_fields::{optional_word, word};
pub(crate) use pgn::{ImportedGame, Kept, Note, PgnGame, is_well_formed, own_glyphs};
pub(crate) use result::{Ending, GameResult};
pub(crate) use score::RecordedScore;
