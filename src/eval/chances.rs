//! The curves that turn a score into chances. They differ because each tells of other players.
//!
//! | Curve | Whose chances | Why it cannot be another |
//! |---|---|---|
//! | [`chances`] | Two engines' at full strength | It is fitted to their games, one for each board, and has draws. |
//! | [`human_chances`] | A person's | It is flatter, since people win and lose positions that engines would not. |
//! | [`expected_result`] | Self-play's, as a target of training | It is the unit of every stored network and sample. |

use crate::game::{Score, Variant};

/// The score that multiplies a person's odds of winning by e.
const HUMAN_WIDTH: f64 = 100.0;
/// The score whose [`expected_result`] is `tanh(1)`.
#[cfg(feature = "cli")]
pub(crate) const SCORE_SCALE: i32 = 140;

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + f64::exp(-x))
}

/// From 0 to 100, with a draw as 50.
pub(crate) fn human_chances(centimen: i32) -> f64 {
    100.0 * logistic(f64::from(centimen) / HUMAN_WIDTH)
}

/// From -1 for a sure loss to 1 for a sure win. `libm` makes it the same on every machine, as samples must be.
#[cfg(feature = "cli")]
pub(crate) fn expected_result(centimen: i32) -> f64 {
    libm::tanh(f64::from(centimen) / f64::from(SCORE_SCALE))
}

/// The chance of a win is a logistic curve in the score, and that of a loss is its mirror image.
struct Curve {
    /// The score that wins half its games.
    even: f64,
    width: f64,
}

const ALQUERQUE: Curve = Curve { even: 280.0, width: 55.0 };
const SURAKARTA: Curve = Curve { even: 65.0, width: 30.0 };

/// Wins, draws and losses in a thousand games.
pub(crate) fn chances(game: Variant, score: Score) -> [u32; 3] {
    let Curve { even, width } = match game {
        Variant::Alquerque | Variant::Alfonso | Variant::Bell => ALQUERQUE,
        Variant::Surakarta => SURAKARTA,
    };
    let wins = |estimate: i32| (1000.0 * logistic((f64::from(estimate) - even) / width)).round() as u32;
    let (wins, losses) = match score {
        Score::Centimen(estimate) => (wins(estimate), wins(estimate.saturating_neg())),
        Score::WinIn(_) => (1000, 0),
        Score::LossIn(_) => (0, 1000),
    };
    [wins, 1000 - wins - losses, losses]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_better_score_never_has_worse_chances() {
        for game in [Variant::Alquerque, Variant::Surakarta] {
            let all: Vec<[u32; 3]> = (-20_000..=20_000).map(|score| chances(game, Score::Centimen(score))).collect();
            assert!(all.is_sorted_by_key(|&[wins, _, losses]| (wins, 1000 - losses)));
            assert_eq!((all[0], all[40_000]), ([0, 0, 1000], [1000, 0, 0]));
        }
    }
}
