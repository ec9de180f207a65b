//! Alpha-beta that counts men and nothing else, as a beginner or a simple program would search.
//!
//! It shares nothing with the engine's search and must not change, since a seed gives the same openings in every version.

use super::{Mechanics, MoveList};

/// More than any lead in men.
const UNBOUNDED: i32 = 100;

/// How a capture that need not be played is searched. A compulsory one is always followed, and costs no depth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OptionalCaptures {
    /// It costs a ply, and is not seen beyond the depth.
    LikeSteps,
    /// It costs no depth, and exchanges are followed to their end.
    PlayedOut,
}

pub(crate) struct MaterialSearch<M> {
    pub mechanics: M,
    pub optional_captures: OptionalCaptures,
}

impl<M: Mechanics> MaterialSearch<M> {
    /// The lead in men that the mover can force within `depth` plies. Outside the window it is only a bound.
    pub fn lead(&self, board: &M::Board, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        let (mechanics, mut moves) = (&self.mechanics, MoveList::new());
        let are_free = mechanics.captures_are_compulsory() || self.optional_captures == OptionalCaptures::PlayedOut;
        if are_free || depth > 0 {
            mechanics.captures(board, &mut moves);
        }
        let is_forced = mechanics.captures_are_compulsory() && !moves.is_empty();
        if !is_forced && depth > 0 {
            mechanics.for_each_step(board, |step| moves.push(step));
        }
        let may_stand = moves.is_empty() || depth == 0 && !is_forced;
        let mut best = if may_stand { M::men(board).lead() } else { -UNBOUNDED };
        for &played in &moves {
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
            let depth = depth - u32::from(played.is_quiet() || !are_free);
            best = best.max(-self.lead(&mechanics.play(board, played), depth, -beta, -alpha));
        }
        best
    }
}
