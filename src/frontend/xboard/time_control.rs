//! What `level`, `st`, `sd` and `time` add up to.

use std::time::Duration;

use crate::game::Side;
use crate::search::Limits;

#[derive(Clone, Copy)]
pub(super) struct TimeControl {
    /// Moves in each period; 0 if the whole game is one.
    period: u32,
    base: Duration,
    increment: Duration,
    remaining: Duration,
    per_move: Option<Duration>,
    depth: Option<u32>,
}

/// XBoard's own default: 40 moves in 5 minutes.
impl Default for TimeControl {
    fn default() -> Self {
        let base = Duration::from_secs(300);
        Self { period: 40, base, increment: Duration::ZERO, remaining: base, per_move: None, depth: None }
    }
}

/// A number of units of time; below zero it reads as zero.
fn time(text: &str, unit_seconds: f64) -> Option<Duration> {
    let units = text.parse::<f64>().ok().filter(|units| !units.is_nan())?;
    Some(Duration::try_from_secs_f64(units.max(0.0) * unit_seconds).unwrap_or(Duration::MAX))
}

impl TimeControl {
    pub fn new_game(&mut self) {
        (self.remaining, self.depth) = (self.base, None);
    }

    /// `None` if the words do not fit the command.
    pub fn execute(&mut self, command: &str, words: &str) -> Option<()> {
        match (command, &words.split_whitespace().collect::<Vec<_>>()[..]) {
            ("level", [period, base, increment]) => {
                // In `25+5` the 5 minutes belong to a later period, and `time` will tell of them when it comes.
                let base = base.split_once('+').map_or(*base, |(first_period, _)| first_period);
                let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
                let (base, increment) =
                    (time(minutes, 60.0)?.saturating_add(time(seconds, 1.0)?), time(increment, 1.0)?);
                *self =
                    Self { period: period.parse().ok()?, base, increment, remaining: base, per_move: None, ..*self };
            }
            ("st", [seconds]) => self.per_move = Some(time(seconds, 1.0)?),
            ("sd", [plies]) => self.depth = Some(plies.parse().ok()?),
            ("time", [centiseconds]) => self.remaining = time(centiseconds, 0.01)?,
            _ => return None,
        }
        Some(())
    }

    pub fn limits(&self, mover: Side, moves_played: usize) -> Limits {
        let limits = Limits { depth: self.depth, ..Limits::default() };
        match self.per_move {
            // XBoard calls the flag at exactly this time, and draws each jump on the mover's clock.
            Some(time) => limits.move_time(time - time / 10),
            None => {
                let played_in_period = (moves_played as u32).checked_rem(self.period);
                let moves_to_go = played_in_period.map(|played| self.period - played);
                Limits { moves_to_go, ..limits.clock(mover, self.remaining, self.increment) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_with_later_periods_is_read_as_its_first() {
        for (level, seconds) in [("40 25+5 0", 1500), ("40 0:30+5 0", 30), ("40 25:10 0", 1510)] {
            let mut control = TimeControl::default();
            control.execute("level", level).unwrap();
            assert_eq!((control.period, control.remaining), (40, Duration::from_secs(seconds)), "{level}");
        }
    }
}
