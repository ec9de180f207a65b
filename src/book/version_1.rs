//! Opens the proofs' books of format version 1, which hold only a hash of each position with its winning move.

use std::collections::HashSet;

use super::entry::Mark;
use super::positions::Book;
use crate::game::alquerque::MarkedAlquerque;
use crate::game::{Mechanics, Move, Position};
use crate::system::FileFormat;

/// The contents are sorted [`record`]s.
pub(super) const FORMAT: FileFormat =
    FileFormat { name: "Qirkat book", magic: b"QIRKATBK", version: 1, most_bytes: 1 << 24 };

/// The top 48 bits of the position's hash, and then the move's signature, highest byte first.
fn record(position: &Position, played: Move) -> [u8; 8] {
    let key = MarkedAlquerque::key(&MarkedAlquerque::new(position.rules()).board(position));
    (key >> 16 << 16 | u64::from(played.signature())).to_be_bytes()
}

/// Finds the records again by playing from `root`. `None` unless all are found.
pub(super) fn migrate(contents: &[u8], root: &Position) -> Option<Book> {
    let mut unplaced: HashSet<[u8; 8]> = contents.as_chunks().0.iter().copied().collect();
    let (mut book, mut waiting, mut met) = (Book::new(*root.rules()), vec![(None, *root)], HashSet::new());
    book.roots.push(*root);
    while let Some((reply, position)) = waiting.pop() {
        // Forced moves have no records.
        let legal = position.move_list();
        let is_stored = |&played: &Move| legal.len() == 1 || contents_has(contents, record(&position, played));
        let Some(played) = legal.iter().copied().find(is_stored) else { continue };
        if let Some((before, reply)) = reply {
            book.entry(&before, reply);
        }
        if met.insert((position.men(), *position.marks())) {
            unplaced.remove(&record(&position, played));
            // The file does not say under which rules the move was proved, so nothing exact is claimed.
            book.entry(&position, played).mark = Mark::Good;
            let after = position.after(played);
            waiting.extend(after.move_list().into_iter().map(|reply| (Some((after, reply)), after.after(reply))));
        }
    }
    unplaced.is_empty().then_some(book)
}

fn contents_has(contents: &[u8], record: [u8; 8]) -> bool {
    contents.as_chunks().0.binary_search(&record).is_ok()
}
