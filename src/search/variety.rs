//! Games that differ: a seeded bonus for each root move, so that any move within `Variety` of the best may be played.

use super::root::RootMove;
use super::{Request, value};
use crate::game::mix;

/// The first of `moves` is the best so far.
pub(super) fn vary(request: &Request, moves: &mut [RootMove]) {
    // Only the soonest win is sure to make progress.
    let is_free = request.plays_in_earnest() && !value::is_decisive(moves[0].value);
    let variety = if is_free { u64::from(request.settings.variety) } else { 0 };
    let occasion = request.settings.skill.occasion(request.game.position());
    for root_move in moves {
        root_move.bonus = (mix(occasion ^ u64::from(root_move.first.signature())) % (variety + 1)) as i32;
    }
}
