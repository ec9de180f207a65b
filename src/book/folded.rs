//! A position and its mirror image as one, and the numbers of its moves. Files depend on both conventions.

use std::cmp::Ordering;

use crate::game::{Move, MoveList, Position};

/// The same for a position and its mirror image, whatever their counters.
pub(crate) type Key = u64;

#[derive(Clone, Copy)]
pub(crate) struct Folded {
    /// Whichever of the two images comes first.
    pub position: Position,
    pub key: Key,
    /// How the given position compares with its mirror image.
    order: Ordering,
}

impl Folded {
    pub fn new(given: &Position) -> Self {
        let image = given.mirrored();
        let bits = |position: &Position| (position.men().mover.0, position.men().opponent.0);
        let order = bits(given).cmp(&bits(&image)).then_with(|| given.marks().names().cmp(&image.marks().names()));
        let position = if order.is_gt() { image } else { *given };
        Self { position, key: position.key(), order }
    }

    /// The legal moves of the first image. A move's place here is its number.
    pub fn numbered_moves(&self) -> MoveList {
        let mut moves = self.position.move_list();
        moves.sort_unstable_by_key(|&played| rank(played));
        moves
    }

    /// The number of a legal move of the given position. Twins have one number.
    pub fn number(&self, played: Move) -> u16 {
        let played = self.unfold(played);
        let own = self.twin(played).map_or(rank(played), |twin| rank(twin).min(rank(played)));
        self.position.move_list().iter().filter(|&&other| rank(other) < own).count() as u16
    }

    /// Turns a move of the first image into one of the given position, or the other way.
    pub fn unfold(&self, played: Move) -> Move {
        if self.order.is_gt() { self.position.mirror_move(played) } else { played }
    }

    /// In a symmetric position, the other move that comes to the same.
    pub fn twin(&self, played: Move) -> Option<Move> {
        self.order.is_eq().then(|| self.position.mirror_move(played)).filter(|&twin| twin != played)
    }
}

/// Moves go by their huff, start, end and captured men, and a huff that is the whole turn comes first.
pub(crate) fn rank(played: Move) -> u64 {
    let huff = played.huff().map_or(0, |man| 1 + man.index());
    let ends = played.ends().map_or(0, |(from, to)| (1 + from.index()) << 6 | to.index());
    ((huff << 12 | ends) as u64) << 36 | played.captured().0
}
