//! The books that come with the program. Each is unpacked when it is first needed.

use std::sync::OnceLock;

use super::entry::Mark;
use super::positions::{Book, BookMove};
use crate::game::{Game, Move, Position, Rules, Variant};
use crate::system::built_in_file;

/// The book for a game under its own rules.
pub(crate) fn built_in(rules: &Rules) -> Option<&'static Book> {
    static BOOKS: [OnceLock<Option<Book>>; 3] = [const { OnceLock::new() }; 3];
    let (place, file): (_, fn() -> _) = match rules.variant() {
        variant if *rules != Rules::new(variant) => return None,
        Variant::Alfonso => (0, || built_in_file!("alfonso.book")),
        Variant::Bell => (1, || built_in_file!("bell.book")),
        Variant::Surakarta => (2, || built_in_file!("surakarta.book")),
        Variant::Alquerque => return None,
    };
    BOOKS[place].get_or_init(|| Book::from_bytes(file()?, &Position::start(*rules)).ok()).as_ref()
}

/// The one of `moves` that a built-in proof wins with, in the game as it has been played.
pub(crate) fn winning_move(game: &Game, moves: &[Move]) -> Option<Move> {
    let rules = game.position().rules();
    // Surakarta's book proves nothing, so it need not be unpacked.
    let book = rules.variant().has_jumps().then(|| built_in(rules))??;
    let wins = book.playable(game, 0, |one| one.entry.mark == Mark::Proved);
    wins.iter().flat_map(BookMove::images).find(|played| moves.contains(played))
}
