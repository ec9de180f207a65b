//! The principal variation search below the root. Its functions all call each other.

use arrayvec::ArrayVec;

use super::forward_pruning::{Plan, StaticEval, move_count_limit, singular_search};
use super::margins::{Margins, ShallowTest};
use super::move_picker::MovePicker;
use super::node::{Node, visit};
use super::quiescence::quiesce;
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry};
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::game::Move;
use crate::system::for_each_cpu;

/// The value for the mover of `played`, or of a pass, with `depth` plies to follow it.
#[inline(always)]
pub(super) fn search_child<M: Searchable>(
    worker: &mut Worker<'_, M>,
    next: &M::Board,
    played: Option<Move>,
    node: Node,
    depth: i32,
) -> i32 {
    let reply = Node { ply: node.ply + 1, depth, alpha: -node.beta, beta: -node.alpha };
    if depth > 0 {
        worker.prefetch(next);
    }
    -visit(
        worker,
        next,
        played,
        reply,
        #[inline(always)]
        |worker, reply| if depth <= 0 { quiesce(worker, next, reply, true) } else { search(worker, next, reply) },
    )
}

/// The value of one move. All but the first are expected to fail, and are tested cheaply before they get a full search.
#[inline(always)]
pub(super) fn try_move<M: Searchable>(
    worker: &mut Worker<'_, M>,
    next: &M::Board,
    played: Move,
    node: Node,
    reduction: Option<i32>,
) -> i32 {
    let (test, full_depth) = (node.null_window(node.alpha + 1), node.depth - 1);
    if let Some(reduction) = reduction {
        let mut value = search_child(worker, next, Some(played), test, full_depth - reduction);
        if value > node.alpha && reduction > 0 {
            value = search_child(worker, next, Some(played), test, full_depth);
        }
        if value <= node.alpha || !node.is_pv_node() {
            return value;
        }
    }
    search_child(worker, next, Some(played), node, full_depth)
}

for_each_cpu!(
    /// The value of a node that has been entered, for a depth of at least 1.
    fn search<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, mut node: Node) -> i32 {
        let (mechanics, ply) = (worker.mechanics, node.ply);
        // Nothing from here ends the game sooner than it is known to end already.
        if node.alpha >= value::ended(1, ply) || node.beta <= value::ended(-1, ply) {
            return if node.alpha > 0 { node.alpha } else { node.beta };
        }
        let mut picker = MovePicker::new(worker.context(ply), worker.killers[ply]);
        let forced = picker.find_captures(&mechanics, board);
        if let &[only] = forced {
            let value = search_child(worker, &mechanics.play(board, only), Some(only), node, node.depth);
            if node.is_pv_node() {
                worker.update_pv(ply, only);
            }
            return value;
        }
        let is_quiet = forced.is_empty() && !mechanics.is_threatened(board);
        let may_prune = is_quiet && !node.is_pv_node() && !value::is_decisive(node.beta);

        // Evaluating first gives the hash entry time to arrive from memory.
        worker.static_evals[ply] = None;
        let static_eval = if may_prune { Some(StaticEval::find(worker, board, ply)) } else { None };
        let mut plan = Plan { static_eval, ..Plan::default() };
        let known = worker.probe(ply);
        if let Some(entry) = known
            && !node.is_pv_node()
            && entry.depth >= node.depth
            && entry.cuts_off(node.alpha, node.beta)
        {
            return entry.value;
        }
        if let Some(static_eval) = static_eval
            && let Some(value) = prune_before_moves(worker, board, node, static_eval)
        {
            return value;
        }
        let hash_move = known.map_or(0, |entry| entry.best);
        // With no move to start from, a shallower search is the cheaper way to find one.
        if hash_move == 0 && node.depth >= 5 {
            node.depth -= 1;
        }
        if let Some(test) = known.and_then(|known| singular_search::<M>(node, known)) {
            if !another_move_fails_high(worker, board, test, hash_move) {
                plan.extends_first = true;
            } else if test.beta >= node.beta {
                return test.beta;
            }
        }
        picker.order(&mechanics, board, &worker.data.history, hash_move);
        let Some(found) = search_moves(worker, board, node, &mut picker, plan) else {
            return worker.blocked(board, ply);
        };
        if !worker.is_aborted {
            worker.store(ply, found);
        }
        found.value
    }
);

/// A value at or above beta, if the position is so good that its moves need not be searched in full.
#[inline(always)]
fn prune_before_moves<M: Searchable>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    node: Node,
    StaticEval { eval, is_improving }: StaticEval,
) -> Option<i32> {
    let bar = worker.contempt.bar_for_pruning(node.beta, M::men(board), node.ply);
    if M::Margins::reverse_futility(node.depth, is_improving).is_some_and(|margin| eval - margin >= bar) {
        return Some(eval.midpoint(node.beta));
    }
    if eval < bar || node.depth < 3 {
        return None;
    }
    let holds = match M::Margins::shallow_test(node.depth) {
        ShallowTest::NullMove { depth } => {
            let may_null_move = worker.path.arrival(node.ply, 0).is_some() && M::men(board).mover.len() >= 3;
            let passed = worker.mechanics.pass(board);
            may_null_move && search_child(worker, &passed, None, node, depth) >= node.beta
        }
        ShallowTest::ProbCut { depth, margin } => {
            let probcut = Node { depth, ..node.null_window(bar + margin) };
            search(worker, board, probcut) >= probcut.beta
        }
    };
    holds.then_some(node.beta)
}

for_each_cpu!(
    /// Whether some move besides the hash move reaches beta.
    fn another_move_fails_high<M: Searchable>(
        worker: &mut Worker<'_, M>,
        board: &M::Board,
        test: Node,
        hash_move: u16,
    ) -> bool {
        let mut picker = MovePicker::new(worker.context(test.ply), worker.killers[test.ply]);
        picker.find_captures(&worker.mechanics, board);
        picker.order(&worker.mechanics, board, &worker.data.history, 0);
        let static_eval = StaticEval { eval: worker.static_eval(board, test.ply), is_improving: true };
        let plan = Plan { static_eval: Some(static_eval), extends_first: false, excluded: hash_move };
        search_moves(worker, board, test, &mut picker, plan).is_some_and(|found| found.value >= test.beta)
    }
);

/// Tries a node's moves in turn, and learns from the one that cuts it off. `None` if there is no move to try.
#[inline(always)]
fn search_moves<M: Searchable>(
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
            _ => Some(M::Margins::reduction(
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
    let (context, bonus) = (worker.context(node.ply), M::Margins::history_bonus(node.depth));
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
