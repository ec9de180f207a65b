//! Quiescence search: plays out the captures beyond the nominal depth, so that only quiet positions are evaluated.

use super::move_picker::capture_rank;
use super::node::{Node, visit};
use super::parameters::Parameter::QuiescenceHistory;
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry};
use super::value::INFINITE;
use super::worker::Worker;
use crate::game::{Move, MoveList};
use crate::system::for_each_cpu;

for_each_cpu!(
    /// The value of a node that has been entered. `may_evade` allows one more step along this line, out of a threat.
    pub(super) fn quiesce<M: Searchable>(
        worker: &mut Worker<'_, M>,
        board: &M::Board,
        node: Node,
        mut may_evade: bool,
    ) -> i32 {
        let (mechanics, Node { ply, mut alpha, beta, .. }) = (worker.mechanics, node);
        let mut moves = MoveList::new();
        let mut best = -INFINITE;
        if mechanics.captures_are_compulsory() && mechanics.must_capture(board) {
            mechanics.captures(board, &mut moves);
        }
        if moves.is_empty() && may_evade && mechanics.captures_are_compulsory() && mechanics.is_threatened(board) {
            may_evade = false;
            mechanics.for_each_step(board, |step| moves.push(step));
        }
        if moves.is_empty() {
            if !M::HAS_WAITING_MOVES && mechanics.count_moves(board) == 0 {
                return worker.blocked(board, ply);
            }
            best = worker.static_eval(board, ply);
            if best >= beta {
                return best;
            }
            alpha = alpha.max(best);
            // However far behind, every capture is tried: the network cannot tell where several men hang at once.
            if !mechanics.captures_are_compulsory() {
                mechanics.captures(board, &mut moves);
            }
            // The network sees a huffable man, so a huff is played out only together with a capture.
            if !M::marks(board).huffable.is_empty() {
                moves.retain(|played| !played.captured().is_empty());
            }
        }
        if moves.is_empty() {
            return best;
        }
        let known = if M::HAS_LONG_EXCHANGES { worker.probe(ply) } else { None };
        if let Some(entry) = known.filter(|entry| beta - alpha == 1 && entry.cuts_off(alpha, beta)) {
            return entry.value;
        }
        let (context, hash_move) = (worker.context(ply), known.map_or(0, |entry| entry.best));
        if moves.len() > 1 && !moves[0].is_quiet() {
            let history = &worker.data.history;
            let order = |&capture: &Move| {
                if capture.signature() == hash_move { i32::MIN } else { -capture_rank::<M>(history, context, capture) }
            };
            moves.sort_by_key(order);
        }
        let mut best_move = 0;
        for &played in &moves {
            let next = mechanics.play(board, played);
            if M::HAS_LONG_EXCHANGES {
                worker.prefetch(&next);
            }
            let reply = Node { ply: ply + 1, depth: 0, alpha: -beta, beta: -alpha };
            let value = -visit(
                worker,
                &next,
                Some(played),
                reply,
                #[inline(always)]
                |worker, reply| quiesce(worker, &next, reply, may_evade),
            );
            best = best.max(value);
            if worker.is_aborted {
                return best;
            }
            if M::HAS_LONG_EXCHANGES && moves.len() > 1 {
                let bonus = QuiescenceHistory.get();
                worker.data.history.update(context, played, if value >= beta { bonus } else { -bonus });
            }
            if value >= beta {
                best_move = played.signature();
                break;
            } else if value > alpha {
                (alpha, best_move) = (value, played.signature());
                worker.update_pv(ply, played);
            }
        }
        if M::HAS_LONG_EXCHANGES {
            let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
            worker.store(ply, Entry { best: best_move, value: best, depth: 0, bound });
        }
        best
    }
);
