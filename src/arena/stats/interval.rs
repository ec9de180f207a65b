//! The 95% interval of a mean of outcomes from 0 to 1.

use super::{Z_95, moments};

/// `counts` are those of evenly spaced outcomes from 0 to 1, and are worth `trials` independent ones.
///
/// As Agresti and Coull do for two outcomes, it adds about two trials at each end, so that results which are all alike
/// still leave some doubt.
pub(in crate::arena) fn interval(counts: &[u64], trials: u64) -> Option<[f64; 2]> {
    let (total, added) = (counts.iter().sum::<u64>() as f64, Z_95 * Z_95);
    let padded = trials as f64 + added;
    let share = |(index, &count): (usize, &u64)| {
        let is_end = index == 0 || index == counts.len() - 1;
        (count as f64 / total * trials as f64 + if is_end { added / 2.0 } else { 0.0 }) / padded
    };
    let (mean, deviation) = moments(&Vec::from_iter(counts.iter().enumerate().map(share)));
    (total > 0.0).then(|| [-Z_95, Z_95].map(|away| (mean + away * deviation / padded.sqrt()).clamp(0.0, 1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::mix;

    #[test]
    fn it_covers_the_true_score_about_nineteen_times_in_twenty() {
        for (losses, draws, games) in [(30, 40, 50), (2, 90, 100), (5, 0, 30)] {
            let truth = 1.0 - (losses as f64 + draws as f64 / 2.0) / 100.0;
            let covers = |sample: &u64| {
                let mut counts = [0; 3];
                for luck in (0..games).map(|game| mix(mix(sample * games + game + 1)) % 100) {
                    counts[usize::from(luck >= losses) + usize::from(luck >= losses + draws)] += 1;
                }
                interval(&counts, games).is_some_and(|[low, high]| (low..=high).contains(&truth))
            };
            let covered = (0..1000).filter(covers).count();
            assert!((930..=995).contains(&covered), "{covered} with {draws}% of draws");
        }
    }

    #[test]
    fn copies_of_a_game_narrow_nothing() {
        assert_eq!(interval(&[0, 0, 210], 1), interval(&[0, 0, 1], 1));
        assert_eq!(interval(&[0, 0, 0], 0), None);
    }
}
