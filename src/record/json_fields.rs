//! Fields that several of our JSON and TOML formats share: words, the version and the rules.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::game::{RuleOptions, Rules, Variant};
use crate::option::OptionError;
#[cfg(feature = "cli")]
use crate::option::{Word, expected_one_of};
#[cfg(feature = "cli")]
use crate::system::Quoted;

/// For `#[serde(deserialize_with = "word")]`.
#[cfg(feature = "cli")]
pub(crate) fn word<'de, D: Deserializer<'de>, W: Word>(deserializer: D) -> Result<W, D::Error> {
    let text = String::deserialize(deserializer)?;
    let unknown = || D::Error::custom(format!("{} is unknown: {}", Quoted(&text), expected_one_of(&W::words())));
    W::from_word(&text).ok_or_else(unknown)
}

/// [`word`] for a key that may be left out.
#[cfg(feature = "cli")]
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
    #[cfg(feature = "cli")]
    pub fn of(rules: &Rules) -> Self {
        Self(rules.all_values().into_iter().map(|(name, value)| (name.to_owned(), serde_json::json!(value))).collect())
    }

    pub fn rules(&self, variant: Variant) -> Result<Rules, OptionError> {
        let mut options = RuleOptions::new(variant);
        for (name, value) in &self.0 {
            options.set(name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned))?;
        }
        Ok(options.rules())
    }
}
