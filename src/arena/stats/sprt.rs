//! The generalised sequential probability ratio test: each hypothesis is the likeliest distribution of results that
//! has its Elo.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Counts, NELO_SCALE, expected_score, moments, outcome_score};
use crate::record::word;

const LARGEST_ELO: f64 = 1000.0;
/// The count given to an outcome that was never seen, so that each hypothesis can use it.
const UNSEEN: f64 = 1e-3;

/// A number for each outcome.
type ByOutcome = ArrayVec<f64, 5>;

/// The kind of Elo that the hypotheses are in.
#[derive(Default, Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(into = "&str")]
pub(crate) enum Model {
    #[default]
    Normalized,
    Logistic,
}

/// The hypothesis accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[serde(into = "&str")]
pub(crate) enum Hypothesis {
    #[strum(serialize = "H0")]
    H0,
    #[strum(serialize = "H1")]
    H1,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    #[serde(default = "Sprt::default_error_rate")]
    pub alpha: f64,
    #[serde(default = "Sprt::default_error_rate")]
    pub beta: f64,
    #[serde(default, deserialize_with = "word")]
    pub model: Model,
}

impl Sprt {
    pub const fn default_error_rate() -> f64 {
        0.05
    }

    pub fn checked(self) -> Result<Self, String> {
        if !(-LARGEST_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= LARGEST_ELO) {
            Err(format!("an SPRT needs elo0 below elo1, and both from -{LARGEST_ELO} to {LARGEST_ELO}"))
        } else if ![self.alpha, self.beta].iter().all(|rate| (1e-9..0.5).contains(rate)) {
            Err("an SPRT needs alpha and beta above 0 and below 0.5".to_owned())
        } else {
            Ok(self)
        }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn verdict(&self, llr: f64) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0))
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, counts: Counts) -> f64 {
        if counts.trials() == 0.0 {
            return 0.0;
        }
        let weights: ByOutcome = counts.by_outcome().iter().map(|&count| (count as f64).max(UNSEEN)).collect();
        let total: f64 = weights.iter().sum();
        let seen: ByOutcome = weights.iter().map(|weight| weight / total).collect();
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => maximum_likelihood(&seen, |score| score - expected_score(elo)),
            Model::Normalized => maximum_likelihood_with_t_value(&seen, elo / NELO_SCALE * counts.to_one_game()),
        });
        (0..seen.len()).map(|outcome| weights[outcome] * (alternative[outcome] / null[outcome]).ln()).sum()
    }
}

/// The likeliest distribution whose mean lies `t_value` standard deviations above one half. That condition is not
/// linear, so it is replaced by its tangent until the answer stands still.
fn maximum_likelihood_with_t_value(seen: &[f64], t_value: f64) -> ByOutcome {
    // Only wins and losses, in the proportion that meets the condition. From there every tangent can be met too.
    let mut deviation = 0.5 / t_value.hypot(1.0);
    let (mut mean, mut fitted) = (0.5 + t_value * deviation, ByOutcome::new());
    for _ in 0..50 {
        let tangent = |score: f64| score - 0.5 - t_value * (deviation + (score - mean).powi(2) / deviation) / 2.0;
        fitted = maximum_likelihood(seen, tangent);
        let before = (mean, deviation);
        (mean, deviation) = moments(&fitted);
        if (mean - before.0).abs() + (deviation - before.1).abs() < 1e-9 {
            break;
        }
    }
    fitted
}

/// The likeliest distribution under which `excess`, which takes both signs, averages zero.
fn maximum_likelihood(seen: &[f64], excess: impl Fn(f64) -> f64) -> ByOutcome {
    let excesses: ByOutcome = (0..seen.len()).map(|outcome| excess(outcome_score(outcome, seen.len()))).collect();
    let outcomes = || seen.iter().zip(&excesses);
    let mut low = -1.0 / excesses.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let mut high = -1.0 / excesses.iter().copied().fold(-f64::MIN_POSITIVE, f64::min);
    // Newton's method for the Lagrange multiplier, kept between the two poles by bisection.
    let mut multiplier = 0.0;
    for _ in 0..200 {
        let (mut average, mut slope) = (0.0, 0.0);
        for (probability, excess) in outcomes() {
            let term = excess / (1.0 + multiplier * excess);
            average += probability * term;
            slope += probability * term * term;
        }
        *(if average > 0.0 { &mut low } else { &mut high }) = multiplier;
        let step = multiplier + average / slope;
        let next = if low < step && step < high { step } else { f64::midpoint(low, high) };
        if average.abs() < 1e-13 || high - low < 1e-13 {
            break;
        }
        multiplier = next;
    }
    let fitted = || outcomes().map(|(probability, excess)| probability / (1.0 + multiplier * excess).max(f64::EPSILON));
    let total: f64 = fitted().sum();
    fitted().map(|probability| probability / total).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::arena::stats::Estimate;

    /// Pairs of an engine that is `tilt` better than its opponent.
    fn probabilities(tilt: f64) -> [f64; 5] {
        [0.05 - tilt / 4.0, 0.22 - tilt, 0.46, 0.22 + tilt, 0.05 + tilt / 4.0]
    }

    fn share_accepting_h1(test: &Sprt, probabilities: [f64; 5], matches: u32) -> f64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut play_match = || {
            let mut pairs = [0; 5];
            loop {
                let mut left = random.next_u64() as f64 / u64::MAX as f64;
                let passes = |probability: &&f64| (left -= **probability, left >= 0.0).1;
                pairs[probabilities[..4].iter().take_while(passes).count()] += 1;
                if let Some(verdict) = test.verdict(test.llr(Counts::Pairs(pairs))) {
                    return verdict;
                }
            }
        };
        (0..matches).filter(|_| play_match() == Hypothesis::H1).count() as f64 / f64::from(matches)
    }

    #[test]
    fn simulated_error_rates_are_alpha_and_beta() {
        let (even, better) = (probabilities(0.0), probabilities(0.05));
        let truth = Estimate::of(Counts::Pairs(better.map(|probability| (probability * 1e9) as u64)));
        for (model, elo1) in [(Model::Normalized, truth.nelo), (Model::Logistic, truth.elo)] {
            let test = Sprt { elo0: 0.0, elo1: elo1.unwrap(), alpha: 0.05, beta: 0.15, model };
            // Three standard errors of 1,000 matches on each side, and a little less for overshooting the bounds.
            let false_positives = share_accepting_h1(&test, even, 1000);
            assert!((0.025..0.071).contains(&false_positives), "{model}: {false_positives}");
            let false_negatives = 1.0 - share_accepting_h1(&test, better, 1000);
            assert!((0.105..0.184).contains(&false_negatives), "{model}: {false_negatives}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn any_counts_give_finite_numbers(
            pairs in prop::array::uniform5(prop_oneof![Just(0), 0..5u64, 0..100_000u64, any::<u64>()]),
            elo0 in prop_oneof![-1000.0..999.0, -5.0..5.0],
            width in 0.0..1.0f64,
        ) {
            for counts in [Counts::Pairs(pairs), Counts::Games([pairs[0], pairs[2], pairs[4]])] {
                let Estimate { elo, elo_error, nelo, nelo_error, los } = Estimate::of(counts);
                prop_assert!([elo, elo_error, nelo, nelo_error, los].into_iter().flatten().all(f64::is_finite));
                for model in [Model::Normalized, Model::Logistic] {
                    let test = Sprt { elo0, elo1: elo0 + (1000.0 - elo0) * width, alpha: 0.05, beta: 0.05, model };
                    prop_assert!(test.llr(counts).is_finite());
                }
            }
        }
    }
}
