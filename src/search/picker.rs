//! Hands out a node's moves, likeliest first: the hash move, captures, the killer, then steps by history.

use smallvec::SmallVec;

use super::history::{Context, History};
use crate::game::{Mechanics, Move, MoveList};

const HASH_MOVE: i32 = 1 << 20;
const CAPTURE: i32 = 1 << 18;
const KILLER: i32 = 1 << 17;

pub(super) struct Picker {
    moves: MoveList,
    /// A move's rank in the high bits and its place in `moves` in the low, so that one `max` finds the next.
    untried: SmallVec<[i64; 96]>,
    steps_to_come: bool,
    hash_move: u16,
    killer: Option<Move>,
    context: Context,
}

impl Picker {
    #[inline(always)]
    pub fn new(context: Context, killer: Option<Move>) -> Self {
        Self { moves: MoveList::new(), untried: SmallVec::new(), steps_to_come: true, hash_move: 0, killer, context }
    }

    /// Lists the captures and returns those among which the mover is forced to choose.
    #[inline(always)]
    pub fn find_captures<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board) -> &[Move] {
        mechanics.captures(board, &mut self.moves);
        self.steps_to_come = self.moves.is_empty() || !mechanics.captures_are_compulsory();
        if self.steps_to_come { &[] } else { &self.moves }
    }

    /// Call once, after `find_captures` and before `next`.
    #[inline(always)]
    pub fn order<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board, history: &History, hash_move: u16) {
        self.hash_move = hash_move;
        let mut hash_move_is_step = hash_move != 0;
        for (place, &capture) in self.moves.iter().enumerate() {
            let is_hash_move = capture.signature() == hash_move;
            hash_move_is_step &= !is_hash_move;
            let rank = if is_hash_move { HASH_MOVE } else { CAPTURE + capture.removed().len() as i32 };
            self.untried.push(ranked(rank, place));
        }
        if hash_move_is_step && self.steps_to_come {
            self.add_steps(mechanics, board, history);
        }
    }

    #[inline(always)]
    fn add_steps<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board, history: &History) {
        self.steps_to_come = false;
        mechanics.for_each_step(board, |step| {
            let rank = if step.signature() == self.hash_move {
                HASH_MOVE
            } else if Some(step) == self.killer {
                KILLER
            } else {
                history.merit(self.context, step)
            };
            self.untried.push(ranked(rank, self.moves.len()));
            self.moves.push(step);
        });
    }

    #[inline(always)]
    pub fn next<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board, history: &History) -> Option<Move> {
        if self.untried.is_empty() && self.steps_to_come {
            self.add_steps(mechanics, board, history);
        }
        let best = self.untried.iter().copied().max()?;
        self.untried.swap_remove(self.untried.iter().position(|&other| other == best)?);
        Some(self.moves[best as u32 as usize])
    }
}

#[inline(always)]
fn ranked(rank: i32, place: usize) -> i64 {
    i64::from(rank) << 32 | place as i64
}
