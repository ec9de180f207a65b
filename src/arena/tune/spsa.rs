//! Simultaneous perturbation stochastic approximation (SPSA), with its gains given by their final values.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

use super::parameter::Parameter;
use crate::arena::settings::SpsaSettings;
use crate::game::mix;

pub(super) struct Spsa {
    pub settings: SpsaSettings,
    pub parameters: Vec<Parameter>,
    pub values: Vec<f64>,
}

/// The two sets of values that meet in one iteration. Each list has an entry for each parameter.
#[derive(Serialize, Deserialize)]
pub(super) struct Trial {
    /// From 1.
    pub iteration: u32,
    /// Whether `plus` has the parameter raised and `minus` has it lowered, or the other way round.
    pub raised: Vec<bool>,
    pub plus: Vec<i64>,
    pub minus: Vec<i64>,
}

impl Spsa {
    pub fn new(settings: SpsaSettings, parameters: Vec<Parameter>) -> Self {
        Self { settings, values: parameters.iter().map(|parameter| parameter.start).collect(), parameters }
    }

    /// Each iteration has random numbers of its own, so that resuming changes none.
    pub fn trial(&self, iteration: u32) -> Trial {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(mix(self.settings.seed).wrapping_add(iteration.into()));
        let mut trial = Trial { iteration, raised: Vec::new(), plus: Vec::new(), minus: Vec::new() };
        for (parameter, value) in self.parameters.iter().zip(&self.values) {
            // A random offset rounds without bias, and sharing it keeps the two sides as far apart as was meant.
            let (raised, offset) = (random.random(), random.random());
            let shift = sign(raised) * parameter.c_end * self.perturbation_scale(iteration);
            trial.raised.push(raised);
            trial.plus.push(parameter.whole(value + shift, offset));
            trial.minus.push(parameter.whole(value - shift, offset));
        }
        trial
    }

    /// `lead` is the wins of `plus` less its losses.
    pub fn learn(&mut self, trial: &Trial, lead: f64) {
        let scale = self.gain_scale(trial.iteration) / self.perturbation_scale(trial.iteration);
        for ((parameter, value), &raised) in self.parameters.iter().zip(&mut self.values).zip(&trial.raised) {
            *value = parameter.clamp(*value + sign(raised) * lead * parameter.r_end * parameter.c_end * scale);
        }
    }

    /// `c_k / c_end`.
    fn perturbation_scale(&self, iteration: u32) -> f64 {
        libm::pow(f64::from(self.settings.iterations) / f64::from(iteration), self.settings.gamma)
    }

    /// `a_k / a_end`, where `a_end` is `r_end` times the square of `c_end`.
    fn gain_scale(&self, iteration: u32) -> f64 {
        let SpsaSettings { iterations, alpha, stability, .. } = self.settings;
        libm::pow((stability + f64::from(iterations)) / (stability + f64::from(iteration)), alpha)
    }
}

fn sign(raised: bool) -> f64 {
    if raised { 1.0 } else { -1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tuner(start: f64, c_end: f64, gamma: f64) -> Spsa {
        let settings = SpsaSettings { iterations: 1000, alpha: 0.602, gamma, stability: 100.0, seed: 1 };
        Spsa::new(settings, vec![Parameter { name: "x".into(), start, min: -50, max: 50, c_end, r_end: 0.002 }])
    }

    #[test]
    fn a_step_is_the_textbooks() {
        let (a, c) = (0.002 * 8f64.powi(2) * 1100f64.powf(0.602), 8.0 * 1000f64.powf(0.101));
        for iteration in [1, 37, 1000] {
            let (a_k, c_k) = (a / f64::from(100 + iteration).powf(0.602), c / f64::from(iteration).powf(0.101));
            let mut spsa = tuner(0.0, 8.0, 0.101);
            let trial = spsa.trial(iteration);
            assert!(((trial.plus[0] - trial.minus[0]) as f64 - sign(trial.raised[0]) * 2.0 * c_k).abs() < 1.0);
            spsa.learn(&trial, -2.0);
            assert!((spsa.values[0] + sign(trial.raised[0]) * 2.0 * a_k / c_k).abs() < 1e-12);
        }
    }

    #[test]
    fn rounding_is_right_on_average_and_keeps_the_sides_apart() {
        let trials: Vec<Trial> = (1..=1000).map(|iteration| tuner(-2.3, 0.5, 0.0).trial(iteration)).collect();
        assert!(trials.iter().all(|trial| (trial.plus[0] - trial.minus[0]) as f64 == sign(trial.raised[0])));
        let mean = trials.iter().map(|trial| trial.plus[0] + trial.minus[0]).sum::<i64>() as f64 / 2000.0;
        assert!((mean + 2.3).abs() < 0.05, "{mean}");
        assert!((450..550).contains(&trials.iter().filter(|trial| trial.raised[0]).count()));
    }

    #[test]
    fn nothing_leaves_the_range() {
        let mut spsa = tuner(50.0, 100.0, 0.101);
        let trial = spsa.trial(1);
        assert_eq!((trial.plus[0].abs(), trial.plus[0] + trial.minus[0]), (50, 0));
        spsa.learn(&trial, 2.0 * sign(trial.raised[0]));
        assert_eq!(spsa.values, [50.0]);
    }
}
