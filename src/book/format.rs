//! Books of proved wins, for the openings that are too deep for a search. `docs/solution.md` says how they are made.

use crate::game::alquerque::MarkedAlquerque;
use crate::game::{Mechanics, Move, Position};
use crate::system::FileFormat;

/// The contents are sorted [`record`]s.
pub(crate) const FORMAT: FileFormat =
    FileFormat { name: "Qirkat book", magic: b"QIRKATBK", version: 1, most_bytes: 1 << 24 };

/// The top 48 bits of the position's hash, and then the move's signature, highest byte first.
pub(crate) fn record(position: &Position, played: Move) -> [u8; 8] {
    let key = MarkedAlquerque::key(&MarkedAlquerque::new(position.rules()).board(position));
    (key >> 16 << 16 | u64::from(played.signature())).to_be_bytes()
}
