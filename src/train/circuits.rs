//! The circuit network in floating point. The forward pass is the engine's own, on rounded weights, so fitting makes up
//! for the rounding.
//!
//! Most states of a line are rare. So each row is its own part plus *factors* that it shares with similar states, such as
//! "the mover has a man on the third point". Only their sum is exported.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use super::model::{Lesson, Model, add_scaled, is_unclipped};
use crate::eval::circuits::inputs::{
    FIRST_CORNER_ROW, FIRST_LOOP_ROW, LINE_POINTS, LINE_STATES, LOOP_STATES, ROWS, TURNS, active_rows,
};
use crate::eval::circuits::{HIDDEN, Head, ONE, PRODUCTS, QUARTER, Weights, first_layer, material, pool, quarter_for};
use crate::eval::network;
use crate::system::for_each_cpu;

const WIDTH: usize = TURNS * QUARTER;
/// For each circuit: 12 for a line's men, 26 for each of its ends, and 16 for the colours round a loop.
const FACTORS_PER_CIRCUIT: usize = 80;

type Row = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CircuitModel {
    first: [Row; ROWS],
    factors: [Row; 2 * FACTORS_PER_CIRCUIT],
    head: Head,
}

static FACTORS_OF: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| (0..ROWS).map(factors_of).collect());

fn factors_of(row: usize) -> Vec<usize> {
    let (circuit, factors) = match row {
        ..FIRST_LOOP_ROW => (row / LINE_STATES, line_factors(row % LINE_STATES)),
        FIRST_LOOP_ROW..FIRST_CORNER_ROW => {
            let state = (row - FIRST_LOOP_ROW) % LOOP_STATES;
            ((row - FIRST_LOOP_ROW) / LOOP_STATES, vec![64 + state / 16 % 4 * 4 + state % 4])
        }
        _ => (0, Vec::new()),
    };
    factors.into_iter().map(|factor| circuit * FACTORS_PER_CIRCUIT + factor).collect()
}

/// Each man; and from each end, where the first man stands and the colours of the first one, two and three.
fn line_factors(state: usize) -> Vec<usize> {
    let colour_at = |point: usize| (state / 3usize.pow(point as u32) % 3).checked_sub(1);
    let men: Vec<(usize, usize)> = (0..LINE_POINTS).filter_map(|point| Some((point, colour_at(point)?))).collect();
    let from_far_end = men.iter().rev().map(|&(point, colour)| (LINE_POINTS - 1 - point, colour)).collect();
    let mut factors: Vec<usize> = men.iter().map(|&(point, colour)| 2 * point + colour).collect();
    for (first, men) in [(12, men), (38, from_far_end)] {
        factors.push(first + men.first().map_or(10, |&(point, colour)| (2 * point + colour).min(11)));
        let mut colours = 1;
        for (_, colour) in men.into_iter().take(3) {
            colours = 2 * colours + colour;
            factors.push(first + 10 + colours);
        }
    }
    factors
}

impl CircuitModel {
    /// The reverse of [`quantised`](Model::quantised), with nothing left in the factors.
    pub fn from_weights(weights: &Weights) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        let pairs = model.first.as_flattened_mut().iter_mut().zip(weights.first.as_flattened().as_flattened());
        pairs.for_each(|(number, &whole)| *number = f32::from(whole) / f32::from(ONE));
        model.head = weights.head;
        model
    }
}

impl Model for CircuitModel {
    const VERSION: u32 = 2;
    const BATCH: usize = 4096;

    fn random(random: &mut impl Rng) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        model.factors.as_flattened_mut().fill_with(|| random.random_range(-0.08..0.08));
        // Every position has one row for its corners, which so serves as the bias.
        model.first[FIRST_CORNER_ROW..].as_flattened_mut().fill(0.35);
        model.head.hidden.as_flattened_mut().fill_with(|| random.random_range(-0.08..0.08));
        model.head.hidden_bias.as_flattened_mut().fill(0.3);
        model.head.output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
        model
    }

    /// A row's own part fades faster, so that a rare state is left to its factors.
    #[inline(always)]
    fn weight_decay(index: usize) -> f32 {
        if index < FIRST_CORNER_ROW * WIDTH { 0.1 } else { 0.02 }
    }

    fn learn(&self, lessons: &[Lesson], gradient: &mut Self) -> f64 {
        learn(&rounded(self), lessons, gradient)
    }

    fn error(&self, lessons: &[Lesson]) -> f64 {
        self.learn(lessons, &mut bytemuck::zeroed_box::<Self>())
    }

    fn quantised(&self) -> network::Weights {
        network::Weights::Circuits(rounded(self))
    }
}

for_each_cpu! { wide
    fn rounded(model: &CircuitModel) -> Box<Weights> {
        /// Adding this leaves a number's nearest integer in the low bits, which SIMD does faster than a cast.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        for ((whole, mut row), factors) in weights.first.iter_mut().zip(model.first.iter().copied()).zip(FACTORS_OF.iter()) {
            for &factor in factors {
                add_scaled(&mut row, &model.factors[factor], 1.0);
            }
            for (whole, number) in whole.as_flattened_mut().iter_mut().zip(row) {
                *whole = (number.clamp(-1.0, 1.0) * f32::from(ONE) + ROUNDER).to_bits() as i8;
            }
        }
        weights.head = model.head;
        weights
    }
}

for_each_cpu! { wide
    fn learn(weights: &Weights, lessons: &[Lesson], gradient: &mut CircuitModel) -> f64 {
        let mut units: [HiddenUnit; HIDDEN] = std::array::from_fn(|unit| HiddenUnit {
            weights: weights.head.hidden.map(|weights| weights[unit]),
            slopes: [0.0; PRODUCTS],
        });
        let mut error = 0.0;
        for &lesson in lessons {
            error += f64::from(learn_one(weights, &mut units, lesson, gradient));
        }
        for (product, slopes) in gradient.head.hidden.iter_mut().enumerate() {
            add_scaled(slopes, &units.each_ref().map(|unit| unit.slopes[product]), 1.0);
        }
        for (row, factors) in gradient.first.iter().zip(FACTORS_OF.iter()) {
            for &factor in factors {
                add_scaled(&mut gradient.factors[factor], row, 1.0);
            }
        }
        error
    }
}

/// The hidden layer transposed, so that the backward pass can skip a unit that is clipped.
struct HiddenUnit {
    weights: [f32; PRODUCTS],
    slopes: [f32; PRODUCTS],
}

#[inline(always)]
fn learn_one(
    weights: &Weights,
    units: &mut [HiddenUnit; HIDDEN],
    (men, target): Lesson,
    gradient: &mut CircuitModel,
) -> f32 {
    let rows = active_rows(men);
    let mut sums = [[0; QUARTER]; TURNS];
    for (side, sums) in sums.iter_mut().enumerate() {
        *sums = first_layer(weights, &rows, side);
    }
    let products = pool(
        #[inline(always)]
        |side| sums[side],
    );
    let (hidden, total) = weights.head.run(&products, men);
    let expected = libm::tanhf(total);

    let by_total = 2.0 * (expected - target) * (1.0 - expected * expected);
    gradient.head.output_bias[material(men)] += by_total;
    add_scaled(&mut gradient.head.output, &hidden, by_total);
    let mut by_products = [0.0; PRODUCTS];
    let mut unclipped = (0..HIDDEN).fold(0u32, |set, unit| set | u32::from(is_unclipped(hidden[unit])) << unit);
    while unclipped != 0 {
        let unit = unclipped.trailing_zeros() as usize;
        let by_unit = by_total * weights.head.output[unit];
        gradient.head.hidden_bias[material(men)][unit] += by_unit;
        add_scaled(&mut units[unit].slopes, &products, by_unit);
        add_scaled(&mut by_products, &units[unit].weights, by_unit / f32::from(ONE));
        unclipped &= unclipped - 1;
    }
    let mut by_sums = [[0.0; QUARTER]; TURNS];
    let partner_if_unclipped = |own: i16, partner: i16| f32::from(if (own > 0) & (own < ONE) { partner } else { 0 });
    for (by_sums, sums) in by_sums.iter_mut().zip(&sums) {
        for unit in 0..PRODUCTS {
            let (left, right) = (sums[unit], sums[PRODUCTS + unit]);
            by_sums[unit] = by_products[unit] * partner_if_unclipped(left, right);
            by_sums[PRODUCTS + unit] = by_products[unit] * partner_if_unclipped(right, left);
        }
    }
    for (index, &row) in rows.iter().enumerate() {
        for (side, by_sums) in by_sums.iter().enumerate() {
            add_scaled(&mut gradient.first[row].as_chunks_mut().0[quarter_for(side, index)], by_sums, 1.0);
        }
    }
    (expected - target).powi(2)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::train::model::random_game;

    /// Rounding hides a nudge to one weight, so each group of them is moved along its whole gradient.
    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut model = CircuitModel::random(&mut random);
        model.first[..FIRST_CORNER_ROW].as_flattened_mut().fill_with(|| random.random_range(-0.02..0.02));
        let lessons: Vec<Lesson> = random_game(&mut random).into_iter().take(12).map(|men| (men, 0.7)).collect();
        let mut gradient: Box<CircuitModel> = bytemuck::zeroed_box();
        model.learn(&lessons, &mut gradient);
        let (first, factors) = (ROWS * WIDTH, (ROWS + 2 * FACTORS_PER_CIRCUIT) * WIDTH);
        for group in [0..first, first..factors, factors..model.numbers().len()] {
            let slopes = &gradient.numbers()[group.clone()];
            let squares: f32 = slopes.iter().map(|slope| slope * slope).sum();
            let change = 0.4;
            let [above, below] = [change, -change].map(|change| {
                let mut moved: Box<CircuitModel> = bytemuck::zeroed_box();
                moved.numbers_mut().copy_from_slice(model.numbers());
                let pairs = moved.numbers_mut()[group.clone()].iter_mut().zip(slopes);
                pairs.for_each(|(number, slope)| *number += change * slope / squares);
                moved.error(&lessons)
            });
            let ratio = (above - below) / (2.0 * f64::from(change));
            assert!((0.8..1.2).contains(&ratio), "{group:?}: {ratio}");
        }
    }

    #[test]
    fn a_network_made_into_a_model_rounds_to_itself() {
        let weights = rounded(&CircuitModel::random(&mut Xoshiro256PlusPlus::seed_from_u64(3)));
        assert!(bytemuck::bytes_of(&*rounded(&CircuitModel::from_weights(&weights))) == bytemuck::bytes_of(&*weights));
    }
}
