//! How long an engine may think.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scalar::Scalar;
use crate::system::Quoted;

const MOST_SECONDS: f64 = 1e7;

/// A number of seconds, which may have a fraction.
pub(crate) fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.trim().parse().ok()?;
    (0.0..=MOST_SECONDS).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// A clock, written `[moves/][minutes:]seconds[+increment]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// After so many moves `base` is added again.
    pub period: Option<NonZeroU32>,
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    fn read(text: &str) -> Option<Self> {
        let (period, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok()?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let (base, increment) = (seconds(minutes)? * 60 + seconds(base)?, seconds(increment)?);
        // An increment comes after its move, so with `0+2` the first move would have no time.
        let base = if base.is_zero() { increment } else { base };
        (!base.is_zero() && base.as_secs_f64() <= MOST_SECONDS).then_some(Self { period, base, increment })
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected = "expected seconds above 0, as in 10, 1+0.01 (with an increment) or 40/60 (for each 40 moves)";
        Self::read(text).ok_or_else(|| format!("{} is not a time control: {expected}", Quoted(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        self.period.iter().try_for_each(|moves| write!(f, "{moves}/"))?;
        write!(f, "{}+{}", in_seconds(self.base), in_seconds(self.increment))
    }
}

impl Serialize for TimeControl {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for TimeControl {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Scalar::deserialize(deserializer)?.0.parse().map_err(D::Error::custom)
    }
}

/// An engine is told all of these, and the first that it reaches ends its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limit {
    pub time: Option<TimeControl>,
    /// Milliseconds.
    pub movetime: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
    pub depth: Option<NonZeroU32>,
}

impl Limit {
    pub fn if_any(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }

    pub fn move_time(&self) -> Option<Duration> {
        self.movetime.map(|millis| Duration::from_millis(millis.get().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_back() {
        for (text, shown) in
            [("1+0.01", "1+0.01"), ("0+0.2", "0.2+0.2"), ("40/1:30", "40/90+0"), (" 0.5 + 0.005 ", "0.5+0.005")]
        {
            let control: TimeControl = text.parse().unwrap();
            assert_eq!((control.to_string().as_str(), shown.parse()), (shown, Ok(control)));
        }
        for text in ["", "0", "0+0", "-1", "1+", "1+-1", "0/5", "inf", "NaN", "1e300", "9999999:0", "1,5", "5s"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
