//! Makes a book from the proof of a win.

use std::collections::{BinaryHeap, HashSet};

use super::Prover;
use super::error::ProofError;
use crate::book::format::record;
use crate::game::Position;
use crate::tables::Value;

impl Prover<'_> {
    /// The winner's moves in the positions that took the most work, which are where a search is likeliest to go wrong.
    /// The mover in `root` is known to win.
    pub fn book(&mut self, root: &Position, most_moves: usize) -> Result<Vec<[u8; 8]>, ProofError> {
        let (mut positions, mut met, mut records) = (vec![*root], HashSet::new(), Vec::new());
        let mut waiting = BinaryHeap::from([(0, 0)]);
        while let Some((_, number)) = waiting.pop().filter(|_| records.len() < most_moves) {
            let position = positions[number];
            let Some(&played) = self.choices(&position, Value::Win)?.first() else { continue };
            if position.move_list().len() > 1 {
                records.push(record(&position, played));
            }
            let after = position.after(played);
            for next in after.move_list().into_iter().map(|reply| after.after(reply)) {
                if met.insert((next.men(), *next.marks())) {
                    waiting.push((self.work(&next, root.turn()), positions.len()));
                    positions.push(next);
                }
            }
        }
        records.sort_unstable();
        Ok(records)
    }
}
