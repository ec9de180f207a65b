//! The difference in strength between two engines.

use std::f64::consts::SQRT_2;

use serde::Serialize;

use super::{ELO_SCALE, NELO_SCALE, Z_95, moments};

/// One engine's results, from the worst outcome to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counts {
    Games([u64; 3]),
    /// Two games from one opening are not independent, so a pair counts as one trial.
    Pairs([u64; 5]),
}

impl Counts {
    pub(super) fn by_outcome(&self) -> &[u64] {
        match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        }
    }

    pub(super) fn trials(&self) -> f64 {
        self.by_outcome().iter().map(|&count| count as f64).sum()
    }

    /// What turns the standard deviation of a trial's score into that of one game's.
    pub(super) fn to_one_game(self) -> f64 {
        if matches!(self, Self::Pairs(_)) { SQRT_2 } else { 1.0 }
    }
}

/// Errors are half the width of a 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub elo: Option<f64>,
    pub elo_error: Option<f64>,
    pub nelo: Option<f64>,
    pub nelo_error: Option<f64>,
    /// The likelihood of superiority.
    pub los: Option<f64>,
}

fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_SCALE * (score / (1.0 - score)).ln())
}

fn normal_cdf(deviations: f64) -> f64 {
    libm::erfc(-deviations / SQRT_2) / 2.0
}

impl Estimate {
    pub fn of(counts: Counts) -> Self {
        let trials = counts.trials();
        if trials == 0.0 {
            return Self::default();
        }
        let probabilities: Vec<f64> = counts.by_outcome().iter().map(|&count| count as f64 / trials).collect();
        let (score, deviation) = moments(&probabilities);
        let (elo, edge) = (elo_of(score), score - 0.5);
        if deviation == 0.0 {
            // Results that are all alike say nothing of their spread, which leaves a sign test.
            let los = if edge == 0.0 { 0.5 } else { normal_cdf(trials.sqrt().copysign(edge)) };
            return Self { elo, los: Some(los), ..Self::default() };
        }
        let error = deviation / trials.sqrt();
        let interval = elo_of(score - Z_95 * error).zip(elo_of(score + Z_95 * error));
        let to_nelo = NELO_SCALE / (deviation * counts.to_one_game());
        Self {
            elo,
            elo_error: interval.map(|(low, high)| (high - low) / 2.0),
            nelo: Some(edge * to_nelo),
            nelo_error: Some(Z_95 * error * to_nelo),
            los: Some(normal_cdf(edge / error)),
        }
    }
}
