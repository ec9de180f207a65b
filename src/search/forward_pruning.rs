//! Cheap tests before a node's moves are searched: how many need be, and whether one deserves more depth.

use super::margins::Margins;
use super::node::Node;
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry, MoveCode};
use super::value;
use super::worker::Worker;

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

/// A value at or above beta, if the evaluation alone is so far above it.
#[inline(always)]
pub(super) fn reverse_futility<M: Searchable>(
    node: Node,
    StaticEval { eval, is_improving }: StaticEval,
) -> Option<i32> {
    let margin = M::Margins::reverse_futility(node.depth, is_improving)?;
    (eval - margin >= node.beta).then_some(eval.midpoint(node.beta))
}

/// The shallow search that tells whether the hash move is the only good one, where that is worth knowing.
#[inline(always)]
pub(super) fn singular_search<M: Searchable>(node: Node, known: Entry) -> Option<Node> {
    let (depth, margin) = M::Margins::singular_extension(node.ply, node.depth, known.depth)?;
    let is_good = known.best != MoveCode::NONE && matches!(known.bound, Bound::Lower | Bound::Exact);
    (is_good && !value::is_decisive(known.value)).then_some(Node { depth, ..node.null_window(known.value - margin) })
}

/// How a node's moves are to be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// Given where late steps may be dropped.
    pub static_eval: Option<StaticEval>,
    pub extends_first: bool,
    /// A move that is not tried.
    pub excluded: MoveCode,
}

/// The remaining steps are dropped once so many moves have been tried, or at one whose history is below this.
#[inline(always)]
pub(super) fn late_move_limits<M: Searchable>(node: Node, static_eval: Option<StaticEval>) -> (usize, i32) {
    let Some(StaticEval { eval, is_improving }) = static_eval else { return (usize::MAX, i32::MIN) };
    let is_futile = M::Margins::futility(node.depth).is_some_and(|margin| eval + margin <= node.alpha);
    let count = if is_futile { 1 } else { M::Margins::late_move_count(node.depth, is_improving) };
    (count, M::Margins::least_history(node.depth))
}
