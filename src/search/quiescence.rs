//! Plays out the captures beyond the nominal depth, so that only calm positions are evaluated.

use super::hash::{Bound, Entry};
use super::picker::promise;
use super::tactics::Tactics;
use super::value::INFINITE;
use super::worker::Worker;
use crate::game::{Move, MoveList};
use crate::system::for_each_cpu;

/// What a capture gains in history for a cutoff here, and loses otherwise.
const HISTORY_BONUS: i32 = 60;

for_each_cpu! {
    /// The value of a node that has been entered. `may_parry` allows one more step along this line, out of a threat.
    pub(super) fn quiesce<M: Tactics>(
        worker: &mut Worker<'_, M>,
        board: &M::Board,
        ply: usize,
        mut alpha: i32,
        beta: i32,
        mut may_parry: bool,
    ) -> i32 {
        let mechanics = worker.mechanics;
        let mut moves = MoveList::new();
        let mut best = -INFINITE;
        if mechanics.captures_are_compulsory() && mechanics.must_capture(board) {
            mechanics.captures(board, &mut moves);
        }
        if moves.is_empty() && may_parry && mechanics.captures_are_compulsory() && mechanics.is_threatened(board) {
            may_parry = false;
            mechanics.for_each_step(board, |step| moves.push(step));
        }
        if moves.is_empty() {
            if !M::HAS_WAITING_MOVES && mechanics.count_moves(board) == 0 {
                return worker.blocked(board, ply);
            }
            best = worker.estimate(board, ply);
            if best >= beta {
                return best;
            }
            alpha = alpha.max(best);
            // However far behind, every capture is tried: the network cannot tell where several men hang at once.
            if !mechanics.captures_are_compulsory() {
                mechanics.captures(board, &mut moves);
            }
        }
        if moves.is_empty() {
            return best;
        }
        let known = if M::HAS_LONG_EXCHANGES { worker.recall(ply) } else { None };
        if let Some(entry) = known.filter(|entry| beta - alpha == 1 && entry.settles(alpha, beta)) {
            return entry.value;
        }
        let (context, hash_move) = (worker.context(ply), known.map_or(0, |entry| entry.best));
        if moves.len() > 1 && !moves[0].is_quiet() {
            let history = &worker.notebook.history;
            let lateness = |&capture: &Move| {
                if capture.signature() == hash_move { i32::MIN } else { -promise::<M>(history, context, capture) }
            };
            moves.sort_by_key(lateness);
        }
        let mut best_move = 0;
        for &played in &moves {
            let next = mechanics.play(board, played);
            if M::HAS_LONG_EXCHANGES {
                worker.expect(&next);
            }
            let value = -match worker.enter(&next, ply + 1, Some(played)) {
                Some(value) => value,
                None => quiesce(worker, &next, ply + 1, -beta, -alpha, may_parry),
            };
            best = best.max(value);
            if worker.is_cut_off {
                return best;
            }
            if M::HAS_LONG_EXCHANGES && moves.len() > 1 {
                worker.notebook.history.reward(context, played, if value >= beta { HISTORY_BONUS } else { -HISTORY_BONUS });
            }
            if value >= beta {
                best_move = played.signature();
                break;
            } else if value > alpha {
                (alpha, best_move) = (value, played.signature());
                worker.extend_line(ply, played);
            }
        }
        if M::HAS_LONG_EXCHANGES {
            let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
            worker.remember(ply, Entry { best: best_move, value: best, depth: 0, bound });
        }
        best
    }
}
