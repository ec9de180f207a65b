//! How the engine answers an offer of a draw.

use super::winning_chances::WinningChances;
use crate::game::{Position, Score, Side};

/// Before this move the engine plays on in a level position.
const FIRST_MOVE_TO_AGREE: u32 = 15;
/// The winning chances below which it accepts, before that move and from it on.
const MOST_CHANCES: [f64; 2] = [20.0, 56.0];

/// `score` is for the side to move. The engine accepts when it is losing, or no better once the opening is over.
pub(crate) fn accepts_draw(position: &Position, score: Score, engine: Side) -> bool {
    let chances =
        if position.turn() == engine { WinningChances::estimated(score) } else { -WinningChances::estimated(score) };
    chances.percent < MOST_CHANCES[usize::from(position.move_number() >= FIRST_MOVE_TO_AGREE)]
}
