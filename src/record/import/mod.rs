//! Reading what people and other programs write: games in any notation that we know, and lists of positions.

mod ludii;
mod position_list;
mod student;

pub(crate) use position_list::{PositionList, read_fens, read_position};

use super::{Cursor, PgnGame, RecordError, pgn};
use crate::game::{Game, RuleOptions};

/// A game, and what there is to know about its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ImportedGame {
    pub pgn: PgnGame,
    /// Where it begins.
    pub line: u64,
    /// Whether the source has comments, glyphs or variations, not all of which are kept.
    pub is_annotated: bool,
    /// How the rules that it was read under differ from those that it was played under.
    pub warning: Option<&'static str>,
}

impl ImportedGame {
    pub(super) fn new(pgn: PgnGame, line: u64) -> Self {
        Self { pgn, line, is_annotated: false, warning: None }
    }
}

/// What a text holds, to judge by its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Games,
    /// Either PGN without tags, or a list with one line of play on each line.
    NumberedMoves,
    Positions,
}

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
pub(crate) fn read_game(cursor: &mut Cursor, options: RuleOptions) -> Option<Result<ImportedGame, RecordError>> {
    if !cursor.skip_to_content() {
        None
    } else if ludii::is_trial(cursor.rest()) {
        Some(ludii::read_trial(cursor, options))
    } else if student::is_record(cursor.rest(), options) {
        Some(student::read_record(cursor, options))
    } else {
        pgn::read_game(cursor, options)
    }
}

/// Every game of `text`, by [`read_game`].
pub(crate) fn read_games(text: &str, options: RuleOptions) -> impl Iterator<Item = Result<ImportedGame, RecordError>> {
    let mut cursor = Cursor::new(text.as_bytes());
    std::iter::from_fn(move || read_game(&mut cursor, options))
}

/// Bytes that were not text may stand in names and comments, but nothing can be played from them.
pub(super) fn check_encoding(text: &str) -> Result<(), String> {
    if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        return Err("this is not UTF-8; save the file as UTF-8".to_owned());
    }
    Ok(())
}

pub(super) fn play(game: &mut Game, name: &str) -> Result<(), String> {
    check_encoding(name)?;
    game.play_text(name).map(drop).map_err(|error| error.to_string())
}

/// `options` with some of them set by name, as `setoption` would.
fn with_options(mut options: RuleOptions, changes: &[(&str, &str)]) -> Result<RuleOptions, String> {
    changes.iter().try_for_each(|(name, value)| options.set(name, value)).map_err(|error| error.to_string())?;
    Ok(options)
}
