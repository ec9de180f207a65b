//! The marked network in floating point: a piece-square model with rows for its further inputs.

use bytemuck::{Pod, Zeroable};
use rand::Rng;

use super::model::{Example, Model};
use super::piece_square::{FIRST_ONE, PieceSquareModel, Row, learn, predict, round, scale};
use crate::eval::network;
use crate::eval::piece_square::marked::{MORE_INPUTS, Weights, all_inputs};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MarkedModel {
    plain: PieceSquareModel,
    more: [Row; MORE_INPUTS],
}

impl MarkedModel {
    /// A model that does not yet heed the marks or the rules.
    pub fn from_plain(plain: &PieceSquareModel) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        model.plain = *plain;
        model
    }

    /// The reverse of [`quantised`](Model::quantised).
    pub fn from_weights(weights: &Weights) -> Box<Self> {
        let mut model = Self::from_plain(&PieceSquareModel::from_weights(&weights.plain));
        scale(model.more.as_flattened_mut(), bytemuck::cast_slice(&weights.more), FIRST_ONE);
        model
    }

    fn predict(&self, example: &Example) -> f32 {
        predict(&self.plain, &self.more, &all_inputs(example.men, example.extras), example.men)
    }
}

impl Model for MarkedModel {
    const VERSION: u32 = 3;
    const BATCH: usize = PieceSquareModel::BATCH;

    fn random(random: &mut impl Rng) -> Box<Self> {
        Self::from_plain(&PieceSquareModel::random(random))
    }

    #[inline(always)]
    fn weight_decay(index: usize) -> f32 {
        PieceSquareModel::weight_decay(index)
    }

    fn learn(&self, examples: &[Example], gradient: &mut Self) -> f64 {
        let learn = |example: &Example| {
            let inputs = all_inputs(example.men, example.extras);
            f64::from(learn(&self.plain, &self.more, &inputs, example, &mut gradient.plain, &mut gradient.more))
        };
        examples.iter().map(learn).sum()
    }

    fn error(&self, examples: &[Example]) -> f64 {
        examples.iter().map(|example| f64::from(self.predict(example) - example.target).powi(2)).sum()
    }

    fn quantised(&self) -> network::Weights {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        weights.plain = *self.plain.rounded();
        round(bytemuck::cast_slice_mut(&mut weights.more), self.more.as_flattened(), FIRST_ONE);
        network::Weights::Marked(weights)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::eval::network::Network;
    use crate::eval::piece_square::marked::{Extras, movers_view};
    use crate::eval::{Evaluator, expected_result};
    use crate::game::{Rules, Variant};
    use crate::train::model::random_game;

    #[test]
    fn the_engine_sees_the_marks_and_rules_of_either_colour_as_the_model_does() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut model = MarkedModel::random(&mut random);
        model.more.as_flattened_mut().fill_with(|| random.random_range(-0.3..0.3));
        let rules = Rules { huffing: true, ..Rules::new(Variant::Bell) };
        let network = Network { board_size: 5, weights: model.quantised() };
        let (mut running, mut marks_mattered) = (Evaluator::new(&rules, Some(&network)), 0);
        for position in (0..5).flat_map(|_| random_game(rules, &mut random)) {
            let (men, extras) = movers_view(&position);
            let value = expected_result(running.evaluate(position.men(), position.marks(), position.turn()));
            let error = |extras| (value - f64::from(model.predict(&Example { men, extras, target: 0.0 }))).abs();
            assert!(error(extras) < 0.02, "{position}");
            marks_mattered += usize::from(error(Extras { rules: extras.rules, ..Extras::default() }) > 0.02);
        }
        assert!(marks_mattered > 20, "{marks_mattered}");
    }
}
