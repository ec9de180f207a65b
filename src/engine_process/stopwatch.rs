//! Timing an engine without counting the time in which we were not running ourselves.

use std::time::{Duration, Instant};

/// The longest that one wait for an engine lasts, before we look for a cancellation or a dead process.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A longer gap between two readings means that we were suspended, as by Ctrl-Z, or starved of CPU.
const LONGEST_GAP: Duration = Duration::from_millis(50);

/// It must be read after every wait of [`POLL_INTERVAL`].
pub(super) struct Stopwatch {
    last_reading: Instant,
    elapsed: Duration,
    suspended: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_reading: Instant::now(), elapsed: Duration::ZERO, suspended: Duration::ZERO }
    }

    /// The time since the start, less [`Self::suspended`].
    pub fn elapsed(&mut self) -> Duration {
        self.elapsed_at(Instant::now())
    }

    pub fn suspended(&self) -> Duration {
        self.suspended
    }

    fn elapsed_at(&mut self, now: Instant) -> Duration {
        let gap = now - std::mem::replace(&mut self.last_reading, now);
        let counted = if gap > LONGEST_GAP { POLL_INTERVAL } else { gap };
        self.elapsed += counted;
        self.suspended += gap - counted;
        self.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_is_not_the_engines_time() {
        let mut stopwatch = Stopwatch::start();
        let start = stopwatch.last_reading;
        let readings = [20, 45, 2045, 2050].map(|millis| stopwatch.elapsed_at(start + Duration::from_millis(millis)));
        assert_eq!(readings.map(|time| time.as_millis()), [20, 45, 65, 70]);
        assert_eq!(stopwatch.suspended().as_millis(), 1980);
    }
}
