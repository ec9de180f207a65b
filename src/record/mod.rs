//! Games and positions as text: our JSON lines, PGN, lists of positions, and the records of other programs.

mod cursor;
mod fields;
mod game;
mod import;
mod pgn;

pub(crate) use cursor::Cursor;
pub(crate) use fields::{Ending, GameResult, RuleValues, Version, optional_word, word};
pub(crate) use game::{GameRecord, GameSummary, RecordedScore};
pub(crate) use import::{Contents, ImportedGame, PositionList, read_fens, read_game, read_games, read_position};
pub(crate) use pgn::PgnGame;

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
