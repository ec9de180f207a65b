//! The `[tune]` table of a tournament file.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::scalar::within;
use super::tournament::MOST_ROUNDS;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct TuneConfig {
    #[serde(deserialize_with = "within::<_, 1, MOST_ROUNDS>")]
    pub iterations: Option<u32>,
    pub(super) alpha: Option<f64>,
    pub(super) gamma: Option<f64>,
    #[serde(rename = "A")]
    pub(super) stability: Option<f64>,
    pub(super) parameters: IndexMap<String, ParameterConfig>,
}

/// What is missing here comes from the engine's declaration of the option.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, such as {} or { start = 5, min = 0, max = 20 }")]
pub(in crate::arena) struct ParameterConfig {
    pub start: Option<f64>,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub c_end: Option<f64>,
    pub r_end: Option<f64>,
}

/// The settings of SPSA that all parameters share.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::arena) struct SpsaSettings {
    pub iterations: u32,
    /// How fast the steps shrink.
    pub alpha: f64,
    /// How fast the perturbations shrink.
    pub gamma: f64,
    /// The steps begin as if so many iterations had gone before.
    #[serde(rename = "A")]
    pub stability: f64,
    pub seed: u64,
}
