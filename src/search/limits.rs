//! What ends a search.

use std::cell::Cell;
use std::time::Duration;

use crate::game::Side;

/// One side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining: Option<Duration>,
    pub increment: Duration,
}

/// The limits of a search. The first one reached ends it; with none it runs until it is stopped.
///
/// ```
/// use std::time::Duration;
///
/// let limits = qirkat::Limits::default().depth(12).move_time(Duration::from_millis(50));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) move_time: Option<Duration>,
    /// Indexed by `Side`.
    pub(crate) clocks: [Clock; 2],
    pub(crate) moves_to_go: Option<u32>,
    /// Look for a forced win within this many plies.
    pub(crate) win_within: Option<u32>,
    /// The limits wait for `ponderhit`.
    pub(crate) ponder: bool,
    pub(crate) infinite: bool,
}

impl Limits {
    /// Ends the search after this many plies of depth.
    #[must_use]
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Ends the search after this many positions.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Ends the search after this time.
    #[must_use]
    pub fn move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Gives the state of one side's clock, from which the engine budgets its time.
    #[must_use]
    pub fn clock(mut self, side: Side, remaining: Duration, increment: Duration) -> Self {
        self.clocks[side as usize] = Clock { remaining: Some(remaining), increment };
        self
    }

    /// How many look-ups in the tables may choose among the root's moves, in proportion to the nodes or the depth.
    pub(crate) fn root_probes(&self) -> u64 {
        let by_depth = [self.depth, self.win_within].map(|plies| plies.map(|plies| 64 << plies.min(32)));
        by_depth.into_iter().chain([self.nodes]).flatten().min().unwrap_or(u64::MAX)
    }

    /// A `may_go_on` for [`Tables::best_moves`](crate::tables::Tables::best_moves) that keeps it within these limits.
    pub(crate) fn table_allowance(&self) -> impl Fn() -> bool + use<> {
        /// About so many successors are looked up for each position.
        const PROBES_PER_POSITION: u64 = 8;
        /// Microseconds, and enough to step round a repetition.
        const FEWEST_POSITIONS: u64 = 16;
        let left = Cell::new((self.root_probes() / PROBES_PER_POSITION).max(FEWEST_POSITIONS));
        move || left.replace(left.get().saturating_sub(1)) > 0
    }

    /// Whether nothing but a `stop` ends the search, even once pondering is over.
    pub(crate) fn is_unlimited(&self, mover: Side) -> bool {
        let limited = self.depth.is_some()
            || self.nodes.is_some()
            || self.move_time.is_some()
            || self.win_within.is_some()
            || self.clocks[mover as usize].remaining.is_some();
        self.infinite || !limited
    }
}
