//! The moves that the root chooses among, in the order that tables give them.

use super::Request;
use super::clock::Clock;
use super::press::most_testing;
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
pub(super) fn candidates(request: &Request, clock: &Clock) -> Vec<Candidate> {
    let mut left = request.game.position().legal_moves();
    if left.iter().any(|legal| request.only.contains(legal)) {
        left.retain(|legal| request.only.contains(legal));
    }
    let (mut ranked, allowance) = (Vec::new(), request.limits.table_allowance());
    while ranked.len() < request.settings.lines && !left.is_empty() {
        let by_book = request.settings.book_move(&request.game, &left).map(|played| (vec![played], Some(Value::Win)));
        let (moves, known) =
            best_by_tables(request, &left, clock, &allowance).or(by_book).unwrap_or((left.clone(), None));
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

/// The best of `moves`, and their value if it is certain.
fn best_by_tables(
    request: &Request,
    moves: &[Move],
    clock: &Clock,
    allowance: &dyn Fn() -> bool,
) -> Option<(Vec<Move>, Option<Value>)> {
    let tables = request.settings.tables()?;
    let mut best = tables.best_moves(&request.game, moves, &|| allowance() && !clock.must_stop())?;
    // Where all moves lose, the slowest loss is not always the best try.
    let equals = if best.value == Value::Loss && best.certain { moves.to_vec() } else { best.moves.clone() };
    if request.presses() && best.value != Value::Win && equals.len() > 1 {
        let in_time = || !clock.must_stop() && !clock.is_past_soft_limit(0.5);
        best.moves = most_testing(request, tables, equals, best.value, &in_time).unwrap_or(best.moves);
    }
    Some((best.moves, best.certain.then_some(best.value)))
}
