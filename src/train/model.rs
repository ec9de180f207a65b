//! What fitting needs of a network in floating point.

use bytemuck::Pod;
use rand::Rng;

use crate::eval::network::Weights;
use crate::eval::piece_square::marked::Extras;
use crate::game::Men;

/// Every parameter stays within this, which keeps the engine's sums from overflowing.
pub(super) const LARGEST_PARAMETER: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Example {
    pub men: Men,
    pub extras: Extras,
    /// The result that the mover should be expected to get, from -1 to 1.
    pub target: f32,
}

/// The parameters, or anything else with one `f32` for each of them.
pub(super) trait Model: Pod {
    /// The format version of its checkpoints, which is that of its networks too.
    const VERSION: u32;
    /// Examples for each step of the optimiser.
    const BATCH: usize;

    fn random(random: &mut impl Rng) -> Box<Self>;

    /// The share of each parameter that is lost in a step, for each unit of the rate.
    fn weight_decay(index: usize) -> f32;

    /// Adds the gradient of the examples' squared errors to `gradient`, and returns their sum.
    fn learn(&self, examples: &[Example], gradient: &mut Self) -> f64;

    /// The sum of the examples' squared errors.
    fn error(&self, examples: &[Example]) -> f64;

    fn quantised(&self) -> Weights;

    fn numbers(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    fn numbers_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

#[inline(always)]
pub(super) fn is_unclipped(value: f32) -> bool {
    (value > 0.0) & (value < 1.0)
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * factor);
}

/// The positions of one game with random moves.
#[cfg(test)]
pub(super) fn random_game(rules: crate::game::Rules, random: &mut impl Rng) -> Vec<crate::game::Position> {
    use rand::seq::IndexedRandom;

    let mut game = crate::game::Game::new(rules);
    let mut seen = Vec::new();
    while game.outcome().is_none() {
        seen.push(*game.position());
        game.push(*game.position().legal_moves().choose(random).unwrap());
    }
    seen
}

/// The men in one game of Surakarta with random moves.
#[cfg(test)]
pub(super) fn random_men(random: &mut impl Rng) -> Vec<Men> {
    let rules = crate::game::Rules::new(crate::game::Variant::Surakarta);
    random_game(rules, random).iter().map(crate::game::Position::men).collect()
}
