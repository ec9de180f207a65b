//! The root: its moves, kept best first within each tier, and one pass over them at one depth.

use std::cmp::Reverse;

use super::margins::Margins;
use super::node::Node;
use super::pvs::try_move;
use super::root_candidates::{Candidate, RESERVES};
use super::searchable::Searchable;
use super::value::{self, INFINITE};
use super::worker::{Line, Worker};
use crate::game::{Move, Score};
use crate::system::for_each_cpu;
use crate::tables::Value;

/// Below this depth values swing too much for a narrow window to pay.
const FIRST_ASPIRATION_DEPTH: i32 = 5;

#[derive(Clone)]
pub(super) struct RootMove {
    pub first: Move,
    pub tier: usize,
    known: Option<Value>,
    /// The last exact value, with the depth and line that gave it. Depth 0 is no search at all.
    pub value: i32,
    pub depth: i32,
    pub line: Vec<Move>,
    /// Its share of the `Variety`. The search chooses by the value and this together.
    pub bonus: i32,
    /// Nodes spent on it at the latest depth; hard refutations make likely successors.
    effort: u64,
}

impl RootMove {
    pub fn new(Candidate { first, tier, known }: Candidate, value: i32) -> Self {
        Self { first, tier, known, value, depth: 0, line: vec![first], bonus: 0, effort: 0 }
    }

    /// The likeliest first.
    pub fn order(&self) -> impl Ord + use<> {
        (self.tier, Reverse(self.value + self.bonus))
    }

    /// The value, if it is a forced end that the tables do not deny.
    fn forced_end(&self) -> Option<i32> {
        let agrees = self.known.is_none_or(|known| known.sign() == self.value.signum());
        (value::distance(self.value).is_some() && agrees).then_some(self.value)
    }

    /// The tables overrule the search, unless it has seen the same result to the end.
    pub fn score(&self) -> Score {
        value::score(match self.known {
            Some(known) => self.forced_end().unwrap_or(value::looked_up(known.sign(), 0)),
            None => self.value,
        })
    }

    fn note(&mut self, value: i32, depth: i32, rest: &Line) {
        (self.value, self.depth) = (value, depth);
        self.line.truncate(1);
        self.line.extend_from_slice(rest);
    }
}

/// The best `lines` of all tiers, best first: forced wins, then the order of the tables, then forced losses.
pub(super) fn best_lines(moves: &[RootMove], lines: usize) -> Vec<RootMove> {
    let searched = moves.chunk_by(|one, next| one.tier == next.tier).flat_map(|tier| tier.iter().take(lines));
    let is_sound = |line: &&RootMove| line.tier != RESERVES || line.known.is_some() || line.forced_end() > Some(0);
    let mut best: Vec<RootMove> = searched.filter(is_sound).cloned().collect();
    best.sort_by_key(|line| Reverse(line.forced_end().unwrap_or(0)));
    best.truncate(lines);
    best
}

/// Puts the best `lines` moves of each tier first in it, each with an exact value at `depth`, unless the worker aborts.
pub(super) fn search_to_depth<M: Searchable>(
    worker: &mut Worker<'_, M>,
    board: &M::Board,
    moves: &mut [RootMove],
    lines: usize,
    depth: i32,
) {
    for tier in moves.chunk_by_mut(|one, next| one.tier == next.tier) {
        let lines = lines.min(tier.len());
        tier[lines..].sort_by_key(|root_move| Reverse(root_move.effort));
        for rank in 0..lines {
            aspiration_search(worker, board, &mut tier[rank..], depth);
            if worker.is_aborted {
                return;
            }
            tier[..=rank].sort_by_key(RootMove::order);
        }
    }
}

/// Searches in a window round the last value, widening it until the value lies inside.
fn aspiration_search<M: Searchable>(worker: &mut Worker<'_, M>, board: &M::Board, moves: &mut [RootMove], depth: i32) {
    let (expected, mut width) = (moves[0].value + moves[0].bonus, M::Margins::aspiration_window());
    let mut node = Node { ply: 0, depth, alpha: -INFINITE, beta: INFINITE, is_cut_node: false };
    if depth >= FIRST_ASPIRATION_DEPTH && !value::is_decisive(expected) {
        (node.alpha, node.beta) = (expected - width, expected + width);
    }
    loop {
        let value = search_root(worker, board, moves, node);
        width *= 2;
        if worker.is_aborted
            || node.alpha < value && value < node.beta
            || node.alpha == -INFINITE && node.beta == INFINITE
        {
            return;
        } else if value::is_decisive(value.abs() + width) {
            (node.alpha, node.beta) = (-INFINITE, INFINITE);
        } else if value <= node.alpha {
            node.alpha = value - width;
        } else {
            node.beta = value + width;
        }
    }
}

for_each_cpu!(
    /// Moves each move that beats those before it to the front, so the first is the best known even after an abort.
    fn search_root<M: Searchable>(
        worker: &mut Worker<'_, M>,
        board: &M::Board,
        moves: &mut [RootMove],
        mut node: Node,
    ) -> i32 {
        let (mut best, whole) = (-INFINITE, node);
        for tried in 0..moves.len() {
            let (played, bonus, nodes_before) = (moves[tried].first, moves[tried].bonus, worker.nodes);
            let reduction = (tried > 0).then(|| match played.is_quiet() && tried >= 3 {
                true => M::Margins::reduction(whole, tried, worker.data.history.step_score(worker.context(0), played)),
                false => 0,
            });
            let without_bonus = |bound: i32| if bound.abs() == INFINITE { bound } else { bound - bonus };
            let window = Node { alpha: without_bonus(node.alpha), beta: without_bonus(node.beta), ..node };
            let value = try_move(worker, &worker.mechanics.play(board, played), played, window, reduction) + bonus;
            if worker.is_aborted {
                break;
            }
            moves[tried].effort = worker.nodes - nodes_before;
            best = best.max(value);
            if value - bonus > window.alpha {
                // A value above the window is only a floor, and its line breaks off; the last exact one is more use.
                if value - bonus < window.beta || tried > 0 {
                    moves[tried].note(value - bonus, node.depth, &worker.data.pvs[1]);
                }
                moves[..=tried].rotate_right(1);
                node.alpha = value;
            }
            if value - bonus >= window.beta {
                break;
            }
        }
        best
    }
);
