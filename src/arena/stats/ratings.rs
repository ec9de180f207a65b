//! Maximum-likelihood ratings of many engines under the logistic model, where a draw is half a win.

use super::{ELO_SCALE, Z_95, expected_score, outcome_score};

/// The pairs between two engines, as the first saw them.
pub(in crate::arena) struct HeadToHead {
    pub engines: [usize; 2],
    pub pairs: [u64; 5],
}

/// Elo above the average engine, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::arena) struct Rating {
    pub elo: f64,
    pub error: Option<f64>,
}

type Matrix = Vec<Vec<f64>>;

impl HeadToHead {
    fn sum(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        self.pairs.iter().enumerate().map(|(outcome, &count)| count as f64 * of_score(outcome_score(outcome, 5))).sum()
    }

    fn expected(&self, elos: &[f64]) -> f64 {
        expected_score(elos[self.engines[0]] - elos[self.engines[1]])
    }
}

/// `None` unless a chain of meetings joins all the engines.
pub(in crate::arena) fn ratings(engines: usize, meetings: &[HeadToHead]) -> Option<Vec<Rating>> {
    let played = |meeting: &HeadToHead| meeting.sum(|_| 1.0);
    if engines < 2 || !reaches_all(engines, meetings, |meeting, _| played(meeting) > 0.0) {
        return None;
    }
    // If some group never dropped a point to the rest the maximum is at infinity: a drawn game in each meeting, which
    // is half a pair, brings it back.
    let scored = |meeting: &HeadToHead, side: usize| meeting.sum(|score| [score, 1.0 - score][side]) > 0.0;
    let is_finite = reaches_all(engines, meetings, scored)
        && reaches_all(engines, meetings, |meeting, side| scored(meeting, 1 - side));
    let prior = if is_finite { 0.0 } else { 0.5 };
    let meetings: Vec<&HeadToHead> = meetings.iter().filter(|meeting| played(meeting) > 0.0).collect();

    let (mut elos, mut inverse) = (vec![0.0; engines], Matrix::new());
    for _ in 0..200 {
        // The constant fixes the average at zero, which the results leave open.
        let (mut gradient, mut information) = (vec![0.0; engines], vec![vec![1.0; engines]; engines]);
        for meeting in &meetings {
            let ([first, second], expected) = (meeting.engines, meeting.expected(&elos));
            let extra = meeting.sum(|score| score - expected) + prior * (0.5 - expected);
            let weight = (played(meeting) + prior) * expected * (1.0 - expected);
            for (engine, other, extra) in [(first, second, extra), (second, first, -extra)] {
                gradient[engine] += extra;
                information[engine][engine] += weight;
                information[engine][other] -= weight;
            }
        }
        inverse = inverted(information);
        let steps: Vec<f64> = inverse.iter().map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        elos.iter_mut().zip(steps).for_each(|(elo, step)| *elo += ELO_SCALE * step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }

    // The spread is taken from the pairs themselves, since draws make it much less than the model's.
    let spread = |meeting: &&HeadToHead| {
        let expected = meeting.expected(&elos);
        meeting.sum(|score| (score - expected).powi(2))
    };
    let spreads: Vec<f64> = meetings.iter().map(spread).collect();
    let rating = |(&elo, row): (&f64, &Vec<f64>)| {
        let pulls = meetings.iter().map(|meeting| row[meeting.engines[0]] - row[meeting.engines[1]]);
        let variance: f64 = pulls.zip(&spreads).map(|(pull, spread)| pull * pull * spread).sum();
        elo.is_finite().then(|| Rating { elo, error: (variance > 1e-18).then(|| Z_95 * ELO_SCALE * variance.sqrt()) })
    };
    elos.iter().zip(&inverse).map(rating).collect()
}

/// Whether every engine can be reached from the first, leaving a meeting's side only where `may_leave` says so.
fn reaches_all(engines: usize, meetings: &[HeadToHead], may_leave: impl Fn(&HeadToHead, usize) -> bool) -> bool {
    let mut neighbours = vec![Vec::new(); engines];
    for meeting in meetings {
        for side in (0..2).filter(|&side| may_leave(meeting, side)) {
            neighbours[meeting.engines[side]].push(meeting.engines[1 - side]);
        }
    }
    let (mut reached, mut waiting) = (vec![false; engines], vec![0]);
    while let Some(engine) = waiting.pop() {
        reached[engine] = true;
        waiting.append(&mut neighbours[engine]);
    }
    !reached.contains(&false)
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn inverted(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::{Counts, Estimate};

    fn rate(engines: usize, meetings: &[([usize; 2], [u64; 5])]) -> Option<Vec<Rating>> {
        ratings(engines, &meetings.iter().map(|&(engines, pairs)| HeadToHead { engines, pairs }).collect::<Vec<_>>())
    }

    #[test]
    fn two_engines_share_the_elo_and_error_of_their_match() {
        let pairs = [340, 540, 630, 640, 750];
        let (rated, estimate) = (rate(2, &[([0, 1], pairs)]).unwrap(), Estimate::of(Counts::Pairs(pairs)));
        assert!((2.0 * rated[0].elo - estimate.elo.unwrap()).abs() < 1e-6);
        assert!((2.0 * rated[1].error.unwrap() - estimate.elo_error.unwrap()).abs() < 0.01);
    }

    #[test]
    fn odds_multiply_along_a_chain() {
        let (three_to_one, nine_to_one) = ([10, 0, 0, 0, 30], [10, 0, 0, 0, 90]);
        let rated = rate(3, &[([0, 1], three_to_one), ([1, 2], three_to_one), ([0, 2], nine_to_one)]).unwrap();
        for (rating, expected) in rated.iter().zip([190.85, 0.0, -190.85]) {
            assert!((rating.elo - expected).abs() < 0.01, "{rated:?}");
        }
    }

    #[test]
    fn perfect_scores_are_finite_and_strangers_are_unrated() {
        let rated = rate(3, &[([0, 1], [0, 0, 0, 0, 5000]), ([1, 2], [0, 0, 0, 0, 5000])]).unwrap();
        assert!(rated[0].elo > 1000.0 && rated[1].elo.abs() < 0.01 && rated[2].elo < -1000.0, "{rated:?}");
        assert_eq!(rate(2, &[([0, 1], [0, 0, 9, 0, 0])]).unwrap()[0], Rating { elo: 0.0, error: None });
        assert_eq!(rate(3, &[([0, 1], [1, 1, 1, 1, 1]), ([1, 2], [0; 5])]), None);
    }
}
