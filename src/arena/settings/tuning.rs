//! Turning a tournament file with one engine and a `[tune]` table into a tuning run.

use anyhow::{Context, ensure};
use indexmap::IndexMap;

use super::tournament::{MOST_ROUNDS, Tournament};
use super::tournament_config::TournamentConfig;
use super::tune_config::{ParameterConfig, SpsaSettings};

const DEFAULT_ITERATIONS: u32 = 10_000;
/// The exponents that Spall recommends.
const DEFAULT_ALPHA: f64 = 0.602;
const DEFAULT_GAMMA: f64 = 0.101;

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
