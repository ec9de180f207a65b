//! What a position is worth to a player.

use std::ops::Neg;

use crate::game::{Outcome, Score, Side};
use crate::tables::Value;

/// The score that multiplies the odds of winning by e. The curve is flatter than that of `UCI_ShowWDL`, since people
/// win and lose positions that engines would not.
const CENTIMEN_FOR_E: f64 = 100.0;
/// Between the score of a win guessed from a repetition and that of a win known from tables.
const LEAST_TABLE_WIN: i32 = 15_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Worth {
    /// From 0 to 100, with a draw as 50.
    pub chances: f64,
    pub exact: Option<Value>,
}

impl Worth {
    pub fn known(value: Value) -> Self {
        Self { chances: 50.0 * f64::from(1 + value.sign()), exact: Some(value) }
    }

    /// Exact after all, where the search has found a proof.
    pub fn estimated(score: Score) -> Self {
        match score {
            Score::WinIn(_) | Score::Centimen(LEAST_TABLE_WIN..) => Self::known(Value::Win),
            Score::Centimen(estimate) if estimate > -LEAST_TABLE_WIN => {
                Self { chances: 100.0 / (1.0 + f64::exp(-f64::from(estimate) / CENTIMEN_FOR_E)), exact: None }
            }
            Score::LossIn(_) | Score::Centimen(_) => Self::known(Value::Loss),
        }
    }

    pub fn value_of(outcome: Outcome, side: Side) -> Value {
        outcome.winner.map_or(Value::Draw, |winner| if winner == side { Value::Win } else { Value::Loss })
    }
}

impl Neg for Worth {
    type Output = Self;

    fn neg(self) -> Self {
        Self { chances: 100.0 - self.chances, exact: self.exact.map(Neg::neg) }
    }
}
