//! Cheap tests before a node's moves are searched: how many need be, and whether one deserves more depth.

use super::margins::Margins;
use super::node::Node;
use super::searchable::Searchable;
use super::transposition_table::{Bound, Entry};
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

/// The shallow search that tells whether the hash move is the only good one, where that is worth knowing.
#[inline(always)]
pub(super) fn singular_search<M: Searchable>(node: Node, known: Entry) -> Option<Node> {
    let (depth, margin) = M::Margins::singular_extension(node.ply, node.depth, known.depth)?;
    let is_good = known.best != 0 && matches!(known.bound, Bound::Lower | Bound::Exact);
    (is_good && !value::is_decisive(known.value)).then_some(Node { depth, ..node.null_window(known.value - margin) })
}

/// How a node's moves are to be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// Given where late steps may be dropped.
    pub static_eval: Option<StaticEval>,
    pub extends_first: bool,
    /// The signature of a move that is not tried, or 0.
    pub excluded: u16,
}

/// How many moves are tried before the remaining steps are dropped.
#[inline(always)]
pub(super) fn move_count_limit<M: Searchable>(node: Node, static_eval: Option<StaticEval>) -> usize {
    let Some(StaticEval { eval, is_improving }) = static_eval else { return usize::MAX };
    let is_futile = M::Margins::futility(node.depth).is_some_and(|margin| eval + margin <= node.alpha);
    if is_futile { 1 } else { M::Margins::late_move_count(node.depth, is_improving) }
}
