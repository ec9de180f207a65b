//! Games in any notation that we know.

use super::{ludii, student};
use crate::game::RuleOptions;
use crate::record::{Cursor, ImportedGame, Kept, RecordError, pgn};

/// What a text holds, to judge by its first line.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Games,
    /// Either PGN without tags, or a list with one line of play on each line.
    NumberedMoves,
    Positions,
}

#[cfg(feature = "cli")]
impl Contents {
    /// Moves the cursor past nothing but white space and comments.
    pub fn detect(cursor: &mut Cursor, options: RuleOptions) -> Self {
        cursor.skip_to_content();
        let line = cursor.rest();
        if line.starts_with(['[', '{', '%']) || ludii::is_trial(line) || student::is_record(line, options) {
            Self::Games
        } else if pgn::starts_with_move_number(line) {
            Self::NumberedMoves
        } else {
            Self::Positions
        }
    }
}

/// The next game, in whichever notation it begins. A bad one spoils only itself. `options` hold wherever the game
/// does not name its own rules.
pub(crate) fn read_game(
    cursor: &mut Cursor,
    options: RuleOptions,
    kept: Kept,
) -> Option<Result<ImportedGame, RecordError>> {
    let read = if !cursor.skip_to_content() {
        return None;
    } else if ludii::is_trial(cursor.rest()) {
        ludii::read_trial(cursor, options)
    } else if !cursor.is_too_long() && student::is_record(cursor.rest(), options) {
        student::read_record(cursor, options)
    } else {
        pgn::read_game(cursor, options, kept)?
    };
    Some(read.map(ImportedGame::with_true_result))
}

/// Every game of `text`, by [`read_game`].
pub(crate) fn read_games(text: &str, options: RuleOptions) -> impl Iterator<Item = Result<ImportedGame, RecordError>> {
    let mut cursor = Cursor::new(text.as_bytes());
    std::iter::from_fn(move || read_game(&mut cursor, options, Kept::Everything))
}
