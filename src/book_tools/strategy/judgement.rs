//! The searches that decide whether a position is a leaf of a strategy.

use crate::book::{Analysis, Entry, Folded, Mark, Standard};
use crate::book_tools::searchers::Pair;
use crate::game::{Game, Move, Position, Score};
use crate::search::Report;

/// Each tenfold cut of a search raises the score that it must find by this much.
const MARGIN_PER_DECADE: f64 = 75.0;
/// No shorter search is believed, unless it sees the end of the game.
const FEWEST_NODES: u64 = 500;
/// The tree below a position doubles with about this much that its score lacks, and so does the search for its move.
pub(super) const GAP_PER_DOUBLING: f64 = 40.0;
const MOST_DOUBLINGS: f64 = 7.0;

/// Whether the mover is so far ahead that a short search shows it. A book leaves such positions out.
pub(super) fn is_plainly_won(pair: &mut Pair, standard: Standard, position: &Position) -> bool {
    let game = Game::from_position(Folded::new(position).position.without_counters());
    let is_done = |report: &Report| reaches_bar(standard, report);
    is_done(&pair.short_search(&game, standard.nodes / 10, is_done))
}

/// The best move of `only`, as a leaf or as an open move. The search goes on until the score reaches the bar, or until
/// more nodes would cost more than they could save.
pub(super) fn judge(
    pair: &mut Pair,
    standard: Standard,
    position: &Position,
    only: Vec<Move>,
) -> Option<(Move, Entry)> {
    let budget = |doublings: f64| (standard.nodes as f64 * doublings.clamp(0.0, MOST_DOUBLINGS).exp2()) as u64;
    let is_done = |report: &Report| {
        let gap = f64::from(standard.bar - estimate(report));
        reaches_bar(standard, report) || report.nodes >= budget(gap / GAP_PER_DOUBLING)
    };
    let game = Game::from_position(position.without_counters());
    let report = (!only.is_empty()).then(|| pair.long_search(&game, budget(MOST_DOUBLINGS), only, is_done))?;
    let mark = if reaches_bar(standard, &report) { Mark::Leaf } else { Mark::Open };
    let analysis = Some(Analysis::new(report.score, report.depth));
    Some((*report.line.first()?, Entry { mark, analysis, ..Entry::default() }))
}

pub(super) fn estimate(report: &Report) -> i16 {
    Analysis::new(report.score, report.depth).score
}

fn reaches_bar(standard: Standard, report: &Report) -> bool {
    let decades = libm::log10(standard.nodes as f64 / report.nodes.max(1) as f64).max(0.0);
    let is_enough = f64::from(estimate(report)) - f64::from(standard.bar) >= MARGIN_PER_DECADE * decades;
    matches!(report.score, Score::WinIn(_)) || is_enough && report.nodes >= FEWEST_NODES.min(standard.nodes)
}
