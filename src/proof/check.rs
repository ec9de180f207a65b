//! Checks a result by playing it out under the rules, with none of the prover's code and no hashes.
//!
//! The side that claims the result plays one move in each of its positions, and its opponent plays all. An adviser says
//! which move to try, but nothing rests on its word.

use std::collections::HashMap;

use super::error::ProofError;
use crate::game::{Game, Marks, Move, Position, Reason, Side};
use crate::system::check_interrupt;
use crate::tables::{Situation, Tables, Value};

/// The men of both sides, the side to move and the number of the marks, in full.
type Identity = [u8; 14];
/// Stands for the distance of a position whose moves are being looked at.
const ON_THE_LINE: u16 = u16::MAX;

/// That `side` gets at least `value`.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub side: Side,
    pub value: Value,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Checked {
    pub positions: u64,
    /// The most plies that it takes to force a capture or the end, where that has to be done.
    pub longest_distance: u32,
}

pub(super) struct Checker<'a, A> {
    claim: Claim,
    tables: Option<&'a Tables>,
    /// Gives the moves that may keep the claim, likeliest first.
    adviser: A,
    most_bytes: u64,
    numbers_of_marks: HashMap<Marks, u32>,
    /// The plies to the next capture, where the claim needs one, and otherwise 0.
    distances: HashMap<Identity, u16>,
    unchecked: Vec<Position>,
    longest_distance: u32,
}

impl<'a, A: FnMut(&Position) -> Result<Vec<Move>, ProofError>> Checker<'a, A> {
    pub fn new(claim: Claim, tables: Option<&'a Tables>, adviser: A, most_bytes: u64) -> Self {
        let (numbers_of_marks, distances, unchecked) = Default::default();
        Self { claim, tables, adviser, most_bytes, numbers_of_marks, distances, unchecked, longest_distance: 0 }
    }

    /// The quiet limit is left out. The result holds under any that is at least the longest distance.
    pub fn check(mut self, root: &Position) -> Result<Checked, ProofError> {
        self.unchecked.push(*root);
        while let Some(position) = self.unchecked.pop() {
            let distance = self.distance(&position)?;
            self.longest_distance = self.longest_distance.max(distance);
        }
        Ok(Checked { positions: self.distances.len() as u64, longest_distance: self.longest_distance })
    }

    /// Whether the claim is kept by a result of 1, 0 or -1 for the side to move.
    fn is_kept_by(&self, position: &Position, result: i32) -> bool {
        (if position.turn() == self.claim.side { result } else { -result }) >= self.claim.value.sign()
    }

    /// Checks the steps from a position as far as the claim needs them to end, and leaves the rest for later.
    fn distance(&mut self, position: &Position) -> Result<u32, ProofError> {
        let unsound = |finding| ProofError::Unsound { position: Box::new(*position), finding };
        let may_stall = self.is_kept_by(position, position.rules().stalled.value(position.men().lead()));
        if let Some((result, distance)) = self.known_result(position, may_stall) {
            return if self.is_kept_by(position, result) {
                Ok(distance)
            } else {
                Err(unsound("the result is another"))
            };
        }
        let identity = self.identity(position);
        match self.distances.get(&identity) {
            Some(&ON_THE_LINE) => return Err(unsound("play can go round for ever")),
            Some(&distance) => return Ok(distance.into()),
            None => self.remember(identity, if may_stall { 0 } else { ON_THE_LINE })?,
        }
        let moves = if position.turn() == self.claim.side {
            vec![self.choose(position)?.ok_or_else(|| unsound("no move is offered that makes progress"))?]
        } else {
            position.legal_moves()
        };
        let mut distance = 0;
        for played in moves {
            let next = position.after(played);
            if played.is_quiet() && !may_stall {
                distance = distance.max(self.distance(&next)? + 1);
            } else {
                distance = distance.max(u32::from(!may_stall));
                self.unchecked.push(next);
            }
        }
        self.distances.insert(identity, distance.min(u32::from(ON_THE_LINE) - 1) as u16);
        Ok(distance)
    }

    /// The mover's result and its distance, where the game is over or the tables have it.
    fn known_result(&mut self, position: &Position, may_stall: bool) -> Option<(i32, u32)> {
        if let Some(outcome) = Game::from_position(*position).outcome().filter(|end| end.reason != Reason::QuietLimit) {
            return Some((outcome.winner.map_or(0, |winner| if winner == position.turn() { 1 } else { -1 }), 0));
        }
        let tables = self.tables?;
        let entry = tables.entry(Situation::of(position)?)?;
        if !may_stall || !tables.stalls_are_draws() {
            self.longest_distance = self.longest_distance.max(tables.longest_after_capture(position.men()));
        }
        Some((entry.value().sign(), if may_stall { 0 } else { entry.distance() }))
    }

    /// The first move advised that is legal and does not return to the line.
    fn choose(&mut self, position: &Position) -> Result<Option<Move>, ProofError> {
        let legal = position.move_list();
        Ok((self.adviser)(position)?.into_iter().filter(|advised| legal.contains(advised)).find(|&played| {
            let next = self.identity(&position.after(played));
            self.distances.get(&next) != Some(&ON_THE_LINE)
        }))
    }

    fn identity(&mut self, position: &Position) -> Identity {
        let unused = self.numbers_of_marks.len() as u32;
        let marks = *self.numbers_of_marks.entry(*position.marks()).or_insert(unused);
        let [white, black] = [Side::White, Side::Black].map(|side| u128::from(position.men_of(side).0));
        let bytes = (white | black << 36 | (position.turn() as u128) << 72 | u128::from(marks) << 80).to_le_bytes();
        std::array::from_fn(|place| bytes[place])
    }

    fn remember(&mut self, identity: Identity, distance: u16) -> Result<(), ProofError> {
        check_interrupt()?;
        // A map that grows has its old room and twice that for a moment.
        let bytes = 3 * self.distances.len() * size_of::<(Identity, u16)>()
            + 3 * self.numbers_of_marks.len() * size_of::<(Marks, u32)>()
            + self.unchecked.len() * size_of::<Position>();
        if bytes as u64 > self.most_bytes {
            return Err(ProofError::Cramped("the check"));
        }
        self.distances.insert(identity, distance);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Variant};

    /// What the check says of a claim for White, who is advised to try the moves in the order of their names.
    fn finding(fen: &str, value: Value) -> Option<String> {
        let position = Position::from_fen(Rules::new(Variant::Alquerque), fen).unwrap();
        let adviser = |position: &Position| Ok(position.named_moves().into_iter().map(|(_, played)| played).collect());
        let checker = Checker::new(Claim { side: Side::White, value }, None, adviser, u64::MAX);
        checker.check(&position).err().map(|error| error.to_string())
    }

    #[test]
    fn a_true_claim_passes_and_false_claims_or_bad_advice_do_not() {
        assert_eq!(finding("5/5/5/1b3/w4 w", Value::Win), None);
        assert!(finding("5/5/5/1w3/b4 b", Value::Draw).unwrap().contains("the result is another"));
        assert!(finding("4b/5/5/5/w4 w", Value::Win).is_some());
        assert!(finding("4b/5/5/5/w4 w", Value::Draw).unwrap().contains("the result is another"));
    }
}
