//! What a position is worth without searching, in hundredths of a man for the side to move.

mod chances;
pub(crate) mod circuits;
pub(crate) mod network;
pub(crate) mod piece_square;
mod scale;

use std::sync::LazyLock;

#[cfg(feature = "cli")]
pub(crate) use self::chances::{SCORE_SCALE, expected_result};
pub(crate) use self::chances::{chances, human_chances};
use self::circuits::first_layer::{Coarse, Fine};
use self::network::{Network, Weights};
use self::piece_square::{Accumulator, marked};
use self::scale::HIGHEST;
pub(crate) use self::scale::MAN;
use crate::game::{BoardKind, Marks, Men, Position, Rules, Side};
use crate::system::built_in_file;

static ALQUERQUE: LazyLock<Network> = LazyLock::new(|| built_in(built_in_file!("networks/alquerque.nn")));
static MARKED: LazyLock<Network> = LazyLock::new(|| built_in(built_in_file!("networks/marked.nn")));
static SURAKARTA: LazyLock<Network> = LazyLock::new(|| built_in(built_in_file!("networks/surakarta.nn")));

/// A host that cannot give a network ends the engine before this is reached.
fn built_in(file: Option<&[u8]>) -> Network {
    Network::from_bytes(file.unwrap_or_default()).expect("every search in the tests loads the built-in networks")
}

/// Whether the rules need a network that sees a forward direction and marks.
pub(crate) fn needs_marked_network(rules: &Rules) -> bool {
    rules.is_directed() || rules.huffing
}

/// The user's network if it is for this board, or else the built-in one for these rules.
pub(crate) fn network_for<'a>(rules: &Rules, users: Option<&'a Network>) -> &'a Network {
    let built_in = || match rules.variant.board() {
        BoardKind::Surakarta => &*SURAKARTA,
        BoardKind::Alquerque if needs_marked_network(rules) => &*MARKED,
        BoardKind::Alquerque => &*ALQUERQUE,
    };
    users.filter(|network| network.board_size == rules.variant.size()).unwrap_or_else(built_in)
}

/// One thread's means to evaluate.
pub(crate) enum Evaluator<'a> {
    PieceSquare(Accumulator<'a>),
    Circuits(&'a circuits::Weights),
    FineCircuits(&'a circuits::Weights),
    Marked(marked::Accumulator<'a>),
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &Rules, users: Option<&'a Network>) -> Self {
        match &network_for(rules, users).weights {
            Weights::PieceSquare(weights) => Self::PieceSquare(Accumulator::new(weights)),
            Weights::Circuits(weights) => Self::Circuits(weights),
            Weights::FineCircuits(weights) => Self::FineCircuits(weights),
            Weights::Marked(weights) => Self::Marked(marked::Accumulator::new(weights, rules)),
        }
    }

    /// Captures that are on offer are left to the search.
    #[inline(always)]
    pub fn evaluate(&mut self, men: Men, marks: &Marks, turn: Side) -> i32 {
        match self {
            Self::PieceSquare(accumulator) => piece_square::infer(accumulator, men, turn as usize),
            Self::Circuits(weights) => circuits::infer::<Coarse>(weights, men),
            Self::FineCircuits(weights) => circuits::infer::<Fine>(weights, men),
            Self::Marked(accumulator) => marked::infer(accumulator, men, marks, turn),
        }
    }
}

pub(crate) fn evaluate(position: &Position, users: Option<&Network>) -> i32 {
    Evaluator::new(position.rules(), users).evaluate(position.men(), position.marks(), position.turn())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    #[test]
    fn only_rules_with_a_forward_direction_or_huffing_have_the_marked_network() {
        let is_marked = |rules: Rules| matches!(network_for(&rules, None).weights, Weights::Marked(_));
        let modern = Rules::new(Variant::Alquerque);
        assert!(!is_marked(modern) && !is_marked(Rules::new(Variant::Alfonso)));
        assert!(is_marked(Rules::new(Variant::Bell)) && is_marked(Rules { huffing: true, ..modern }));
    }
}
