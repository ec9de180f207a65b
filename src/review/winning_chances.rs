//! A player's chances in a position, estimated or known.

use std::ops::Neg;

use crate::eval::human_chances;
use crate::game::{Outcome, Score, Side};
use crate::tables::Value;

/// Between the score of a win guessed from a repetition and that of a win known from tables.
const LEAST_TABLE_WIN: i32 = 15_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct WinningChances {
    /// From 0 to 100, with a draw as 50.
    pub percent: f64,
    pub exact: Option<Value>,
}

impl WinningChances {
    pub fn known(value: Value) -> Self {
        Self { percent: 50.0 * f64::from(1 + value.sign()), exact: Some(value) }
    }

    /// Exact after all, where the search has found a proof.
    pub fn estimated(score: Score) -> Self {
        match score {
            Score::WinIn(_) | Score::Centimen(LEAST_TABLE_WIN..) => Self::known(Value::Win),
            Score::Centimen(estimate) if estimate > -LEAST_TABLE_WIN => {
                Self { percent: human_chances(estimate), exact: None }
            }
            Score::LossIn(_) | Score::Centimen(_) => Self::known(Value::Loss),
        }
    }

    pub fn value_of(outcome: Outcome, side: Side) -> Value {
        outcome.winner.map_or(Value::Draw, |winner| if winner == side { Value::Win } else { Value::Loss })
    }
}

impl Neg for WinningChances {
    type Output = Self;

    fn neg(self) -> Self {
        Self { percent: 100.0 - self.percent, exact: self.exact.map(Neg::neg) }
    }
}
