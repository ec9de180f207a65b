//! The principal variation search below the root.

use super::forward_pruning::{StaticEval, another_move_fails_high, prune_before_moves, singular_search};
use super::move_loop::{Plan, search_moves};
use super::move_picker::MovePicker;
use super::quiescence::quiesce;
use super::searchable::Searchable;
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::game::Move;
use crate::system::for_each_cpu;

/// What is asked of one node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

impl Node {
    #[inline(always)]
    pub fn is_pv_node(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    pub fn null_window(self, beta: i32) -> Self {
        Self { alpha: beta - 1, beta, ..self }
    }
}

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

/// Enters a node and gives its value, by `search_on` unless the rules or the tables settle it.
#[inline(always)]
pub(super) fn visit<M: Searchable>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    arrival: Option<Move>,
    mut node: Node,
    search_on: impl FnOnce(&mut Worker<'_, M>, Node) -> i32,
) -> i32 {
    if let Some(value) = worker.enter(board, node.ply, arrival) {
        return value;
    }
    // A win from the tables is a lower bound and a loss an upper one, since a forced end counts for more.
    let (mut least, mut most) = (-INFINITE, INFINITE);
    match worker.probe_tables(board, node.ply) {
        Some(draw) if !value::is_decisive(draw) => return draw,
        Some(win) if win > 0 && win < node.beta => (least, node.alpha) = (win, node.alpha.max(win)),
        Some(loss) if loss < 0 && loss > node.alpha => (most, node.beta) = (loss, node.beta.min(loss)),
        Some(known) => return known,
        None => {}
    }
    search_on(worker, node).max(least).min(most)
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

for_each_cpu! {
    /// The value of a node that has been entered, for a depth of at least 1.
    pub(super) fn search<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, mut node: Node) -> i32 {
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
        let Some(found) = search_moves(worker, board, node, &mut picker, plan) else { return worker.blocked(board, ply) };
        if !worker.is_aborted {
            worker.store(ply, found);
        }
        found.value
    }
}
