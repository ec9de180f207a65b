//! Tries a node's moves in turn, and learns from the one that cuts it off.

use arrayvec::ArrayVec;

use super::foresight::Standing;
use super::hash::{Bound, Entry};
use super::node::{Task, try_move};
use super::picker::Picker;
use super::pruning;
use super::tactics::Tactics;
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::game::Move;

/// How a node's moves are to be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// Given where late steps may be dropped.
    pub standing: Option<Standing>,
    pub extends_first: bool,
    /// The signature of a move that is not tried, or 0.
    pub left_out: u16,
}

/// How many moves are tried before the remaining steps are dropped.
#[inline(always)]
fn worth_trying<M: Tactics>(task: Task, standing: Option<Standing>) -> usize {
    let Some(Standing { estimate, is_improving }) = standing else { return usize::MAX };
    let is_hopeless = pruning::hopeless_deficit::<M>(task.depth).is_some_and(|gap| estimate + gap <= task.alpha);
    if is_hopeless { 1 } else { pruning::moves_worth_trying::<M>(task.depth, is_improving) }
}

/// `None` if there is no move to try.
#[inline(always)]
pub(super) fn search_moves<M: Tactics>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    mut task: Task,
    picker: &mut Picker,
    plan: Plan,
) -> Option<Entry> {
    let (mechanics, Task { ply, depth, .. }, context) = (worker.mechanics, task, worker.context(task.ply));
    let worth_trying = worth_trying::<M>(task, plan.standing);
    let mut found = Entry { best: 0, value: -INFINITE, depth, bound: Bound::Upper };
    let mut failed = ArrayVec::<Move, 24>::new();
    let mut tried = 0;
    worker.killers[ply + 1] = None;
    while let Some(played) = picker.next(&mechanics, board, &worker.notebook.history) {
        // While every move so far loses, all must be tried, or the loss would not be proved.
        if played.is_quiet() && tried >= worth_trying && !value::is_loss(found.value) {
            break;
        } else if plan.left_out != 0 && played.signature() == plan.left_out {
            continue;
        }
        let reduction = match tried {
            0 => None,
            _ if !played.is_quiet() => Some(0),
            _ => Some(pruning::reduction::<M>(
                depth,
                tried,
                worker.notebook.history.merit(context, played),
                task.is_on_best_line(),
            )),
        };
        let extended = Task { depth: depth + i32::from(plan.extends_first && tried == 0), ..task };
        let value = try_move(worker, &mechanics.play(board, played), played, extended, reduction);
        if worker.is_cut_off {
            return Some(Entry { value: 0, ..found });
        }
        tried += 1;
        found.value = found.value.max(value);
        if value >= task.beta {
            (found.best, found.bound) = (played.signature(), Bound::Lower);
            learn_from_cutoff(worker, task, played, &failed);
            break;
        } else if value > task.alpha {
            (found.best, found.bound, task.alpha) = (played.signature(), Bound::Exact, value);
            worker.extend_line(ply, played);
        } else if !failed.is_full() {
            failed.push(played);
        }
    }
    (tried > 0).then_some(found)
}

/// Steps come after captures whatever their merit, so one that a capture outdid is not blamed.
#[inline(always)]
fn learn_from_cutoff<M: Tactics>(worker: &mut Worker<'_, M>, task: Task, refutation: Move, failed: &[Move]) {
    let (context, bonus) = (worker.context(task.ply), pruning::history_bonus(task.depth));
    if refutation.is_quiet() {
        worker.killers[task.ply] = Some(refutation);
    }
    let history = &mut worker.notebook.history;
    let is_judged = |played: Move| if played.is_quiet() { refutation.is_quiet() } else { M::HAS_LONG_EXCHANGES };
    for (played, bonus) in [(refutation, bonus)].into_iter().chain(failed.iter().map(|&played| (played, -bonus))) {
        if is_judged(played) {
            history.reward(context, played, bonus);
        }
    }
}
