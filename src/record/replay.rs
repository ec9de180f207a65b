//! What every reader does with a record's words: it finds the rules, and plays the moves.

use crate::game::{Game, RuleOptions, Variant};
use crate::option::Word;
use crate::system::{UNDECODED, Undecoded};

/// Nothing can be played from bytes that were not text, whoever decoded them.
pub(super) fn check_encoding(text: &str) -> Result<(), String> {
    if text.contains([UNDECODED, char::REPLACEMENT_CHARACTER, '\0']) { Err(Undecoded.to_string()) } else { Ok(()) }
}

pub(super) fn play(game: &mut Game, name: &str) -> Result<(), String> {
    game.play_text(name).map(drop).or_else(|error| check_encoding(name).and(Err(error.to_string())))
}

/// `options` with some of them set by name, as `setoption` would.
pub(super) fn with_options(mut options: RuleOptions, changes: &[(&str, &str)]) -> Result<RuleOptions, String> {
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
