//! How much less the search looks at unpromising moves and nodes. All in whole numbers, so every CPU agrees.

use super::history::HIGHEST;
use super::parameters::Parameter::*;
use super::searchable::Searchable;

/// An evaluation this far above beta is taken as a cutoff.
#[inline(always)]
pub(super) fn reverse_futility<M: Searchable>(depth: i32, is_improving: bool) -> Option<i32> {
    if M::HAS_WAITING_MOVES {
        let margin = ReverseFutilityPerPly.get() * depth - ReverseFutilityImproving.get() * i32::from(is_improving);
        (depth <= ReverseFutilityDepth.get()).then_some(margin)
    } else {
        (depth <= 3).then_some(60 + 60 * depth)
    }
}

/// With the evaluation this far below alpha, late steps are not tried.
#[inline(always)]
pub(super) fn futility<M: Searchable>(depth: i32) -> Option<i32> {
    (M::HAS_WAITING_MOVES && depth <= FutilityDepth.get())
        .then_some(FutilityFirstPly.get() + FutilityPerPly.get() * (depth - 1))
}

/// How many moves are tried before the remaining steps are dropped.
#[inline(always)]
pub(super) fn late_move_count<M: Searchable>(depth: i32, is_improving: bool) -> usize {
    if M::HAS_WAITING_MOVES {
        (LateMoveBase.get() + LateMoveGrowth.get() * depth * depth) as usize * (2 + usize::from(is_improving)) / 48
    } else {
        usize::MAX
    }
}

/// The depth at which a pass is tried.
#[inline(always)]
pub(super) fn null_move_depth(depth: i32) -> i32 {
    depth - (NullMoveBase.get() + NullMovePerPly.get() * depth) / 16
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
    (M::HAS_LONG_EXCHANGES && depth >= SingularDepth.get() && known_depth >= depth - 3 && ply < 24)
        .then_some(((depth - 1) / 2, SingularBase.get() + SingularPerPly.get() * depth / 16))
}

/// The plies taken off the search of a step that comes after `tried` moves.
#[inline(always)]
pub(super) fn reduction<M: Searchable>(depth: i32, tried: usize, history: i32, is_pv_node: bool) -> i32 {
    let lateness = log2_sixteenths(depth as u32) * log2_sixteenths(tried as u32 + 1);
    let sixteenths = if M::HAS_WAITING_MOVES {
        ReductionBase.get() + lateness * ReductionGrowth.get() / 4096 - history * ReductionHistory.get() / HIGHEST
    } else {
        4 + lateness / 88 - history * 16 / HIGHEST
    };
    (sixteenths / 16 - i32::from(is_pv_node)).clamp(0, (depth - 2).max(0))
}

/// What a move gains in history for a cutoff at this depth, and what those tried before it lose.
#[inline(always)]
pub(super) fn history_bonus<M: Searchable>(depth: i32) -> i32 {
    let (first_ply, per_ply) =
        if M::HAS_WAITING_MOVES { (HistoryFirstPly.get(), HistoryPerPly.get()) } else { (60, 120) };
    (first_ply + per_ply * (depth - 1)).min(1200)
}

/// How far from the last depth's value the root's first window reaches.
pub(super) fn aspiration_window<M: Searchable>() -> i32 {
    if M::HAS_WAITING_MOVES { AspirationWindow.get() } else { 12 }
}

/// Sixteen times the binary logarithm, straight between powers of two.
#[inline(always)]
fn log2_sixteenths(number: u32) -> i32 {
    let whole = (number | 1).ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}
