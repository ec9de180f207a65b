//! One node of the tree: what is asked of it, and how it is entered.

use super::searchable::Searchable;
use super::value::{self, INFINITE};
use super::worker::Worker;
use crate::game::Move;

/// What is asked of one node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is expected to reach `beta`.
    pub is_cut_node: bool,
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
