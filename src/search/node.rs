//! The principal variation search below the root.

use super::foresight::{Standing, cut_without_moving, has_rival, test_of_rivals};
use super::move_loop::{Plan, search_moves};
use super::picker::Picker;
use super::quiescence::quiesce;
use super::tactics::Tactics;
use super::value;
use super::worker::Worker;
use crate::game::Move;
use crate::system::for_each_cpu;

/// What is asked of one node.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

impl Task {
    #[inline(always)]
    pub fn is_on_best_line(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    pub fn testing(self, beta: i32) -> Self {
        Self { alpha: beta - 1, beta, ..self }
    }
}

/// The value for the mover of `played`, or of a pass, with `depth` plies to follow it.
#[inline(always)]
pub(super) fn after<M: Tactics>(
    worker: &mut Worker<'_, M>,
    next: &M::Board,
    played: Option<Move>,
    task: Task,
    depth: i32,
) -> i32 {
    let reply = Task { ply: task.ply + 1, depth, alpha: -task.beta, beta: -task.alpha };
    if depth > 0 {
        worker.expect(next);
    }
    -match worker.enter(next, reply.ply, played) {
        Some(value) => value,
        None if depth <= 0 => quiesce(worker, next, reply.ply, reply.alpha, reply.beta, true),
        None => search(worker, next, reply),
    }
}

/// The value of one move. All but the first are expected to fail, and are tested cheaply before they get a full search.
#[inline(always)]
pub(super) fn try_move<M: Tactics>(
    worker: &mut Worker<'_, M>,
    next: &M::Board,
    played: Move,
    task: Task,
    reduction: Option<i32>,
) -> i32 {
    let (test, full_depth) = (task.testing(task.alpha + 1), task.depth - 1);
    if let Some(reduction) = reduction {
        let mut value = after(worker, next, Some(played), test, full_depth - reduction);
        if value > task.alpha && reduction > 0 {
            value = after(worker, next, Some(played), test, full_depth);
        }
        if value <= task.alpha || !task.is_on_best_line() {
            return value;
        }
    }
    after(worker, next, Some(played), task, full_depth)
}

for_each_cpu! {
    /// The value of a node that has been entered, for a depth of at least 1.
    pub(super) fn search<M: Tactics>(worker: &mut Worker<'_, M>, board: &M::Board, mut task: Task) -> i32 {
        let (mechanics, ply) = (worker.mechanics, task.ply);
        // Nothing from here ends the game sooner than it is known to end already.
        if task.alpha >= value::ended(1, ply) || task.beta <= value::ended(-1, ply) {
            return if task.alpha > 0 { task.alpha } else { task.beta };
        }
        let mut picker = Picker::new(worker.context(ply), worker.killers[ply]);
        let forced = picker.find_captures(&mechanics, board);
        if let &[only] = forced {
            let value = after(worker, &mechanics.play(board, only), Some(only), task, task.depth);
            if task.is_on_best_line() {
                worker.extend_line(ply, only);
            }
            return value;
        }
        let is_calm = forced.is_empty() && !mechanics.is_threatened(board);

        let known = worker.recall(ply);
        let mut plan = Plan::default();
        worker.estimates[ply] = None;
        if !task.is_on_best_line() {
            if let Some(entry) = known.filter(|entry| entry.depth >= task.depth && entry.settles(task.alpha, task.beta)) {
                return entry.value;
            }
            if is_calm && !value::is_decisive(task.beta) {
                let standing = *plan.standing.insert(Standing::find(worker, board, ply));
                if let Some(value) = cut_without_moving(worker, board, task, standing) {
                    return value;
                }
            }
        }
        let hash_move = known.map_or(0, |entry| entry.best);
        // With no move to start from, a shallower search is the cheaper way to find one.
        if hash_move == 0 && task.depth >= 5 {
            task.depth -= 1;
        }
        if let Some(test) = known.and_then(|known| test_of_rivals::<M>(task, known)) {
            if !has_rival(worker, board, test, hash_move) {
                plan.extends_first = true;
            } else if test.beta >= task.beta {
                return test.beta;
            }
        }
        picker.order(&mechanics, board, &worker.notebook.history, hash_move);
        let Some(found) = search_moves(worker, board, task, &mut picker, plan) else { return worker.blocked(board, ply) };
        if !worker.is_cut_off {
            worker.remember(ply, found);
        }
        found.value
    }
}
