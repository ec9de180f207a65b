//! A score as records hold it.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::Score;

/// A score for the mover. In JSON it is a number of centimen, or a forced end in plies such as `"+M5"` or `"-M4"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RecordedScore(pub Score);

impl fmt::Display for RecordedScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Score::Centimen(estimate) => {
                let (sign, size) = (if estimate < 0 { '-' } else { '+' }, estimate.unsigned_abs());
                write!(f, "{sign}{}.{:02}", size / 100, size % 100)
            }
            Score::WinIn(plies) => write!(f, "+M{plies}"),
            Score::LossIn(plies) => write!(f, "-M{plies}"),
        }
    }
}

impl Serialize for RecordedScore {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Score::Centimen(estimate) => serializer.serialize_i32(estimate),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for RecordedScore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let score = match value.as_str().and_then(|text| text.split_once('M')) {
            Some(("+", plies)) => plies.parse().ok().map(Score::WinIn),
            Some(("-", plies)) => plies.parse().ok().map(Score::LossIn),
            _ => value.as_i64().and_then(|estimate| estimate.try_into().ok()).map(Score::Centimen),
        };
        score.map(Self).ok_or_else(|| D::Error::custom("a score is a whole number, +M<plies> or -M<plies>"))
    }
}
