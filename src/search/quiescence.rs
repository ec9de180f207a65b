//! Quiescence search: plays out the captures beyond the nominal depth, so that only quiet positions are evaluated.
//! Under huffing it plays only proper moves, and takes every huff.

use super::move_picker::take_best;
use super::node::{Node, visit};
use super::parameters::Parameter::QuiescenceHistory;
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry, MoveCode};
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::eval::MAN;
use crate::game::MoveList;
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
        if !M::marks(board).huffable.is_empty() {
            return after_best_huff(worker, board, node);
        }
        if mechanics.must_capture(board) {
            mechanics.proper_captures(board, &mut moves);
            if !mechanics.captures_are_compulsory() && !moves.is_empty() {
                best = if_declined::<M>(board);
            }
        }
        if moves.is_empty() && may_evade && mechanics.is_threatened(board) {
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
            if M::HAS_LONG_EXCHANGES {
                mechanics.captures(board, &mut moves);
            }
        }
        if moves.is_empty() {
            return best;
        }
        let known = if M::HAS_LONG_EXCHANGES { worker.probe(ply) } else { None };
        if let Some(entry) = known.filter(|entry| beta - alpha == 1 && entry.cuts_off(alpha, beta)) {
            return entry.value;
        }
        let (context, hash_move) = (worker.context(ply), known.map_or(MoveCode::NONE, |entry| entry.best));
        let (mut best_move, has_choice) = (MoveCode::NONE, moves.len() > 1);
        while let Some(played) = take_best::<M>(&mut moves, &worker.data.history, context, hash_move) {
            let next = mechanics.play(board, played);
            if M::HAS_LONG_EXCHANGES {
                worker.prefetch(&next);
            }
            let reply = Node { ply: ply + 1, depth: 0, alpha: -beta, beta: -alpha, ..node };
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
            if M::HAS_LONG_EXCHANGES && has_choice {
                let bonus = QuiescenceHistory.get();
                worker.data.history.update(context, played, if value >= beta { bonus } else { -bonus });
            }
            if value >= beta {
                best_move = MoveCode::of(played);
                break;
            } else if value > alpha {
                (alpha, best_move) = (value, MoveCode::of(played));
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

/// A poor guess for the moves that huffing allows and this search leaves out. It keeps a loss from counting as forced.
#[inline(always)]
fn if_declined<M: Searchable>(board: &M::Board) -> i32 {
    MAN * (M::men(board).lead() - 4)
}

fn after_best_huff<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, node: Node) -> i32 {
    let mut best = if_declined::<M>(board);
    for huffed in M::marks(board).huffable {
        let rest = worker.mechanics.after_huff(board, huffed);
        if M::men(&rest).opponent.is_empty() {
            return value::ended(1, node.ply + 1);
        } else if best < node.beta && worker.mechanics.count_moves(&rest) > 0 {
            best = best.max(quiesce(worker, &rest, Node { alpha: node.alpha.max(best), ..node }, false));
        }
    }
    // Its first move lacks the huff.
    worker.data.pvs[node.ply].clear();
    best
}
