//! The books that come with the program. Each is unpacked when it is first needed.

use std::sync::OnceLock;

use super::entry::Mark;
use super::positions::{Book, BookMove};
use crate::game::{Game, Move, Position, Rules, Variant};
use crate::system::built_in_file;

/// The book for a game under its own rules, with or without huffing.
pub(crate) fn built_in(rules: &Rules) -> Option<&'static Book> {
    static BOOKS: [OnceLock<Option<Book>>; 5] = [const { OnceLock::new() }; 5];
    let (place, file): (_, fn() -> _) = match (rules.variant(), rules.huffing) {
        (variant, huffing) if *rules != (Rules { huffing, ..Rules::new(variant) }) => return None,
        (Variant::Alfonso, false) => (0, || built_in_file!("alfonso.book")),
        (Variant::Alfonso, true) => (1, || built_in_file!("alfonso-huffing.book")),
        (Variant::Bell, false) => (2, || built_in_file!("bell.book")),
        (Variant::Bell, true) => (3, || built_in_file!("bell-huffing.book")),
        (Variant::Surakarta, _) => (4, || built_in_file!("surakarta.book")),
        (Variant::Alquerque, _) => return None,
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
