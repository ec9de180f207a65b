//! Tries a node's moves in turn, and learns from the one that cuts it off.

use arrayvec::ArrayVec;

use super::forward_pruning::StaticEval;
use super::margins;
use super::move_picker::MovePicker;
use super::node::{Node, try_move};
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry};
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::game::Move;

/// How a node's moves are to be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// Given where late steps may be dropped.
    pub static_eval: Option<StaticEval>,
    pub extends_first: bool,
    /// The signature of a move that is not tried, or 0.
    pub excluded: u16,
}

/// How many moves are tried before the remaining steps are dropped.
#[inline(always)]
fn move_count_limit<M: Searchable>(node: Node, static_eval: Option<StaticEval>) -> usize {
    let Some(StaticEval { eval, is_improving }) = static_eval else { return usize::MAX };
    let is_futile = margins::futility::<M>(node.depth).is_some_and(|margin| eval + margin <= node.alpha);
    if is_futile { 1 } else { margins::late_move_count::<M>(node.depth, is_improving) }
}

/// `None` if there is no move to try.
#[inline(always)]
pub(super) fn search_moves<M: Searchable>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    mut node: Node,
    picker: &mut MovePicker,
    plan: Plan,
) -> Option<Entry> {
    let (mechanics, Node { ply, depth, .. }, context) = (worker.mechanics, node, worker.context(node.ply));
    let move_count_limit = move_count_limit::<M>(node, plan.static_eval);
    let mut found = Entry { best: 0, value: -INFINITE, depth, bound: Bound::Upper };
    let mut failed = ArrayVec::<Move, 24>::new();
    let mut tried = 0;
    worker.killers[ply + 1] = None;
    while let Some(played) = picker.next(&mechanics, board, &worker.data.history) {
        // While every move so far loses, all must be tried, or the loss would not be proved.
        if played.is_quiet() && tried >= move_count_limit && !value::is_loss(found.value) {
            break;
        } else if plan.excluded != 0 && played.signature() == plan.excluded {
            continue;
        }
        let reduction = match tried {
            0 => None,
            _ if !played.is_quiet() => Some(0),
            _ => Some(margins::reduction::<M>(
                depth,
                tried,
                worker.data.history.step_score(context, played),
                node.is_pv_node(),
            )),
        };
        let extended = Node { depth: depth + i32::from(plan.extends_first && tried == 0), ..node };
        let value = try_move(worker, &mechanics.play(board, played), played, extended, reduction);
        if worker.is_aborted {
            return Some(Entry { value: 0, ..found });
        }
        tried += 1;
        found.value = found.value.max(value);
        if value >= node.beta {
            (found.best, found.bound) = (played.signature(), Bound::Lower);
            update_histories(worker, node, played, &failed);
            break;
        } else if value > node.alpha {
            (found.best, found.bound, node.alpha) = (played.signature(), Bound::Exact, value);
            worker.update_pv(ply, played);
        } else if !failed.is_full() {
            failed.push(played);
        }
    }
    (tried > 0).then_some(found)
}

/// Steps come after captures whatever their history, so one that a capture outdid is not blamed.
#[inline(always)]
fn update_histories<M: Searchable>(worker: &mut Worker<'_, M>, node: Node, refutation: Move, failed: &[Move]) {
    let (context, bonus) = (worker.context(node.ply), margins::history_bonus::<M>(node.depth));
    if refutation.is_quiet() {
        worker.killers[node.ply] = Some(refutation);
    }
    let history = &mut worker.data.history;
    let is_judged = |played: Move| if played.is_quiet() { refutation.is_quiet() } else { M::HAS_LONG_EXCHANGES };
    for (played, bonus) in [(refutation, bonus)].into_iter().chain(failed.iter().map(|&played| (played, -bonus))) {
        if is_judged(played) {
            history.update(context, played, bonus);
        }
    }
}
