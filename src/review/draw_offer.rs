//! How the engine answers an offer of a draw.

use super::worth::Worth;
use crate::game::{Position, Score};

/// Before this move the engine plays on in a level position.
const FIRST_MOVE_TO_AGREE: u32 = 15;

/// `score` is for the engine. It accepts when it stands worse, or no better once the opening is over.
pub(crate) fn accepts_draw(position: &Position, score: Score) -> bool {
    Worth::estimated(score).chances < if position.move_number() < FIRST_MOVE_TO_AGREE { 20.0 } else { 56.0 }
}
