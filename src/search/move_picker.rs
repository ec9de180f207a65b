//! Hands out a node's moves, likeliest first: the hash move, captures, the killer, then steps by history.

use smallvec::SmallVec;

use super::history::{Context, History};
use super::searchable::Searchable;
use crate::game::{Mechanics, Move, MoveList};

const HASH_MOVE: i32 = 32_000;
const CAPTURE: i32 = 31_000;
const KILLER: i32 = 30_000;
/// Far more than the moves of any position, even with huffing.
const PLACES: usize = 1 << 16;

pub(super) struct MovePicker {
    moves: MoveList,
    /// A move's rank in the high bits and its place in `moves` in the low, so that one `max` finds the next.
    /// A move handed out leaves `i32::MIN`.
    untried: SmallVec<[i32; 128]>,
    left: usize,
    steps_to_come: bool,
    hash_move: u16,
    killer: Option<Move>,
    context: Context,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(context: Context, killer: Option<Move>) -> Self {
        Self {
            moves: MoveList::new(),
            untried: SmallVec::new(),
            left: 0,
            steps_to_come: true,
            hash_move: 0,
            killer,
            context,
        }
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
    pub fn order<M: Searchable>(&mut self, mechanics: &M, board: &M::Board, history: &History, hash_move: u16) {
        self.hash_move = hash_move;
        let mut hash_move_is_step = hash_move != 0;
        for (place, &capture) in self.moves.iter().enumerate() {
            let is_hash_move = capture.signature() == hash_move;
            hash_move_is_step &= !is_hash_move;
            let rank =
                if is_hash_move { HASH_MOVE } else { CAPTURE + capture_rank::<M>(history, self.context, capture) };
            self.untried.push(ranked(rank, place));
        }
        self.left = self.moves.len();
        if hash_move_is_step && self.steps_to_come {
            self.add_steps(mechanics, board, history);
        }
    }

    #[inline(always)]
    fn add_steps<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board, history: &History) {
        self.steps_to_come = false;
        mechanics.for_each_step(
            board,
            #[inline(always)]
            |step| {
                let rank = if step.signature() == self.hash_move {
                    HASH_MOVE
                } else if Some(step) == self.killer {
                    KILLER
                } else {
                    history.step_score(self.context, step)
                };
                self.untried.push(ranked(rank, self.moves.len()));
                self.moves.push(step);
                self.left += 1;
            },
        );
    }

    #[inline(always)]
    pub fn next<M: Mechanics>(&mut self, mechanics: &M, board: &M::Board, history: &History) -> Option<Move> {
        if self.left == 0 && self.steps_to_come {
            self.add_steps(mechanics, board, history);
        }
        let mut best = i32::MIN;
        for &ranked in &self.untried {
            best = best.max(ranked);
        }
        let place = (best != i32::MIN).then_some(best as usize % PLACES)?;
        self.untried[place] = i32::MIN;
        self.left -= 1;
        Some(self.moves[place])
    }
}

#[inline(always)]
fn ranked(rank: i32, place: usize) -> i32 {
    rank * PLACES as i32 + (place % PLACES) as i32
}

/// The order among captures, within a few hundred of zero.
#[inline(always)]
pub(super) fn capture_rank<M: Searchable>(history: &History, context: Context, capture: Move) -> i32 {
    if M::HAS_LONG_EXCHANGES { history.capture_score(context, capture) / 16 } else { capture.removed().len() as i32 }
}
