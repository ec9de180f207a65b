//! Statistics from counts of results. Whatever the counts leave undefined is `None`, never NaN.

mod elo;
mod interval;
mod ratings;
mod sprt;

pub(crate) use elo::{Counts, Estimate};
pub(super) use interval::interval;
pub(super) use ratings::{HeadToHead, ratings};
pub(super) use sprt::Hypothesis;
pub(crate) use sprt::{Model, Sprt};

use std::f64::consts::LN_10;

/// Standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;
/// Elo for each unit of log-odds.
const ELO_SCALE: f64 = 400.0 / LN_10;
/// Normalized Elo for each standard deviation of one game's score.
const NELO_SCALE: f64 = 800.0 / LN_10;

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_SCALE).exp())
}

/// The mean and standard deviation of outcomes that are evenly spaced from 0 to 1 and have these probabilities.
fn moments(probabilities: &[f64]) -> (f64, f64) {
    let outcomes = || {
        probabilities
            .iter()
            .enumerate()
            .map(|(index, probability)| (outcome_score(index, probabilities.len()), probability))
    };
    let mean: f64 = outcomes().map(|(score, probability)| score * probability).sum();
    (mean, outcomes().map(|(score, probability)| (score - mean).powi(2) * probability).sum::<f64>().sqrt())
}

fn outcome_score(index: usize, outcomes: usize) -> f64 {
    index as f64 / (outcomes - 1) as f64
}
