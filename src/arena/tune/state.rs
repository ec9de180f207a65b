//! How far a run has come. It is rebuilt from the finished iterations, in the order in which they ended.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::spsa::{Spsa, Trial};
use crate::arena::progress::Status;
use crate::game::Side;
use crate::record::{GameResult, Version, word};
use crate::system::Escaped;

const MOST_PLOTTED_POINTS: u32 = 500;

/// A line of `iterations.jsonl`.
#[derive(Serialize, Deserialize)]
pub(super) struct Iteration {
    pub version: Version<1>,
    #[serde(flatten)]
    pub trial: Trial,
    /// The game in which `plus` had White, and the one in which it had Black.
    #[serde(deserialize_with = "word")]
    pub plus_white: GameResult,
    #[serde(deserialize_with = "word")]
    pub plus_black: GameResult,
    pub forfeits: u8,
}

pub(super) struct TuneState {
    pub spsa: Spsa,
    is_finished: Vec<bool>,
    /// Every iteration up to this one is finished or being played.
    begun: u32,
    pub done: u32,
    /// The games that were not drawn.
    pub decisive: u64,
    pub forfeits: u64,
    /// The values after so many iterations, at evenly spaced moments.
    pub history: Vec<(u32, Vec<f64>)>,
}

impl TuneState {
    pub fn new(spsa: Spsa) -> Self {
        let (is_finished, history) = (vec![false; spsa.settings.iterations as usize], vec![(0, spsa.values.clone())]);
        Self { spsa, is_finished, begun: 0, done: 0, decisive: 0, forfeits: 0, history }
    }

    /// It starts from the values as they are now, without waiting for the iterations in play.
    pub fn next_trial(&mut self) -> Option<Trial> {
        let skipped = self.is_finished[self.begun as usize..].iter().position(|&is_finished| !is_finished)?;
        self.begun += 1 + skipped as u32;
        Some(self.spsa.trial(self.begun))
    }

    pub fn add(&mut self, iteration: &Iteration) -> anyhow::Result<()> {
        let &Iteration { ref trial, plus_white, plus_black, forfeits, .. } = iteration;
        let (number, iterations, count) = (trial.iteration, self.spsa.settings.iterations, self.spsa.parameters.len());
        ensure!((1..=iterations).contains(&number), "the run has no iteration {number}");
        ensure!(trial.raised.len() == count, "it has {} parameters, and the run has {count}", trial.raised.len());
        ensure!(!std::mem::replace(&mut self.is_finished[number as usize - 1], true), "iteration {number} comes twice");
        let half_points = plus_white.half_points(Side::White) + plus_black.half_points(Side::Black);
        self.spsa.learn(trial, half_points as f64 - 2.0);
        self.done += 1;
        self.decisive += [plus_white, plus_black].iter().filter(|&&result| result != GameResult::Draw).count() as u64;
        self.forfeits += u64::from(forfeits);
        if self.done.is_multiple_of(iterations.div_ceil(MOST_PLOTTED_POINTS)) {
            self.history.push((self.done, self.spsa.values.clone()));
        }
        Ok(())
    }

    pub fn status(&self) -> Status {
        let values = self.spsa.parameters.iter().zip(&self.spsa.values);
        let values = values.map(|(parameter, value)| format!("{} {value:.1}", Escaped(&parameter.name)));
        Status { done: self.done.into(), remark: values.collect::<Vec<_>>().join(", ") }
    }
}
