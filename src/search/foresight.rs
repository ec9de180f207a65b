//! Cheap tests before a node's moves are searched: whether they need be, and whether one deserves more depth.

use super::hash::{Bound, Entry};
use super::move_loop::{Plan, search_moves};
use super::node::{Task, after, search};
use super::picker::Picker;
use super::tactics::Tactics;
use super::worker::Worker;
use super::{pruning, value};
use crate::system::for_each_cpu;

/// How the mover stands before any search.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub estimate: i32,
    /// Whether that is better than at its last turn, which makes a cutoff likelier.
    pub is_improving: bool,
}

impl Standing {
    #[inline(always)]
    pub fn find<M: Tactics>(worker: &mut Worker<'_, M>, board: &M::Board, ply: usize) -> Self {
        let estimate = worker.estimate(board, ply);
        worker.estimates[ply] = Some(estimate);
        Self { estimate, is_improving: ply < 2 || Some(estimate) > worker.estimates[ply - 2] }
    }
}

/// A value at or above beta, if the position is so good that its moves need not be searched in full.
#[inline(always)]
pub(super) fn cut_without_moving<M: Tactics>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    task: Task,
    Standing { estimate, is_improving }: Standing,
) -> Option<i32> {
    if pruning::safe_surplus::<M>(task.depth, is_improving).is_some_and(|surplus| estimate - surplus >= task.beta) {
        return Some(estimate.midpoint(task.beta));
    }
    if estimate < task.beta || task.depth < 3 {
        return None;
    }
    let holds = if M::HAS_WAITING_MOVES {
        let may_pass = worker.path.arrival(task.ply, 0).is_some() && M::men(board).mover.len() >= 3;
        let passed = worker.mechanics.pass(board);
        may_pass && after(worker, &passed, None, task, pruning::depth_after_pass(task.depth)) >= task.beta
    } else {
        let (depth, margin) = pruning::trial(task.depth);
        let trial = Task { depth, ..task.testing(task.beta + margin) };
        search(worker, board, trial) >= trial.beta
    };
    holds.then_some(task.beta)
}

/// The shallow search that tells whether the hash move is the only good one, where that is worth knowing.
#[inline(always)]
pub(super) fn test_of_rivals<M: Tactics>(task: Task, known: Entry) -> Option<Task> {
    let (depth, margin) = pruning::singularity::<M>(task.ply, task.depth, known.depth)?;
    let is_good = known.best != 0 && matches!(known.bound, Bound::Lower | Bound::Exact);
    (is_good && !value::is_decisive(known.value)).then_some(Task { depth, ..task.testing(known.value - margin) })
}

for_each_cpu! {
    /// Whether some move besides the hash move reaches beta.
    pub(super) fn has_rival<M: Tactics>(worker: &mut Worker<'_, M>, board: &M::Board, test: Task, hash_move: u16) -> bool {
        let mut picker = Picker::new(worker.context(test.ply), worker.killers[test.ply]);
        picker.find_captures(&worker.mechanics, board);
        picker.order(&worker.mechanics, board, &worker.notebook.history, 0);
        let standing = Standing { estimate: worker.estimate(board, test.ply), is_improving: true };
        let plan = Plan { standing: Some(standing), extends_first: false, left_out: hash_move };
        search_moves(worker, board, test, &mut picker, plan).is_some_and(|found| found.value >= test.beta)
    }
}
