//! The `[tune]` table, which turns a tournament file with one engine into a tuning run.

use anyhow::{Context, ensure};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::tournament_config::within;
use super::{MOST_ROUNDS, Tournament, TournamentConfig};

const DEFAULT_ITERATIONS: u32 = 10_000;
/// The exponents that Spall recommends.
const DEFAULT_ALPHA: f64 = 0.602;
const DEFAULT_GAMMA: f64 = 0.101;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct TuneConfig {
    #[serde(deserialize_with = "within::<_, 1, MOST_ROUNDS>")]
    pub iterations: Option<u32>,
    alpha: Option<f64>,
    gamma: Option<f64>,
    #[serde(rename = "A")]
    stability: Option<f64>,
    parameters: IndexMap<String, ParameterConfig>,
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

pub(crate) struct Tuning {
    /// It has one entrant, which plays itself, and a round for each iteration.
    pub(in crate::arena) tournament: Tournament,
    pub(in crate::arena) spsa: SpsaSettings,
    pub(in crate::arena) parameters: IndexMap<String, ParameterConfig>,
}

impl TournamentConfig {
    pub fn finish_tuning(mut self) -> anyhow::Result<Tuning> {
        let tune = self.tune.take().filter(|tune| !tune.parameters.is_empty());
        let tune = tune.context("there is nothing to tune: name some options under [tune.parameters]")?;
        ensure!(self.entrants.len() == 1, "tuning takes one [[engine]], not {}", self.entrants.len());
        ensure!(self.engines_from.is_none(), "tuning takes one [[engine]], and no engines_from");
        ensure!(self.variants.is_empty(), "tuning has no [[variant]]");
        ensure!(self.rounds.is_none(), "tuning has no rounds: give iterations under [tune]");
        ensure!(self.sprt.is_none() && self.schedule.is_none(), "tuning has no sprt and no schedule");
        let iterations = tune.iterations.unwrap_or(DEFAULT_ITERATIONS);
        let spsa = SpsaSettings {
            iterations,
            alpha: tune.alpha.unwrap_or(DEFAULT_ALPHA),
            gamma: tune.gamma.unwrap_or(DEFAULT_GAMMA),
            stability: tune.stability.unwrap_or(f64::from(iterations) / 10.0),
            seed: self.seed.unwrap_or_default(),
        };
        for (key, value, most) in
            [("alpha", spsa.alpha, 1), ("gamma", spsa.gamma, 1), ("A", spsa.stability, MOST_ROUNDS)]
        {
            ensure!((0.0..=most.into()).contains(&value), "{key} is {value}, but must be from 0 to {most}");
        }
        self.rounds = Some(iterations);
        Ok(Tuning { tournament: self.into_tournament()?, spsa, parameters: tune.parameters })
    }
}
