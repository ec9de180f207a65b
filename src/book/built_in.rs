//! The books that come with the program.

use std::sync::LazyLock;

use super::format::{FORMAT, record};
use crate::game::{Game, Move, Rules, Variant};

/// No win in a book needs more plies than this between two captures.
const LONGEST_DISTANCE: u32 = 64;

type Book = LazyLock<&'static [[u8; 8]]>;
static ALFONSO: Book = LazyLock::new(|| records(include_bytes!("alfonso.book")));
static BELL: Book = LazyLock::new(|| records(include_bytes!("bell.book")));

fn records(file: &[u8]) -> &[[u8; 8]] {
    FORMAT.open(file).unwrap_or_default().as_chunks().0
}

/// The one of `moves` that a proof wins with, under a game's own rules.
pub(crate) fn winning_move(game: &Game, moves: &[Move]) -> Option<Move> {
    let (position, variant) = (game.position(), game.position().rules().variant());
    let book = match variant {
        _ if cfg!(target_family = "wasm") => return None,
        Variant::Alfonso => *ALFONSO,
        Variant::Bell => *BELL,
        Variant::Alquerque | Variant::Surakarta => return None,
    };
    let is_in_time = position.quiet_plies().saturating_add(LONGEST_DISTANCE) <= position.rules().quiet_limit;
    // A game that has come round has strayed from the proof, which may then end in a third repetition.
    let applies = *position.rules() == Rules::new(variant) && is_in_time && game.repetitions() == 0;
    moves.iter().copied().find(|&played| applies && book.binary_search(&record(position, played)).is_ok())
}
