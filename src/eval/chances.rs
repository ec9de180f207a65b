//! What a score has meant in real games. `docs/training.md` says how the curves were fitted.

use crate::game::{Score, Variant};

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
    let wins = |estimate: i32| (1000.0 / (1.0 + f64::exp((even - f64::from(estimate)) / width))).round() as u32;
    let (wins, losses) = match score {
        Score::Centimen(estimate) => (wins(estimate), wins(-estimate)),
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
