//! The margins that each board has to give.

use crate::search::node::Node;
use crate::search::skill::Weakness;

/// The cheap search that may show a node to be at or above beta.
pub(in crate::search) enum ShallowTest {
    /// A pass, searched to this depth.
    NullMove { depth: i32 },
    /// The node itself, searched to this depth against a beta that is raised by the margin.
    ProbCut { depth: i32, margin: i32 },
}

pub(in crate::search) trait Margins {
    /// How far from the last depth's value the root's first window reaches.
    fn aspiration_window() -> i32;

    /// An evaluation this far above beta is taken as a cutoff.
    fn reverse_futility(depth: i32, is_improving: bool) -> Option<i32>;

    /// With the evaluation this far below alpha, late steps are not tried.
    #[inline(always)]
    fn futility(_depth: i32) -> Option<i32> {
        None
    }

    /// How many moves are tried before the remaining steps are dropped.
    #[inline(always)]
    fn late_move_count(_depth: i32, _is_improving: bool) -> usize {
        usize::MAX
    }

    /// Late steps with a worse history are not tried.
    #[inline(always)]
    fn least_history(_depth: i32) -> i32 {
        i32::MIN
    }

    fn shallow_test(depth: i32) -> Option<ShallowTest>;

    /// The hash move is searched a ply deeper if at this depth no other move comes within this much of its value.
    #[inline(always)]
    fn singular_extension(_ply: usize, _depth: i32, _known_depth: i32) -> Option<(i32, i32)> {
        None
    }

    /// In sixteenths of a ply. `lateness` grows with the depth and with the moves tried.
    fn reduction_sixteenths(lateness: i32, history: i32, is_cut_node: bool) -> i32;

    /// No reduction leaves fewer plies than this.
    const LEAST_REDUCED_DEPTH: i32;

    /// The plies taken off the search of a step that comes after `tried` moves.
    #[inline(always)]
    fn reduction(node: Node, tried: usize, history: i32) -> i32 {
        let lateness = log2_sixteenths(node.depth as u32) * log2_sixteenths(tried as u32 + 1);
        let plies = Self::reduction_sixteenths(lateness, history, node.is_cut_node) / 16 - i32::from(node.is_pv_node());
        plies.min(node.depth - 1 - Self::LEAST_REDUCED_DEPTH).max(0)
    }

    /// The history bonus at the first ply, and what each further ply adds.
    fn history_growth() -> (i32, i32);

    /// What a move gains in history for a cutoff at this depth.
    #[inline(always)]
    fn history_bonus(depth: i32) -> i32 {
        let (first_ply, per_ply) = Self::history_growth();
        (first_ply + per_ply * (depth - 1)).min(1200)
    }

    /// What the moves that were tried before it lose, in sixteenths of that bonus.
    #[inline(always)]
    fn malus_sixteenths() -> i32 {
        16
    }

    /// What a step gains when the node after it fails low, likewise.
    #[inline(always)]
    fn arrival_sixteenths() -> i32 {
        0
    }

    const WEAKNESS: Weakness;
}

/// Sixteen times the binary logarithm, straight between powers of two.
#[inline(always)]
fn log2_sixteenths(number: u32) -> i32 {
    let whole = (number | 1).ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}
