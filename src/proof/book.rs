//! Makes a book from the proof of a win.

use std::collections::BinaryHeap;

use super::Prover;
use super::error::ProofError;
use crate::book::{Book, Folded, Mark};
use crate::game::{Move, Position};
use crate::tables::Value;

impl Prover<'_> {
    /// The winner's moves in the positions that took the most work, which are where a search is likeliest to go wrong.
    /// The mover in `root` is known to win. Forced moves are not counted.
    pub fn book(&mut self, root: &Position, most_moves: usize) -> Result<Book, ProofError> {
        let (mut book, mut choices) = (Book::new(*root.rules()), 0);
        book.add_root(root);
        let (mut replies, mut waiting) = (vec![None::<(Position, Move)>], BinaryHeap::from([(0, 0)]));
        while let Some((_, number)) = waiting.pop().filter(|_| choices < most_moves) {
            let position = replies[number].map_or(*root, |(before, reply)| before.after(reply));
            if let Some((before, reply)) = replies[number] {
                book.entry(&before, reply);
            }
            if book.has(Folded::new(&position).key) {
                continue;
            }
            let Some(&played) = self.choices(&position, Value::Win)?.first() else { continue };
            book.entry(&position, played).mark = Mark::Proved;
            choices += usize::from(position.move_list().len() > 1);
            let after = position.after(played);
            for reply in after.move_list() {
                waiting.push((self.work(&after.after(reply), root.turn()), replies.len()));
                replies.push(Some((after, reply)));
            }
        }
        book.longest_distance = self.longest_distance();
        Ok(book)
    }
}
