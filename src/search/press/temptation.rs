//! How likely an opponent is to play a move that loses, as against one that does not.

use crate::game::{MaterialSearch, Mechanics, OptionalCaptures};

/// The plies, not counting compulsory captures, at which a loss is seen half of the time. It is a strong
/// opponent's, so that no men are traded for a shallow trap.
const HORIZON: f32 = 20.0;

/// For a loss that shows only after so many plies.
pub(super) fn temptation(plies: u32) -> f32 {
    let depth = plies as f32 / HORIZON;
    let cube = depth * depth * depth;
    cube / (1.0 + cube)
}

/// The fewest plies, of 1, 3 and so on up to `most_plies`, in which counting men shows the mover of `board` a gain.
/// It has been left `lead` men ahead by the move that is in question.
pub(super) fn plies_to_gain<M: Mechanics>(mechanics: M, board: &M::Board, lead: i32, most_plies: u32) -> Option<u32> {
    let search = MaterialSearch { mechanics, optional_captures: OptionalCaptures::LikeSteps };
    (1..=most_plies).step_by(2).find(|&plies| search.lead(board, plies, lead, lead + 1) > lead)
}
