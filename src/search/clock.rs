//! Time management: how long a search may take, and where it gets the time from.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use super::{Limits, Request, Signals};
use crate::game::Side;

/// A game seldom needs thought for more moves than this from any point on.
const MOVES_TO_PLAN_FOR: u32 = 24;
/// Part of each increment is saved, so that a long game keeps a reserve against hiccups.
const INCREMENT_SHARE: f64 = 0.55;
/// Of `movetime`, a twentieth and at most this is kept for answering.
const ANSWER_TIME: Duration = Duration::from_millis(2);
/// Longer times are cut to this, to keep the arithmetic in range.
const A_CENTURY: Duration = Duration::from_secs(100 * 365 * 86_400);

/// All that a search knows of the world outside it.
pub(crate) trait Timer {
    /// The time since the search was asked for.
    fn elapsed(&self) -> Duration;

    /// Lets a host that has only this thread attend to its input.
    fn poll(&self) {}
}

/// The system's clock. WebAssembly has none, so only code that has started a thread may use this.
pub(crate) struct Stopwatch {
    started: Instant,
    head_start: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self::start_at(Duration::ZERO)
    }

    pub(super) fn start_at(head_start: Duration) -> Self {
        Self { started: Instant::now(), head_start }
    }
}

impl Timer for Stopwatch {
    fn elapsed(&self) -> Duration {
        self.head_start.saturating_add(self.started.elapsed())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Budget {
    /// No new depth is begun after this. Only a game clock has one.
    soft: Option<Duration>,
    /// The search is cut off after this.
    hard: Option<Duration>,
}

impl Budget {
    fn new(limits: &Limits, mover: Side, overhead: Duration) -> Self {
        if limits.infinite {
            return Self { soft: None, hard: None };
        }
        let per_move = limits.move_time.map(|time| time - (time / 20).min(ANSWER_TIME));
        let clock = limits.clocks[mover as usize];
        let Some(remaining) = clock.remaining else { return Self { soft: None, hard: per_move } };
        let available = remaining.min(A_CENTURY).saturating_sub(overhead);
        let moves = limits.moves_to_go.map_or(MOVES_TO_PLAN_FOR, |moves| moves.min(MOVES_TO_PLAN_FOR));
        let share = available / moves + clock.increment.min(A_CENTURY).mul_f64(INCREMENT_SHARE);
        let hard = (share * 3).min(available.mul_f64(if moves == 1 { 0.75 } else { 0.4 }));
        Self { soft: Some(share.mul_f64(0.7).min(hard)), hard: Some(per_move.map_or(hard, |time| time.min(hard))) }
    }
}

/// One thread's watch on the time and the signals.
pub(super) struct Clock<'a> {
    budget: Budget,
    ponders: bool,
    /// The time at which this thread first saw `ponderhit`.
    ponder_hit_at: OnceCell<Duration>,
    signals: &'a Signals,
    timer: &'a dyn Timer,
}

impl<'a> Clock<'a> {
    pub fn new(request: &Request, signals: &'a Signals, timer: &'a dyn Timer) -> Self {
        let budget = Budget::new(&request.limits, request.game.position().turn(), request.settings.overhead);
        Self { budget, ponders: request.limits.ponder, ponder_hit_at: OnceCell::new(), signals, timer }
    }

    pub fn elapsed(&self) -> Duration {
        self.timer.elapsed()
    }

    /// The time that counts against the limits; `None` while pondering.
    fn spent(&self) -> Option<Duration> {
        let now = self.elapsed();
        if !self.ponders {
            return Some(now);
        }
        self.signals.has_ponder_hit().then(|| now.saturating_sub(*self.ponder_hit_at.get_or_init(|| now)))
    }

    pub fn is_timed(&self) -> bool {
        self.budget.hard.is_some()
    }

    /// Polls the host, and says whether the search has been stopped or is out of time.
    pub fn must_stop(&self) -> bool {
        self.timer.poll();
        let is_past = |hard| self.spent().is_some_and(|spent| spent >= hard);
        self.signals.is_stopped() || self.budget.hard.is_some_and(is_past)
    }

    /// Whether time is better saved for later moves. `scale` multiplies the usual share.
    pub fn is_past_soft_limit(&self, scale: f64) -> bool {
        self.budget.soft.is_some_and(|soft| self.spent().is_some_and(|spent| spent >= soft.mul_f64(scale)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn no_clock_is_ever_spent_whole() {
        for remaining in [0, 1, 20, 32, 500, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 5, 10_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(1), Some(2), Some(u32::MAX)] {
                    let limits = Limits { moves_to_go, ..Limits::default().clock(Side::Black, remaining, increment) };
                    let Budget { soft, hard } = Budget::new(&limits, Side::Black, 20 * MS);
                    assert!(soft.unwrap() <= hard.unwrap());
                    assert!(hard.unwrap() <= remaining.saturating_sub(20 * MS) / 4 * 3 + MS, "{limits:?}");
                }
            }
        }
    }

    #[test]
    fn movetime_keeps_back_only_the_time_to_answer() {
        let hard = |time| Budget::new(&Limits::default().move_time(time), Side::White, 20 * MS).hard;
        assert_eq!((hard(20 * MS), hard(500 * MS)), (Some(19 * MS), Some(498 * MS)));
    }
}
