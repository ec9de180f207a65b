//! Finished games, as JSON lines and as PGN, written and read back.

mod fields;
mod game;
mod lines;
mod pgn;

pub(crate) use fields::{Ending, GameResult, RuleValues, Version, optional_word, word};
pub(crate) use game::{GameRecord, GameSummary, RecordedScore};
pub(crate) use lines::GameLines;
#[cfg(feature = "web")]
pub(crate) use lines::ReadError;
pub(crate) use pgn::{PgnGame, read_pgn};
