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

/// How the mover stands before any search.
#[derive(Clone, Copy)]
struct Standing {
    estimate: i32,
    /// Whether that is better than at its last turn, which makes a cutoff likelier.
    is_improving: bool,
}

impl Standing {
    #[inline(always)]
    fn find<M: Tactics>(worker: &mut Worker<'_, M>, board: &M::Board, ply: usize) -> Self {
        let estimate = worker.estimate(board, ply);
        worker.estimates[ply] = Some(estimate);
        Self { estimate, is_improving: ply < 2 || Some(estimate) > worker.estimates[ply - 2] }
    }
}

/// How a node's moves are to be tried.
#[derive(Clone, Copy, Default)]
struct Plan {
    /// Given where late steps may be dropped.
    standing: Option<Standing>,
    extends_first: bool,
    /// The signature of a move that is not tried, or 0.
    left_out: u16,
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

/// The shallow search that tells whether the hash move is the only good one, where that is worth knowing.
#[inline(always)]
fn test_of_rivals<M: Tactics>(task: Task, known: Entry) -> Option<Task> {
    let (depth, margin) = pruning::singularity::<M>(task.ply, task.depth, known.depth)?;
    let is_good = known.best != 0 && matches!(known.bound, Bound::Lower | Bound::Exact);
    (is_good && !value::is_decisive(known.value)).then_some(Task { depth, ..task.testing(known.value - margin) })
}

for_each_cpu! {
    /// Whether some move besides the hash move reaches beta.
    fn has_rival<M: Tactics>(worker: &mut Worker<'_, M>, board: &M::Board, test: Task, hash_move: u16) -> bool {
        let mut picker = Picker::new(worker.context(test.ply), worker.killers[test.ply]);
        picker.find_captures(&worker.mechanics, board);
        picker.order(&worker.mechanics, board, &worker.notebook.history, 0);
        let standing = Standing { estimate: worker.estimate(board, test.ply), is_improving: true };
        let plan = Plan { standing: Some(standing), extends_first: false, left_out: hash_move };
        search_moves(worker, board, test, &mut picker, plan).is_some_and(|found| found.value >= test.beta)
    }
}

/// A value at or above beta, if the position is so good that its moves need not be searched in full.
#[inline(always)]
fn cut_without_moving<M: Tactics>(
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

/// How many moves are tried before the remaining steps are dropped.
#[inline(always)]
fn worth_trying<M: Tactics>(task: Task, standing: Option<Standing>) -> usize {
    let Some(Standing { estimate, is_improving }) = standing else { return usize::MAX };
    let is_hopeless = pruning::hopeless_deficit::<M>(task.depth).is_some_and(|gap| estimate + gap <= task.alpha);
    if is_hopeless { 1 } else { pruning::moves_worth_trying::<M>(task.depth, is_improving) }
}

/// `None` if there is no move to try.
#[inline(always)]
fn search_moves<M: Tactics>(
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
