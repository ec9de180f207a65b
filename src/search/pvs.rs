//! The principal variation search below the root. Its functions all call each other.

use arrayvec::ArrayVec;

use super::forward_pruning::{Plan, StaticEval, late_move_limits, reverse_futility, singular_search};
use super::margins::{Margins, ShallowTest};
use super::move_picker::MovePicker;
use super::node::{Node, visit};
use super::quiescence::quiesce;
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry, MoveCode};
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::game::{Move, MoveList};
use crate::system::for_each_cpu;

/// The plies taken off a move that gives a man away or passes up a huff, besides a quarter of the depth.
const WASTE_REDUCTION: i32 = 2;

/// The value for the mover of `played`, or of a pass, with `depth` plies to follow it. `node` says what is expected of it.
#[inline(always)]
pub(super) fn search_child<M: Searchable>(
    worker: &mut Worker<'_, M>,
    next: &M::Board,
    played: Option<Move>,
    node: Node,
    depth: i32,
) -> i32 {
    let reply = Node {
        ply: node.ply + 1,
        depth,
        alpha: -node.beta,
        beta: -node.alpha,
        is_cut_node: !node.is_cut_node && !node.is_pv_node(),
    };
    if depth > 0 || M::HAS_LONG_EXCHANGES {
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
        let first_test = Node { is_cut_node: node.is_cut_node && reduction == 0, ..test };
        let mut value = search_child(worker, next, Some(played), first_test, full_depth - reduction);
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
        let forced = picker.find_forced(&mechanics, board);
        if let &[only] = forced {
            let value = search_child(worker, &mechanics.play(board, only), Some(only), node, node.depth);
            if node.is_pv_node() {
                worker.update_pv(ply, only);
            }
            return value;
        }
        let mut due = MoveList::new();
        if !mechanics.captures_are_compulsory() && mechanics.must_capture(board) {
            mechanics.proper_captures(board, &mut due);
        }
        let has_huff = !M::marks(board).huffable.is_empty();
        let is_quiet = forced.is_empty() && due.is_empty() && !has_huff && !mechanics.is_threatened(board);
        let may_prune = is_quiet && !node.is_pv_node() && !value::is_decisive(node.beta);

        // Evaluating first gives the hash entry time to arrive from memory.
        worker.static_evals[ply] = None;
        let static_eval = if may_prune { Some(StaticEval::find(worker, board, ply)) } else { None };
        let known = worker.probe(ply);
        if let Some(entry) = known
            && !node.is_pv_node()
            && entry.depth >= node.depth
            && entry.cuts_off(node.alpha, node.beta)
        {
            if entry.value < node.beta {
                reward_arrival(worker, node);
            }
            return entry.value;
        }
        let mut plan = Plan { static_eval, extends_first: due.len() == 1 && !has_huff, ..Plan::default() };
        if let Some(value) = static_eval.and_then(|static_eval| reverse_futility::<M>(node, static_eval)) {
            return value;
        }
        if static_eval.is_some_and(|static_eval| static_eval.eval >= node.beta)
            && holds_at_a_glance(worker, board, node)
        {
            return node.beta;
        }
        let hash_move = known.map_or(MoveCode::NONE, |entry| entry.best);
        // With no move to start from, a shallower search is the cheaper way to find one.
        if hash_move == MoveCode::NONE && node.depth >= 5 {
            node.depth -= 1;
        }
        if let Some(test) = known.and_then(|known| singular_search::<M>(node, known)) {
            if !another_move_fails_high(worker, board, test, hash_move) {
                plan.extends_first = true;
            } else if test.beta >= node.beta {
                return test.beta;
            }
        }
        picker.hash_move = hash_move;
        let Some(found) = search_moves(worker, board, node, &mut picker, plan) else {
            return worker.blocked(board, ply);
        };
        if !worker.is_aborted {
            worker.store(ply, found);
            if found.bound == Bound::Upper {
                reward_arrival(worker, node);
            }
        }
        found.value
    }
);

/// Whether a shallow search shows the position to be so good that its moves need not be searched in full.
#[inline(always)]
fn holds_at_a_glance<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, node: Node) -> bool {
    match M::Margins::shallow_test(node.depth) {
        Some(ShallowTest::NullMove { depth }) => {
            let may_null_move = worker.path.arrival(node.ply, 0).is_some() && M::men(board).mover.len() >= 3;
            let passed = worker.mechanics.pass(board);
            may_null_move && search_child(worker, &passed, None, Node { is_cut_node: true, ..node }, depth) >= node.beta
        }
        Some(ShallowTest::ProbCut { depth, margin }) => {
            let probcut = Node { depth, ..node.null_window(node.beta + margin) };
            search(worker, board, probcut) >= probcut.beta
        }
        None => false,
    }
}

for_each_cpu!(
    /// Whether some move besides the hash move reaches beta.
    fn another_move_fails_high<M: Searchable>(
        worker: &mut Worker<'_, M>,
        board: &M::Board,
        test: Node,
        hash_move: MoveCode,
    ) -> bool {
        let mut picker = MovePicker::new(worker.context(test.ply), worker.killers[test.ply]);
        picker.find_forced(&worker.mechanics, board);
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
    let (mechanics, Node { ply, depth, .. }) = (worker.mechanics, node);
    let (move_count_limit, least_history) = late_move_limits::<M>(node, plan.static_eval);
    let mut found = Entry { best: MoveCode::NONE, value: -INFINITE, depth, bound: Bound::Upper };
    let mut failed = ArrayVec::<Move, 24>::new();
    let mut tried = 0;
    worker.killers[ply + 1] = None;
    while let Some((played, history)) = picker.next(&mechanics, board, &worker.data.history) {
        // While every move so far loses, all must be tried, or the loss would not be proved.
        if played.is_quiet() && (tried >= move_count_limit || history < least_history) && !value::is_loss(found.value) {
            break;
        } else if plan.excluded != MoveCode::NONE && MoveCode::of(played) == plan.excluded {
            continue;
        }
        let next = mechanics.play(board, played);
        let reduction = match tried {
            0 => None,
            _ if M::is_wasteful(board, played, &next) => Some((depth - 1).min(WASTE_REDUCTION + depth / 4)),
            _ if !played.captured().is_empty() => Some(0),
            _ => Some(M::Margins::reduction(node, tried, history)),
        };
        let extended = Node { depth: depth + i32::from(plan.extends_first && tried == 0), ..node };
        let value = try_move(worker, &next, played, extended, reduction);
        if worker.is_aborted {
            return Some(Entry { value: 0, ..found });
        }
        tried += 1;
        found.value = found.value.max(value);
        if value >= node.beta {
            (found.best, found.bound) = (MoveCode::of(played), Bound::Lower);
            update_histories(worker, node, played, &failed);
            break;
        } else if value > node.alpha {
            (found.best, found.bound, node.alpha) = (MoveCode::of(played), Bound::Exact, value);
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
    worker.data.history.update(context, refutation, bonus);
    for &played in failed {
        let is_judged = if played.is_quiet() { refutation.is_quiet() } else { M::HAS_LONG_EXCHANGES };
        if is_judged {
            worker.data.history.update(context, played, -bonus * M::Margins::malus_sixteenths() / 16);
        }
    }
}

/// A step to which no answer is good enough is likely to be good elsewhere too.
#[inline(always)]
fn reward_arrival<M: Searchable>(worker: &mut Worker<'_, M>, node: Node) {
    let bonus = M::Margins::history_bonus(node.depth) * M::Margins::arrival_sixteenths() / 16;
    if let Some(step) = worker.path.arrival(node.ply, 0).filter(|played| bonus > 0 && played.is_quiet()) {
        worker.data.history.update(worker.context(node.ply - 1), step, bonus);
    }
}
