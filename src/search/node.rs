//! The principal variation search below the root.

use arrayvec::ArrayVec;

use super::hash::{Bound, Entry};
use super::picker::Picker;
use super::pruning;
use super::quiescence::quiesce;
use super::tactics::Tactics;
use super::value::{self, INFINITE};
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
    fn is_on_best_line(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    fn testing(self, beta: i32) -> Self {
        Self { alpha: beta - 1, beta, ..self }
    }
}

/// The value for the mover of `played`, or of a pass, with `depth` plies to follow it.
#[inline(always)]
fn after<M: Tactics>(worker: &mut Worker<'_, M>, next: &M::Board, played: Option<Move>, task: Task, depth: i32) -> i32 {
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
    fn search<M: Tactics>(worker: &mut Worker<'_, M>, board: &M::Board, mut task: Task) -> i32 {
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
        let mut estimate = None;
        if !task.is_on_best_line() {
            if let Some(entry) = known.filter(|entry| entry.depth >= task.depth && entry.settles(task.alpha, task.beta)) {
                return entry.value;
            }
            if is_calm && !value::is_decisive(task.beta) {
                let estimate = *estimate.insert(worker.estimate(board, ply));
                if let Some(value) = cut_without_moving(worker, board, task, estimate) {
                    return value;
                }
            }
        }
        let hash_move = known.map_or(0, |entry| entry.best);
        // With no move to start from, a shallower search is the cheaper way to find one.
        if hash_move == 0 && task.depth >= 5 {
            task.depth -= 1;
        }
        picker.order(&mechanics, board, &worker.notebook.history, hash_move);
        search_moves(worker, board, task, &mut picker, estimate)
    }
}

/// A value at or above beta, if the position is so good that its moves need not be searched in full.
#[inline(always)]
fn cut_without_moving<M: Tactics>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    task: Task,
    estimate: i32,
) -> Option<i32> {
    if pruning::safe_surplus::<M>(task.depth).is_some_and(|surplus| estimate - surplus >= task.beta) {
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

/// `estimate` is given where late steps may be dropped.
#[inline(always)]
fn search_moves<M: Tactics>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    mut task: Task,
    picker: &mut Picker,
    estimate: Option<i32>,
) -> i32 {
    let (mechanics, Task { ply, depth, .. }, context) = (worker.mechanics, task, worker.context(task.ply));
    let is_hopeless =
        estimate.zip(pruning::hopeless_deficit::<M>(depth)).is_some_and(|(own, gap)| own + gap <= task.alpha);
    let worth_trying =
        if is_hopeless { 1 } else { estimate.map_or(usize::MAX, |_| pruning::moves_worth_trying::<M>(depth)) };
    let mut found = Entry { best: 0, value: -INFINITE, depth, bound: Bound::Upper };
    let mut failed_steps = ArrayVec::<Move, 24>::new();
    let mut tried = 0;
    worker.killers[ply + 1] = None;
    while let Some(played) = picker.next(&mechanics, board, &worker.notebook.history) {
        // While every move so far loses, all must be tried, or the loss would not be proved.
        if played.is_quiet() && tried >= worth_trying && !value::is_loss(found.value) {
            break;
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
        let value = try_move(worker, &mechanics.play(board, played), played, task, reduction);
        if worker.is_cut_off {
            return 0;
        }
        tried += 1;
        found.value = found.value.max(value);
        if value >= task.beta {
            (found.best, found.bound) = (played.signature(), Bound::Lower);
            if played.is_quiet() {
                worker.killers[ply] = Some(played);
                let (history, bonus) = (&mut worker.notebook.history, pruning::history_bonus(depth));
                history.reward(context, played, bonus);
                failed_steps.iter().for_each(|&failed| history.reward(context, failed, -bonus));
            }
            break;
        } else if value > task.alpha {
            (found.best, found.bound, task.alpha) = (played.signature(), Bound::Exact, value);
            worker.extend_line(ply, played);
        } else if played.is_quiet() && !failed_steps.is_full() {
            failed_steps.push(played);
        }
    }
    if tried == 0 {
        return worker.blocked(board, ply);
    }
    worker.remember(ply, found);
    found.value
}
