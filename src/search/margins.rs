//! How much less the search looks at unpromising moves and nodes. All in whole numbers, so every CPU agrees.

use super::history::HIGHEST;
use super::searchable::Searchable;

/// An evaluation this far above beta is taken as a cutoff.
#[inline(always)]
pub(super) fn reverse_futility<M: Searchable>(depth: i32, is_improving: bool) -> Option<i32> {
    if M::HAS_WAITING_MOVES {
        (depth <= 6).then_some(30 * depth - 15 * i32::from(is_improving))
    } else {
        (depth <= 3).then_some(60 + 60 * depth)
    }
}

/// With the evaluation this far below alpha, late steps are not tried.
#[inline(always)]
pub(super) fn futility<M: Searchable>(depth: i32) -> Option<i32> {
    (M::HAS_WAITING_MOVES && depth <= 4).then_some(50 * depth - 10)
}

/// How many moves are tried before the remaining steps are dropped.
#[inline(always)]
pub(super) fn late_move_count<M: Searchable>(depth: i32, is_improving: bool) -> usize {
    if M::HAS_WAITING_MOVES {
        (5 + 2 * depth * depth) as usize * (2 + usize::from(is_improving)) / 3
    } else {
        usize::MAX
    }
}

/// The depth at which a pass is tried.
#[inline(always)]
pub(super) fn null_move_depth(depth: i32) -> i32 {
    depth - 4 - depth / 4
}

/// Where passing proves nothing, a search to this depth against a beta raised by this much stands in for the full one.
#[inline(always)]
pub(super) fn probcut(depth: i32) -> (i32, i32) {
    (depth * 2 / 5, 40 + 4 * depth)
}

/// The hash move is searched a ply deeper if at this depth no other move comes within this much of its value.
/// Near the leaves the test costs more than it finds, and a limit on the ply keeps extended lines finite.
#[inline(always)]
pub(super) fn singular_extension<M: Searchable>(ply: usize, depth: i32, known_depth: i32) -> Option<(i32, i32)> {
    (M::HAS_LONG_EXCHANGES && depth >= 5 && known_depth >= depth - 3 && ply < 24)
        .then_some(((depth - 1) / 2, 10 + 2 * depth))
}

/// The plies taken off the search of a step that comes after `tried` moves.
#[inline(always)]
pub(super) fn reduction<M: Searchable>(depth: i32, tried: usize, history: i32, is_pv_node: bool) -> i32 {
    let lateness = log2_sixteenths(depth as u32) * log2_sixteenths(tried as u32 + 1);
    let sixteenths = if M::HAS_WAITING_MOVES { 28 + lateness / 72 } else { 4 + lateness / 88 };
    ((sixteenths - history * 16 / HIGHEST) / 16 - i32::from(is_pv_node)).clamp(0, (depth - 2).max(0))
}

/// What a move gains in history for a cutoff at this depth, and what those tried before it lose.
#[inline(always)]
pub(super) fn history_bonus(depth: i32) -> i32 {
    (120 * depth - 60).min(1200)
}

/// Sixteen times the binary logarithm, straight between powers of two.
#[inline(always)]
fn log2_sixteenths(number: u32) -> i32 {
    let whole = (number | 1).ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}
