//! Surakarta's margins, whose numbers can be tuned.

use super::table::{Margins, ShallowTest};
use crate::search::history::HIGHEST;
use crate::search::parameters::Parameter::*;
use crate::search::skill::Weakness;

pub(in crate::search) struct SurakartaMargins;

impl Margins for SurakartaMargins {
    /// The network sees so much without a search that the levels need a handicap.
    const WEAKNESS: Weakness = Weakness { handicap: 4, lapse: 400 };

    const LEAST_REDUCED_DEPTH: i32 = 0;

    fn aspiration_window() -> i32 {
        AspirationWindow.get()
    }

    #[inline(always)]
    fn reverse_futility(depth: i32, is_improving: bool) -> Option<i32> {
        let margin = ReverseFutilityPerPly.get() * depth - ReverseFutilityImproving.get() * i32::from(is_improving);
        (depth <= ReverseFutilityDepth.get()).then_some(margin)
    }

    #[inline(always)]
    fn futility(depth: i32) -> Option<i32> {
        (depth <= FutilityDepth.get()).then_some(FutilityFirstPly.get() + FutilityPerPly.get() * (depth - 1))
    }

    #[inline(always)]
    fn late_move_count(depth: i32, is_improving: bool) -> usize {
        (LateMoveBase.get() + LateMoveGrowth.get() * depth * depth) as usize * (2 + usize::from(is_improving)) / 48
    }

    #[inline(always)]
    fn least_history(depth: i32) -> i32 {
        -HistoryPruning.get() * depth
    }

    #[inline(always)]
    fn shallow_test(depth: i32) -> Option<ShallowTest> {
        (depth >= 2).then_some(ShallowTest::NullMove {
            depth: depth - (NullMoveBase.get() + NullMovePerPly.get() * depth) / 16,
        })
    }

    /// Near the leaves the test costs more than it finds, and a limit on the ply keeps extended lines finite.
    #[inline(always)]
    fn singular_extension(ply: usize, depth: i32, known_depth: i32) -> Option<(i32, i32)> {
        (depth >= SingularDepth.get() && known_depth >= depth - 3 && ply < 24)
            .then_some(((depth - 1) / 2, SingularBase.get() + SingularPerPly.get() * depth / 16))
    }

    #[inline(always)]
    fn reduction_sixteenths(lateness: i32, history: i32, is_cut_node: bool) -> i32 {
        let base = ReductionBase.get() + ReductionAtCutNodes.get() * i32::from(is_cut_node);
        base + lateness * ReductionGrowth.get() / 4096 - history * ReductionHistory.get() / HIGHEST
    }

    #[inline(always)]
    fn history_growth() -> (i32, i32) {
        (HistoryFirstPly.get(), HistoryPerPly.get())
    }

    #[inline(always)]
    fn malus_sixteenths() -> i32 {
        HistoryMalus.get()
    }

    #[inline(always)]
    fn arrival_sixteenths() -> i32 {
        HistoryArrival.get()
    }
}
