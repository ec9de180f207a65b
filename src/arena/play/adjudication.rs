//! Ending a game early. One engine's word is never enough: both must agree.

use crate::arena::settings::{Agreement, Refereeing};
use crate::game::{Score, Side};
use crate::record::GameRecord;

/// The winner, or `None` for a draw, and the grounds. `last_mover` made the record's last move.
pub(super) fn by_scores(rules: &Refereeing, game: &GameRecord, last_mover: Side) -> Option<(Option<Side>, String)> {
    let agreed = |agreement: &Agreement, side: Side, holds: &dyn Fn(i64, i64) -> bool| {
        let plies = 2 * agreement.moves.get() as usize;
        let mut latest = game.scores.iter().rev().zip([last_mover, !last_mover].into_iter().cycle()).take(plies);
        game.scores.len() >= plies.max(2 * agreement.after as usize)
            && latest.all(|(score, mover)| {
                let for_side = |score| if mover == side { centimen(score) } else { -centimen(score) };
                score.is_some_and(|score| holds(for_side(score.0), agreement.score.into()))
            })
    };
    if let Some(resign) = &rules.resign {
        let is_winning = |&side: &Side| agreed(resign, side, &|score, least| score > 0 && score >= least);
        if let Some(winner) = [Side::White, Side::Black].into_iter().find(is_winning) {
            return Some((Some(winner), format!("both engines give {winner} at least {} centimen", resign.score)));
        }
    }
    let draw = rules.draw.filter(|draw| agreed(draw, Side::White, &|score, most| score.abs() <= most))?;
    Some((None, format!("both engines score within {} centimen of a draw", draw.score)))
}

fn centimen(score: Score) -> i64 {
    match score {
        Score::Centimen(estimate) => estimate.into(),
        Score::WinIn(_) => i64::MAX,
        Score::LossIn(_) => -i64::MAX,
    }
}
