//! Alquerque's margins. Having to move can lose, so few steps are pruned and a pass proves nothing.

use super::table::{Margins, ShallowTest};
use crate::search::history::HIGHEST;
use crate::search::skill::Weakness;

pub(in crate::search) struct AlquerqueMargins;

impl Margins for AlquerqueMargins {
    /// A losing move looks far worse than the others, so it takes a large lapse to play one.
    const WEAKNESS: Weakness = Weakness { handicap: 0, lapse: 1200 };

    const LEAST_REDUCED_DEPTH: i32 = 1;

    fn aspiration_window() -> i32 {
        12
    }

    #[inline(always)]
    fn reverse_futility(depth: i32, _: bool) -> Option<i32> {
        (depth <= 3).then_some(60 + 60 * depth)
    }

    #[inline(always)]
    fn shallow_test(depth: i32) -> Option<ShallowTest> {
        (depth >= 3).then_some(ShallowTest::ProbCut { depth: depth * 2 / 5, margin: 40 + 4 * depth })
    }

    #[inline(always)]
    fn reduction_sixteenths(lateness: i32, history: i32, _: bool) -> i32 {
        4 + lateness / 88 - history * 16 / HIGHEST
    }

    #[inline(always)]
    fn history_growth() -> (i32, i32) {
        (60, 120)
    }
}
