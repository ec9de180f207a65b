//! The `[[variant]]` tables of a tournament file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::Display;
use toml::Spanned;

use super::scalar::Scalar;
use crate::game::Variant;
use crate::record::optional_word;

/// The key in `exact` that is not a first move.
pub(in crate::arena) const START: &str = "start";

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VariantConfig {
    pub(super) name: Option<String>,
    #[serde(default, deserialize_with = "optional_word")]
    pub(super) game: Option<Variant>,
    #[serde(default)]
    pub(super) rules: BTreeMap<Spanned<String>, Scalar>,
    pub(super) openings: Option<PathBuf>,
    #[serde(default)]
    pub(super) exact: BTreeMap<String, ExactValue>,
}

/// What perfect play gives White.
#[derive(Clone, Copy, Debug, Display, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(in crate::arena) enum ExactValue {
    Win,
    Draw,
    Loss,
}

/// A tournament's place in a study, which its manifest keeps for `compare`.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::arena) struct StudyEntry {
    /// From 1.
    pub number: usize,
    pub name: String,
    /// Of the start, and after each first move.
    pub exact: BTreeMap<String, ExactValue>,
}
