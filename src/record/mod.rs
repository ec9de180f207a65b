//! Games and positions as text: our JSON lines, PGN, lists of positions, and the records of other programs.

mod cursor;
mod game_record;
mod import;
mod json_fields;
mod pgn;
mod result;
mod score;

pub(crate) use cursor::Cursor;
pub(crate) use game_record::{GameRecord, GameSummary};
pub(crate) use import::{
    Contents, ImportedGame, PositionList, read_fens, read_game, read_games, read_pasted_position, read_position,
};
pub(crate) use json_fields::{RuleValues, Version, optional_word, word};
pub(crate) use pgn::{Note, PgnGame, is_well_formed, own_glyphs};
pub(crate) use result::{Ending, GameResult};
pub(crate) use score::RecordedScore;

/// Why a game or a position could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct RecordError {
    pub line: u64,
    pub cause: String,
}

impl RecordError {
    fn new(line: u64, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}
