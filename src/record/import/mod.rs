//! Reading what people and other programs write: games in any notation that we know, and lists of positions.

mod ludii;
mod pasted;
mod position_list;
mod student;

pub(crate) use pasted::read_pasted_position;
pub(crate) use position_list::{PositionList, read_fens, read_position};

use super::{Cursor, GameResult, PgnGame, RecordError, pgn};
use crate::game::{Game, RuleOptions, Variant};
use crate::option::Word;

/// A game, and what there is to know about its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ImportedGame {
    pub pgn: PgnGame,
    /// Where it begins.
    pub line: u64,
    /// Where it is not quite what its source says, such as in its rules or its result.
    pub warnings: Vec<String>,
}

impl ImportedGame {
    pub(super) fn new(pgn: PgnGame, line: u64) -> Self {
        Self { pgn, line, warnings: Vec::new() }
    }

    /// Where the rules end the game, they say who has won.
    fn with_true_result(mut self) -> Self {
        let (game, line) = (&self.pgn.game, self.line);
        if let (Some(stated), Some(result), Some(words)) =
            (self.pgn.result, GameResult::of(game), game.ending_in_words())
            && stated != result
        {
            self.warnings
                .push(format!("line {line}: the result is given as {stated}, but the board says {result}: {words}"));
            self.pgn.result = Some(result);
            self.pgn.tags.retain(|(name, _)| !["termination", "reason"].contains(&name.to_ascii_lowercase().as_str()));
        }
        self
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
    let read = if !cursor.skip_to_content() {
        return None;
    } else if ludii::is_trial(cursor.rest()) {
        ludii::read_trial(cursor, options)
    } else if student::is_record(cursor.rest(), options) {
        student::read_record(cursor, options)
    } else {
        pgn::read_game(cursor, options)?
    };
    Some(read.map(ImportedGame::with_true_result))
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

/// The same options for the usual game of the other board.
pub(super) fn on_other_board(options: RuleOptions) -> RuleOptions {
    let other = if options.rules().variant() == Variant::Surakarta { Variant::Alquerque } else { Variant::Surakarta };
    with_options(options, &[("Game", other.word())]).unwrap_or(options)
}

/// A FEN does not name its game, but its ranks tell its board.
pub(super) fn on_board_of(fen: &str, options: RuleOptions) -> RuleOptions {
    let (board, other) =
        (fen.split_whitespace().find(|word| word.contains('/')).unwrap_or_default(), on_other_board(options));
    let size = usize::from(other.rules().variant().size());
    let width = |rank: &str| rank.chars().map(|symbol| symbol.to_digit(10).unwrap_or(1) as usize).sum::<usize>();
    // A rank too many or too few is a slip, and not the other board.
    let fitting_ranks = board.split('/').filter(|rank| width(rank) == size).count();
    if board.split('/').count() == size && 2 * fitting_ranks > size { other } else { options }
}
