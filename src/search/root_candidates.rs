//! The moves that the root chooses among, in the order that tables give them.

use super::Request;
use crate::game::Move;
use crate::tables::Value;

/// The tier of the moves that the tables pass over. The tables count plies to the next capture and not to the end, so
/// one of these may yet be the fastest win or the slowest loss, and they are searched for that alone.
pub(super) const RESERVES: usize = usize::MAX;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub first: Move,
    /// The search compares moves only within a tier. Without tables all are in tier 0.
    pub tier: usize,
    /// What the move is sure to give with best play.
    pub known: Option<Value>,
}

/// With tables, as many tiers as it takes to fill the lines asked for, and then the reserves.
pub(super) fn candidates(request: &Request, in_time: &dyn Fn() -> bool) -> Vec<Candidate> {
    let mut left = request.game.position().legal_moves();
    if left.iter().any(|legal| request.only.contains(legal)) {
        left.retain(|legal| request.only.contains(legal));
    }
    let mut ranked = Vec::new();
    while ranked.len() < request.settings.lines && !left.is_empty() {
        let best = request.settings.tables().and_then(|tables| tables.best_moves(&request.game, &left, in_time));
        let (moves, known) = best.map_or((left.clone(), None), |best| (best.moves, best.certain.then_some(best.value)));
        left.retain(|legal| !moves.contains(legal));
        let tier = ranked.len();
        ranked.extend(moves.into_iter().map(|first| Candidate { first, tier, known }));
    }
    let last_known = ranked.last().and_then(|last| last.known);
    if last_known != Some(Value::Draw) {
        let known = last_known.filter(|&value| value == Value::Loss);
        ranked.extend(left.into_iter().map(|first| Candidate { first, tier: RESERVES, known }));
    }
    ranked
}
