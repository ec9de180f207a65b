//! What a position is worth without searching, in hundredths of a man for the side to move.

mod by_hand;
mod chances;
mod hidden;
mod inference;
pub(crate) mod network;

use std::sync::LazyLock;

pub(crate) use self::by_hand::Evaluate;
pub(crate) use self::chances::chances;
use self::inference::{Accumulator, infer};
use self::network::{Network, Weights};
use crate::game::{Mechanics, Position, Rules, Steps, Variant, with_mechanics};

pub(crate) const MAN: i32 = 100;
/// No evaluation is further from zero.
const HIGHEST: i32 = 40 * MAN;
/// The score whose expected result is `tanh(1)`.
pub(crate) const SCORE_SCALE: i32 = 140;

/// From -1 for a sure loss to 1 for a sure win.
pub(crate) fn expected_result(score: i32) -> f64 {
    libm::tanh(f64::from(score) / f64::from(SCORE_SCALE))
}

static ALQUERQUE: LazyLock<Network> = LazyLock::new(|| built_in(include_bytes!("networks/alquerque.nn")));
static SURAKARTA: LazyLock<Network> = LazyLock::new(|| built_in(include_bytes!("networks/surakarta.nn")));

fn built_in(file: &[u8]) -> Network {
    Network::from_bytes(file).expect("every search in the tests loads the built-in networks")
}

/// The user's network if it is for this board, or else the built-in one, where that plays better than the hand-written
/// terms. Alquerque's knows no forward direction, and takes captures to be compulsory.
pub(crate) fn choose_weights<'a>(rules: &Rules, users: Option<&'a Network>) -> Option<&'a Weights> {
    let network = match users.filter(|network| network.board_size == rules.variant.size()) {
        Some(network) => network,
        None if rules.variant == Variant::Surakarta => &*SURAKARTA,
        None if rules.steps == Steps::Any && rules.backward_captures && !rules.huffing => &*ALQUERQUE,
        None => return None,
    };
    Some(&network.weights)
}

/// One thread's means to evaluate: a network, or else the hand-written terms.
pub(crate) struct Evaluator<'a>(Option<Accumulator<'a>>);

impl<'a> Evaluator<'a> {
    pub fn new(weights: Option<&'a Weights>) -> Self {
        Self(weights.map(Accumulator::new))
    }

    /// Captures that are on offer are left to the search.
    #[inline(always)]
    pub fn evaluate<M: Evaluate>(&mut self, mechanics: &M, board: &M::Board, ply: usize) -> i32 {
        match &mut self.0 {
            Some(accumulator) => infer(accumulator, M::men(board), ply % 2),
            None => mechanics.evaluate(board),
        }
    }
}

pub(crate) fn evaluate(position: &Position, users: Option<&Network>) -> i32 {
    let mut evaluator = Evaluator::new(choose_weights(position.rules(), users));
    with_mechanics!(position.rules(), |mechanics| evaluator.evaluate(&mechanics, &mechanics.board(position), 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rules_with_a_forward_direction_or_huffing_go_without_a_network() {
        let has_network = |rules: Rules| choose_weights(&rules, None).is_some();
        let modern = Rules::new(Variant::Alquerque);
        assert!(has_network(modern) && has_network(Rules::new(Variant::Alfonso)));
        assert!(!has_network(Rules::new(Variant::Bell)) && !has_network(Rules { huffing: true, ..modern }));
    }
}
