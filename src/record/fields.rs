//! The values that records and manifests are made of.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use strum::{Display, IntoStaticStr, VariantArray};

use crate::game::option::expected_one_of;
use crate::game::{OptionError, Reason, RuleOptions, Rules, Side, Variant, Word};
use crate::system::Quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[serde(into = "&str")]
pub(crate) enum GameResult {
    #[strum(serialize = "1-0")]
    WhiteWins,
    #[strum(serialize = "0-1")]
    BlackWins,
    #[strum(serialize = "1/2-1/2")]
    Draw,
}

impl GameResult {
    pub fn won_by(winner: Option<Side>) -> Self {
        match winner {
            Some(Side::White) => Self::WhiteWins,
            Some(Side::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(self, side: Side) -> usize {
        if self == Self::Draw { 1 } else { 2 * usize::from(self == Self::won_by(Some(side))) }
    }
}

/// Why a refereed game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "&str")]
pub(crate) enum Ending {
    Captured,
    Blocked,
    Repetition,
    QuietLimit,
    WalledIn,
    Adjudicated,
    IllegalMove,
    Time,
    Crash,
    Unresponsive,
}

impl Ending {
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::IllegalMove | Self::Time | Self::Crash | Self::Unresponsive)
    }
}

impl From<Reason> for Ending {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Captured => Self::Captured,
            Reason::Blocked => Self::Blocked,
            Reason::Repetition => Self::Repetition,
            Reason::QuietLimit => Self::QuietLimit,
            Reason::WalledIn => Self::WalledIn,
        }
    }
}

/// For `#[serde(deserialize_with = "word")]`.
pub(crate) fn word<'de, D: Deserializer<'de>, W: Word>(deserializer: D) -> Result<W, D::Error> {
    let text = String::deserialize(deserializer)?;
    let unknown = || D::Error::custom(format!("{} is unknown: {}", Quoted(&text), expected_one_of(&W::words())));
    W::from_word(&text).ok_or_else(unknown)
}

/// [`word`] for a key that may be left out.
pub(crate) fn optional_word<'de, D: Deserializer<'de>, W: Word>(deserializer: D) -> Result<Option<W>, D::Error> {
    word(deserializer).map(Some)
}

/// The `version` key of a format. It is written as `N`, and nothing else is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version<const N: u32>;

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(N)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if found == N => Ok(Self),
            found => Err(D::Error::custom(format!("the format has version {found}, but this program reads only {N}"))),
        }
    }
}

/// Rule options by name, as a file holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RuleValues(BTreeMap<String, Value>);

impl RuleValues {
    pub fn of(rules: &Rules) -> Self {
        Self(rules.values().into_iter().map(|(name, value)| (name.to_owned(), serde_json::json!(value))).collect())
    }

    pub fn rules(&self, variant: Variant) -> Result<Rules, OptionError> {
        let mut options = RuleOptions::new(variant);
        for (name, value) in &self.0 {
            options.set(name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned))?;
        }
        Ok(options.rules())
    }
}
