//! Plays out the captures beyond the nominal depth, so that only calm positions are evaluated.

use super::tactics::Tactics;
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::eval::MAN;
use crate::game::{Move, MoveList};
use crate::system::for_each_cpu;

/// The most that taking a man adds to the evaluation, with the bonus for trading and for his place.
const BEST_CAPTURE: i32 = 2 * MAN;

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
            if !mechanics.captures_are_compulsory() {
                mechanics.captures(board, &mut moves);
                let stand = best;
                let most = |capture: Move| stand + BEST_CAPTURE * capture.removed().len() as i32;
                moves.retain(|capture| most(*capture) > alpha || value::is_decisive(alpha));
            }
        }
        if moves.len() > 1 && !M::HAS_WAITING_MOVES && !moves[0].is_quiet() {
            moves.sort_by_key(|capture| std::cmp::Reverse(capture.removed().len()));
        }
        for &played in &moves {
            let next = mechanics.play(board, played);
            let value = -match worker.enter(&next, ply + 1, Some(played)) {
                Some(value) => value,
                None => quiesce(worker, &next, ply + 1, -beta, -alpha, may_parry),
            };
            best = best.max(value);
            if value >= beta || worker.is_cut_off {
                break;
            }
            if value > alpha {
                alpha = value;
                worker.extend_line(ply, played);
            }
        }
        best
    }
}
