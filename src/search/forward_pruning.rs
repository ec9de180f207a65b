//! Cheap tests before a node's moves are searched: whether they need be, and whether one deserves more depth.

use super::move_loop::{Plan, search_moves};
use super::move_picker::MovePicker;
use super::node::{Node, search, search_child};
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry};
use super::worker::Worker;
use super::{margins, value};
use crate::system::for_each_cpu;

/// The evaluation of a node before any search.
#[derive(Clone, Copy)]
pub(super) struct StaticEval {
    pub eval: i32,
    /// Whether that is better than at its last turn, which makes a cutoff likelier.
    pub is_improving: bool,
}

impl StaticEval {
    #[inline(always)]
    pub fn find<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, ply: usize) -> Self {
        let eval = worker.static_eval(board, ply);
        worker.static_evals[ply] = Some(eval);
        Self { eval, is_improving: ply < 2 || Some(eval) > worker.static_evals[ply - 2] }
    }
}

/// A value at or above beta, if the position is so good that its moves need not be searched in full.
#[inline(always)]
pub(super) fn prune_before_moves<M: Searchable>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    node: Node,
    StaticEval { eval, is_improving }: StaticEval,
) -> Option<i32> {
    let bar = worker.contempt.bar_for_pruning(node.beta, M::men(board), node.ply);
    if margins::reverse_futility::<M>(node.depth, is_improving).is_some_and(|margin| eval - margin >= bar) {
        return Some(eval.midpoint(node.beta));
    }
    if eval < bar || node.depth < 3 {
        return None;
    }
    let holds = if M::HAS_WAITING_MOVES {
        let may_null_move = worker.path.arrival(node.ply, 0).is_some() && M::men(board).mover.len() >= 3;
        let passed = worker.mechanics.pass(board);
        may_null_move && search_child(worker, &passed, None, node, margins::null_move_depth(node.depth)) >= node.beta
    } else {
        let (depth, margin) = margins::probcut(node.depth);
        let probcut = Node { depth, ..node.null_window(bar + margin) };
        search(worker, board, probcut) >= probcut.beta
    };
    holds.then_some(node.beta)
}

/// The shallow search that tells whether the hash move is the only good one, where that is worth knowing.
#[inline(always)]
pub(super) fn singular_search<M: Searchable>(node: Node, known: Entry) -> Option<Node> {
    let (depth, margin) = margins::singular_extension::<M>(node.ply, node.depth, known.depth)?;
    let is_good = known.best != 0 && matches!(known.bound, Bound::Lower | Bound::Exact);
    (is_good && !value::is_decisive(known.value)).then_some(Node { depth, ..node.null_window(known.value - margin) })
}

for_each_cpu! {
    /// Whether some move besides the hash move reaches beta.
    pub(super) fn another_move_fails_high<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, test: Node, hash_move: u16) -> bool {
        let mut picker = MovePicker::new(worker.context(test.ply), worker.killers[test.ply]);
        picker.find_captures(&worker.mechanics, board);
        picker.order(&worker.mechanics, board, &worker.data.history, 0);
        let static_eval = StaticEval { eval: worker.static_eval(board, test.ply), is_improving: true };
        let plan = Plan { static_eval: Some(static_eval), extends_first: false, excluded: hash_move };
        search_moves(worker, board, test, &mut picker, plan).is_some_and(|found| found.value >= test.beta)
    }
}
