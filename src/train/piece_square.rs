//! The piece-square network in floating point: its value, its gradient, and its rounding to what the engine runs.
//! Sums are added in a fixed order, so training gives the same numbers on every CPU.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use super::model::{Example, Model, add_scaled, is_unclipped};
use crate::eval::piece_square::{FIRST_BITS, HIDDEN, HIDDEN_BITS, INPUTS, PHASES, POINTS, WIDTH, Weights, phase};
use crate::eval::{MAN, SCORE_SCALE, network};
use crate::game::Men;
use crate::system::for_each_wide_cpu;

const HALF: usize = WIDTH / 2;
const LANES: usize = 32;
pub(super) const FIRST_ONE: f32 = (1 << FIRST_BITS) as f32;
const HIDDEN_ONE: f32 = (1 << HIDDEN_BITS) as f32;

pub(super) type Row = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    hidden: [Row; HIDDEN],
    hidden_bias: [f32; HIDDEN],
    output: [f32; HIDDEN],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct PieceSquareModel {
    first: [Row; INPUTS],
    first_bias: Row,
    heads: [Head; PHASES],
}

/// What a forward pass leaves for the backward one.
struct Pass {
    clipped: [Row; 2],
    products: Row,
    hidden: [f32; HIDDEN],
    expected: f32,
}

impl PieceSquareModel {
    /// The reverse of [`quantised`](Model::quantised).
    pub fn from_weights(weights: &Weights) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        scale(model.first.as_flattened_mut(), bytemuck::cast_slice(&weights.first), FIRST_ONE);
        scale(&mut model.first_bias, &weights.first_bias.0, FIRST_ONE);
        for (into, from) in model.heads.iter_mut().zip(&weights.heads) {
            for (unit, row) in into.hidden.iter_mut().enumerate() {
                scale(row, from.hidden.map(|pair| pair.0[unit]).as_flattened(), HIDDEN_ONE);
            }
            scale(&mut into.hidden_bias, &from.hidden_bias, FIRST_ONE);
            scale(&mut into.output, &from.output, SCORE_SCALE as f32);
        }
        model
    }

    #[inline(always)]
    fn forward(&self, more: &[Row], inputs: &[[u16; 2]], men: Men) -> Pass {
        let row = |input: u16| self.first.get(usize::from(input)).unwrap_or_else(|| &more[usize::from(input) - INPUTS]);
        let (mut clipped, mut products) = ([self.first_bias; 2], [0.0; WIDTH]);
        for side in 0..2 {
            for (number, stored) in clipped[side].as_chunks_mut::<64>().0.iter_mut().enumerate() {
                let mut tile = *stored;
                for input in inputs {
                    add_scaled(&mut tile, &row(input[side]).as_chunks::<64>().0[number], 1.0);
                }
                *stored = tile.map(clip);
            }
            for unit in 0..HALF {
                products[side * HALF + unit] = clipped[side][unit] * clipped[side][HALF + unit];
            }
        }
        let head = &self.heads[phase(men)];
        let (mut hidden, mut total) = ([0.0; HIDDEN], (MAN * men.lead()) as f32 / SCORE_SCALE as f32);
        for (unit, value) in hidden.iter_mut().enumerate() {
            *value = clip(dot(&head.hidden[unit], &products) + head.hidden_bias[unit]);
            total += *value * head.output[unit];
        }
        Pass { clipped, products, hidden, expected: libm::tanhf(total) }
    }

    pub fn rounded(&self) -> Box<Weights> {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        round(bytemuck::cast_slice_mut(&mut weights.first), self.first.as_flattened(), FIRST_ONE);
        round(&mut weights.first_bias.0, &self.first_bias, FIRST_ONE);
        for (into, from) in weights.heads.iter_mut().zip(&self.heads) {
            for (pair, weights) in into.hidden.iter_mut().enumerate() {
                let both = from.hidden.each_ref().map(|unit| unit.as_chunks::<2>().0[pair]);
                round(weights.0.as_flattened_mut(), both.as_flattened(), HIDDEN_ONE);
            }
            round(&mut into.hidden_bias, &from.hidden_bias, FIRST_ONE);
            round(&mut into.output, &from.output, SCORE_SCALE as f32);
        }
        weights
    }
}

impl Model for PieceSquareModel {
    const VERSION: u32 = 1;
    const BATCH: usize = 1024;

    fn random(random: &mut impl Rng) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        model.first.as_flattened_mut().fill_with(|| random.random_range(-0.12..0.12));
        model.first_bias.fill(0.35);
        // The phases start alike, so that they ask the same of the first layer.
        let head = &mut model.heads[0];
        head.hidden.as_flattened_mut().fill_with(|| random.random_range(-0.08..0.08));
        head.hidden_bias.fill(0.3);
        head.output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.4 } else { -0.4 });
        model.heads = [*head; PHASES];
        model
    }

    #[inline(always)]
    fn weight_decay(_: usize) -> f32 {
        0.02
    }

    fn learn(&self, examples: &[Example], gradient: &mut Self) -> f64 {
        let learn = |example: &Example| f64::from(learn(self, &[], &inputs(example.men), example, gradient, &mut []));
        examples.iter().map(learn).sum()
    }

    fn error(&self, examples: &[Example]) -> f64 {
        let miss = |&Example { men, target, .. }: &Example| predict(self, &[], &inputs(men), men) - target;
        examples.iter().map(|example| f64::from(miss(example)).powi(2)).sum()
    }

    fn quantised(&self) -> network::Weights {
        network::Weights::PieceSquare(self.rounded())
    }
}

for_each_wide_cpu!(
    /// The result that the model expects for the mover, from -1 to 1. `more` has the rows of the inputs after the men.
    pub(super) fn predict(model: &PieceSquareModel, more: &[Row], inputs: &[[u16; 2]], men: Men) -> f32 {
        model.forward(more, inputs, men).expected
    }
);

for_each_wide_cpu!(
    /// Adds the gradient of the squared error to `gradient`, and returns that error.
    pub(super) fn learn(
        model: &PieceSquareModel,
        more: &[Row],
        inputs: &[[u16; 2]],
        example: &Example,
        gradient: &mut PieceSquareModel,
        more_gradient: &mut [Row],
    ) -> f32 {
        let Example { men, target, .. } = *example;
        let Pass { clipped, products, hidden, expected } = model.forward(more, inputs, men);
        let (head, head_gradient) = (&model.heads[phase(men)], &mut gradient.heads[phase(men)]);
        let by_total = 2.0 * (expected - target) * (1.0 - expected * expected);
        let mut by_products = [0.0; WIDTH];
        for (unit, &value) in hidden.iter().enumerate() {
            head_gradient.output[unit] += by_total * value;
            if is_unclipped(value) {
                let by_sum = by_total * head.output[unit];
                head_gradient.hidden_bias[unit] += by_sum;
                add_scaled(&mut head_gradient.hidden[unit], &products, by_sum);
                add_scaled(&mut by_products, &head.hidden[unit], by_sum);
            }
        }
        for side in 0..2 {
            let mut by_sums = [0.0; WIDTH];
            for unit in 0..HALF {
                let (left, right, by_product) =
                    (clipped[side][unit], clipped[side][HALF + unit], by_products[side * HALF + unit]);
                by_sums[unit] = if is_unclipped(left) { by_product * right } else { 0.0 };
                by_sums[HALF + unit] = if is_unclipped(right) { by_product * left } else { 0.0 };
            }
            add_scaled(&mut gradient.first_bias, &by_sums, 1.0);
            for input in inputs.iter().map(|input| usize::from(input[side])) {
                let row = gradient.first.get_mut(input).unwrap_or_else(|| &mut more_gradient[input - INPUTS]);
                add_scaled(row, &by_sums, 1.0);
            }
        }
        (expected - target).powi(2)
    }
);

pub(super) fn scale(into: &mut [f32], from: &[i16], one: f32) {
    into.iter_mut().zip(from).for_each(|(number, &whole)| *number = f32::from(whole) / one);
}

pub(super) fn round(into: &mut [i16], from: &[f32], one: f32) {
    into.iter_mut().zip(from).for_each(|(whole, number)| *whole = (number * one).round() as i16);
}

/// The input of each man, as the mover and the opponent see him.
fn inputs(men: Men) -> ArrayVec<[u16; 2], INPUTS> {
    let own = men.mover.into_iter().map(|man| [man.index(), POINTS + man.index()]);
    let others = men.opponent.into_iter().map(|man| [POINTS + man.index(), man.index()]);
    own.chain(others).map(|views| views.map(|input| input as u16)).collect()
}

#[inline(always)]
fn clip(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

#[inline(always)]
fn dot(left: &Row, right: &Row) -> f32 {
    let mut lanes = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        lanes.iter_mut().zip(left).zip(right).for_each(|((lane, left), right)| *lane += left * right);
    }
    let eight: [f32; 8] =
        std::array::from_fn(|lane| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 16] + lanes[lane + 24]));
    ((eight[0] + eight[4]) + (eight[2] + eight[6])) + ((eight[1] + eight[5]) + (eight[3] + eight[7]))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::eval::network::Network;
    use crate::eval::{Evaluator, expected_result};
    use crate::game::{Rules, Side, Variant};
    use crate::train::model::{LARGEST_PARAMETER, random_men};

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut model, men) = (PieceSquareModel::random(&mut random), random_men(&mut random)[20]);
        let mut gradient: Box<PieceSquareModel> = bytemuck::zeroed_box();
        model.learn(&[Example { men, extras: Default::default(), target: 0.7 }], &mut gradient);
        let (mut sloped, mut disagreeing) = (0, 0);
        for index in (0..model.numbers().len()).step_by(7) {
            let original = model.numbers()[index];
            let [above, below, _] = [2e-3, -2e-3, 0.0].map(|nudge| {
                model.numbers_mut()[index] = original + nudge;
                (predict(&model, &[], &inputs(men), men) - 0.7).powi(2)
            });
            let (measured, derived) = ((above - below) / 4e-3, gradient.numbers()[index]);
            sloped += usize::from(derived.abs() > 0.01);
            disagreeing += usize::from((measured - derived).abs() > 5e-4 + 0.01 * derived.abs());
        }
        // A nudge may cross the corner of a clipped unit.
        assert!(sloped > 500 && disagreeing <= sloped / 100, "{disagreeing} of {sloped}");
    }

    #[test]
    fn a_network_made_into_a_model_rounds_to_itself() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
        let mut model: Box<PieceSquareModel> = bytemuck::zeroed_box();
        model.numbers_mut().fill_with(|| random.random_range(-LARGEST_PARAMETER..LARGEST_PARAMETER));
        let weights = model.rounded();
        assert!(
            bytemuck::bytes_of(&*PieceSquareModel::from_weights(&weights).rounded()) == bytemuck::bytes_of(&*weights)
        );
    }

    #[test]
    fn the_engine_evaluates_as_the_model_does_whatever_it_evaluated_before() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let model = PieceSquareModel::random(&mut random);
        let (rules, network) = (Rules::new(Variant::Surakarta), Network { board_size: 6, weights: model.quantised() });
        let mut running = Evaluator::new(&rules, Some(&network));
        for (men, turn) in random_men(&mut random).into_iter().zip([Side::White, Side::Black].into_iter().cycle()) {
            let value = running.evaluate(men, &Default::default(), turn);
            assert_eq!(value, Evaluator::new(&rules, Some(&network)).evaluate(men, &Default::default(), Side::White));
            assert!((expected_result(value) - f64::from(predict(&model, &[], &inputs(men), men))).abs() < 0.02);
        }
    }
}
