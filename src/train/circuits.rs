//! The circuit network in floating point. The forward pass is the engine's own, on rounded weights, so fitting makes up
//! for the rounding.
//!
//! Most states of a line are rare. So each row is its own part plus *factors* that it shares with similar states, such as
//! "the mover has a man on the third point". Only their sum is exported.

use std::marker::PhantomData;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use super::model::{Example, Model, add_scaled};
use crate::eval::circuits::deflated::step_of;
use crate::eval::circuits::first_layer::{Coarse, Fine, Grain, Quarter, quarter_for};
use crate::eval::circuits::inputs::{
    CORNER_STATES, FIRST_LOOP_ROW, LINE_POINTS, LINE_STATES, LOOP_STATES, ROWS, TURNS, inputs,
};
use crate::eval::circuits::{HIDDEN, HIDDEN_ONE, MATERIALS, OUTPUT_STEPS, PRODUCTS, QUARTER, Weights, material};
use crate::eval::{SCORE_SCALE, network};
use crate::system::for_each_wide_cpu;

const WIDTH: usize = TURNS * QUARTER;
/// For each circuit: 12 for a line's men, 26 for each of its ends, and 16 for the colours round a loop.
const FACTORS_PER_CIRCUIT: usize = 80;

/// What 1.0 is in the engine's whole numbers.
const HIDDEN_SCALE: f32 = HIDDEN_ONE as f32;
const OUTPUT_SCALE: f32 = (SCORE_SCALE * OUTPUT_STEPS) as f32;

/// A pooled product of 1.0 is two of the eight sides' at their highest.
#[inline(always)]
fn pooled_scale<G: Grain>() -> f32 {
    f32::from(G::ONE * G::ONE) * f32::from(G::scaled(4)) / 2.0
}

fn hidden_weight_scale<G: Grain>() -> f32 {
    HIDDEN_SCALE * 65_536.0 / pooled_scale::<G>()
}

type Row = [f32; WIDTH];

/// Its first layer is rounded to the grain `G`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct CircuitModel<G>(Parameters, PhantomData<G>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Parameters {
    first: [Row; ROWS],
    factors: [Row; 2 * FACTORS_PER_CIRCUIT],
    first_bias: [[f32; QUARTER]; CORNER_STATES],
    /// Transposed, so that the backward pass can skip a unit that is clipped.
    hidden: [[f32; PRODUCTS]; HIDDEN],
    hidden_bias: [[f32; HIDDEN]; MATERIALS],
    output: [f32; HIDDEN],
    output_bias: [f32; MATERIALS],
}

static FACTORS_OF: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| (0..ROWS).map(factors_of).collect());
static STEPS: LazyLock<Vec<i8>> = LazyLock::new(|| (0..ROWS).map(step_of).collect());

fn factors_of(row: usize) -> Vec<usize> {
    let (circuit, factors) = match row.checked_sub(FIRST_LOOP_ROW) {
        None => (row / LINE_STATES, line_factors(row % LINE_STATES)),
        Some(row) => (row / LOOP_STATES, vec![64 + row / 16 % 4 * 4 + row % 4]),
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

#[inline(always)]
fn convert<A: Copy, B>(from: &[A], to: &mut [B], each: impl Fn(A) -> B) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = each(from));
}

impl CircuitModel<Coarse> {
    /// The reverse of [`quantised`](Model::quantised), with nothing left in the factors.
    pub fn from_weights<G: Grain>(weights: &Weights) -> Box<Self> {
        let mut made: Box<Self> = bytemuck::zeroed_box();
        let (model, scaled) = (&mut made.0, |scale| move |whole| f32::from(whole) / scale);
        convert(weights.first.as_flattened(), model.first.as_flattened_mut().as_chunks_mut().0, unpacked::<G>);
        convert(&weights.first_bias, &mut model.first_bias, unpacked::<G>);
        for (unit, numbers) in model.hidden.iter_mut().enumerate() {
            convert::<i16, _>(
                &weights.hidden.map(|weights| weights[unit]),
                numbers,
                scaled(hidden_weight_scale::<G>()),
            );
        }
        convert(weights.hidden_bias.as_flattened(), model.hidden_bias.as_flattened_mut(), scaled(HIDDEN_SCALE));
        convert(&weights.output, &mut model.output, scaled(OUTPUT_SCALE));
        convert(&weights.output_bias, &mut model.output_bias, |whole| whole as f32 / OUTPUT_SCALE);
        made
    }
}

impl<G: Grain> Model for CircuitModel<G> {
    const VERSION: u32 = if G::ONE == Fine::ONE { 2 } else { 4 };
    const BATCH: usize = 4096;

    fn random(random: &mut impl Rng) -> Box<Self> {
        let mut made: Box<Self> = bytemuck::zeroed_box();
        let model = &mut made.0;
        model.factors.as_flattened_mut().fill_with(|| random.random_range(-0.08..0.08));
        model.first_bias.as_flattened_mut().fill(0.35);
        model.hidden.as_flattened_mut().fill_with(|| random.random_range(-0.08..0.08));
        model.hidden_bias.as_flattened_mut().fill(0.3);
        model.output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
        made
    }

    /// A row's own part fades faster, so that a rare state is left to its factors.
    #[inline(always)]
    fn weight_decay(index: usize) -> f32 {
        if index < ROWS * WIDTH { 0.1 } else { 0.02 }
    }

    fn learn(&self, examples: &[Example], gradient: &mut Self) -> f64 {
        learn::<G>(&self.0, &rounded::<G>(&self.0), examples, &mut gradient.0)
    }

    fn error(&self, examples: &[Example]) -> f64 {
        self.learn(examples, &mut bytemuck::zeroed_box::<Self>())
    }

    fn quantised(&self) -> network::Weights {
        let kind = if G::ONE == Fine::ONE { network::Weights::FineCircuits } else { network::Weights::Circuits };
        kind(rounded::<G>(&self.0))
    }
}

/// The nearest whole number that fits. Adding a large number leaves it in the low bits, which SIMD does faster than a cast.
#[inline(always)]
fn nearest(number: f32, largest: f32) -> i16 {
    const ROUNDER: f32 = (3 << 22) as f32;
    (number.clamp(-largest, largest) + ROUNDER).to_bits() as i16
}

#[inline(always)]
fn packed<G: Grain>(numbers: &[f32; QUARTER], step: i8) -> Quarter {
    let (scale, most) = (f32::from(G::ONE) / f32::from(step), f32::from(i8::MAX / step));
    let byte =
        |unit: usize| (nearest(numbers[unit] * scale, most) * i16::from(step) + i16::from(G::ZERO)) as u16 & 0xFF;
    let mut quarter = [0; PRODUCTS];
    for (unit, word) in quarter.iter_mut().enumerate() {
        *word = byte(unit) | byte(PRODUCTS + unit) << 8;
    }
    quarter
}

fn unpacked<G: Grain>(quarter: Quarter) -> [f32; QUARTER] {
    let byte = |unit: usize| quarter[unit % PRODUCTS].to_le_bytes()[unit / PRODUCTS];
    std::array::from_fn(|unit| f32::from(byte(unit).wrapping_sub(G::ZERO) as i8) / f32::from(G::ONE))
}

for_each_wide_cpu!(
    fn rounded<G: Grain>(model: &Parameters) -> Box<Weights> {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        let scaled = |scale: f32| move |number: f32| nearest(number * scale, i16::MAX.into());
        let rows = model.first.iter().copied().zip(FACTORS_OF.iter()).zip(STEPS.iter());
        for (whole, ((mut row, factors), &step)) in weights.first.iter_mut().zip(rows) {
            for &factor in factors {
                add_scaled(&mut row, &model.factors[factor], 1.0);
            }
            convert(
                row.as_chunks().0,
                whole,
                #[inline(always)]
                |numbers| packed::<G>(&numbers, if G::ONE == Fine::ONE { 1 } else { step }),
            );
        }
        convert(&model.first_bias, &mut weights.first_bias, |numbers| packed::<G>(&numbers, 1));
        for (product, whole) in weights.hidden.iter_mut().enumerate() {
            convert(
                &model.hidden.each_ref().map(|weights| weights[product]),
                whole,
                scaled(hidden_weight_scale::<G>()),
            );
        }
        convert(model.hidden_bias.as_flattened(), weights.hidden_bias.as_flattened_mut(), scaled(HIDDEN_SCALE));
        convert(&model.output, &mut weights.output, scaled(OUTPUT_SCALE));
        convert(&model.output_bias, &mut weights.output_bias, |number| scaled(OUTPUT_SCALE)(number).into());
        weights
    }
);

for_each_wide_cpu!(
    fn learn<G: Grain>(model: &Parameters, weights: &Weights, examples: &[Example], gradient: &mut Parameters) -> f64 {
        let mut error = 0.0;
        for &example in examples {
            error += f64::from(learn_one::<G>(model, weights, example, gradient));
        }
        for (row, factors) in gradient.first.iter().zip(FACTORS_OF.iter()) {
            for &factor in factors {
                add_scaled(&mut gradient.factors[factor], row, 1.0);
            }
        }
        error
    }
);

#[inline(always)]
fn learn_one<G: Grain>(
    model: &Parameters,
    weights: &Weights,
    Example { men, target, .. }: Example,
    gradient: &mut Parameters,
) -> f32 {
    let images = inputs(men);
    let (sums, mut pooled) =
        ([G::first_layer(weights, &images[0]), G::first_layer(weights, &images[1])], [0; PRODUCTS]);
    for sides in &sums {
        G::pool(&mut pooled, sides);
    }
    let hidden = weights.hidden_layer(&pooled, men);
    let expected = libm::tanhf(weights.output(&hidden, men) as f32 / OUTPUT_SCALE);

    let by_total = 2.0 * (expected - target) * (1.0 - expected * expected);
    gradient.output_bias[material(men)] += by_total;
    add_scaled(&mut gradient.output, &hidden.map(f32::from), by_total / HIDDEN_SCALE);
    let (mut products, mut by_products) = ([0.0; PRODUCTS], [0.0; PRODUCTS]);
    convert(&pooled, &mut products, f32::from);
    let is_unclipped = |unit: usize| (hidden[unit] > 0) & (hidden[unit] < HIDDEN_ONE);
    let mut unclipped = (0..HIDDEN).fold(0u32, |set, unit| set | u32::from(is_unclipped(unit)) << unit);
    while unclipped != 0 {
        let unit = unclipped.trailing_zeros() as usize;
        let by_unit = by_total * model.output[unit];
        gradient.hidden_bias[material(men)][unit] += by_unit;
        add_scaled(&mut gradient.hidden[unit], &products, by_unit / pooled_scale::<G>());
        add_scaled(&mut by_products, &model.hidden[unit], by_unit / f32::from(2 * G::ONE));
        unclipped &= unclipped - 1;
    }
    let partner_if_unclipped = |own: i16, partner: i16| f32::from(if (own > 0) & (own < G::ONE) { partner } else { 0 });
    for (sums, inputs) in sums.iter().zip(&images) {
        for (side, sums) in sums.iter().enumerate() {
            let mut by_sums = [0.0; QUARTER];
            for unit in 0..PRODUCTS {
                let (left, right) = ((sums[unit] & 0xFF) as i16, (sums[unit] >> 8) as i16);
                by_sums[unit] = by_products[unit] * partner_if_unclipped(left, right);
                by_sums[PRODUCTS + unit] = by_products[unit] * partner_if_unclipped(right, left);
            }
            add_scaled(&mut gradient.first_bias[usize::from(inputs.corners[side])], &by_sums, 1.0);
            for (index, &row) in inputs.rows.as_flattened().iter().enumerate() {
                let quarters = gradient.first[usize::from(row)].as_chunks_mut().0;
                add_scaled(&mut quarters[quarter_for(side, index)], &by_sums, 1.0);
            }
        }
    }
    (expected - target).powi(2)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::eval::evaluate;
    use crate::game::{Position, Rules, Side, Symmetry, Variant};
    use crate::train::model::random_men;

    /// Rounding hides a nudge to one weight, so each group of them is moved along its whole gradient.
    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut model = CircuitModel::<Fine>::random(&mut random);
        model.0.first.as_flattened_mut().fill_with(|| random.random_range(-0.02..0.02));
        let examples: Vec<Example> = random_men(&mut random)
            .into_iter()
            .take(12)
            .map(|men| Example { men, extras: Default::default(), target: 0.7 })
            .collect();
        let mut gradient: Box<CircuitModel<Fine>> = bytemuck::zeroed_box();
        model.learn(&examples, &mut gradient);
        let (first, factors) = (ROWS * WIDTH, (ROWS + 2 * FACTORS_PER_CIRCUIT) * WIDTH);
        for group in [0..first, first..factors, factors..model.numbers().len()] {
            let slopes = &gradient.numbers()[group.clone()];
            let squares: f32 = slopes.iter().map(|slope| slope * slope).sum();
            let change = 0.4;
            let [above, below] = [change, -change].map(|change| {
                let mut moved: Box<CircuitModel<Fine>> = bytemuck::zeroed_box();
                moved.numbers_mut().copy_from_slice(model.numbers());
                let pairs = moved.numbers_mut()[group.clone()].iter_mut().zip(slopes);
                pairs.for_each(|(number, slope)| *number += change * slope / squares);
                moved.error(&examples)
            });
            let ratio = (above - below) / (2.0 * f64::from(change));
            assert!((0.8..1.2).contains(&ratio), "{group:?}: {ratio}");
        }
    }

    #[test]
    fn all_eight_images_of_a_position_get_one_score() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let network =
            network::Network { board_size: 6, weights: CircuitModel::<Coarse>::random(&mut random).quantised() };
        let score =
            |men| evaluate(&Position::from_men(Rules::new(Variant::Surakarta), men, Side::White), Some(&network));
        for men in random_men(&mut random) {
            assert_eq!(Symmetry::ALL.map(|symmetry| score(symmetry.men(men, 6))), [score(men); 8]);
        }
    }

    #[test]
    fn a_coarse_network_comes_back_whole_from_its_file() {
        let (folder, model) =
            (tempfile::tempdir().unwrap(), CircuitModel::<Coarse>::random(&mut Xoshiro256PlusPlus::seed_from_u64(4)));
        let (path, network) =
            (folder.path().join("net"), network::Network { board_size: 6, weights: model.quantised() });
        network.write(&path).unwrap();
        assert_eq!(network::Network::read(&path).unwrap().checksum(), network.checksum());
    }

    #[test]
    fn a_network_made_into_a_model_rounds_to_itself() {
        let weights = rounded::<Coarse>(&CircuitModel::<Coarse>::random(&mut Xoshiro256PlusPlus::seed_from_u64(3)).0);
        let again = rounded::<Coarse>(&CircuitModel::from_weights::<Coarse>(&weights).0);
        assert!(bytemuck::bytes_of(&*again) == bytemuck::bytes_of(&*weights));
    }
}
