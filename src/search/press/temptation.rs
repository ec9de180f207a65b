//! How likely an opponent is to play a move that loses, as against one that does not.

use crate::game::{Mechanics, MoveList};

/// The plies, not counting compulsory captures, at which a loss is seen half of the time. It is a strong
/// opponent's, so that no men are traded for a shallow trap.
const HORIZON: f32 = 20.0;
/// More than any lead in men.
const UNBOUNDED: i32 = 100;

/// For a loss that shows only after so many plies.
pub(super) fn temptation(plies: u32) -> f32 {
    let depth = plies as f32 / HORIZON;
    let cube = depth * depth * depth;
    cube / (1.0 + cube)
}

/// The fewest plies, of 1, 3 and so on up to `most_plies`, in which counting men shows the mover of `board` a gain.
/// It has been left `lead` men ahead by the move that is in question.
pub(super) fn plies_to_gain<M: Mechanics>(mechanics: M, board: &M::Board, lead: i32, most_plies: u32) -> Option<u32> {
    (1..=most_plies).step_by(2).find(|&plies| count_men(mechanics, board, plies, lead, lead + 1) > lead)
}

/// Alpha-beta on the mover's lead, as a beginner or a simple program would search.
fn count_men<M: Mechanics>(mechanics: M, board: &M::Board, plies: u32, mut alpha: i32, beta: i32) -> i32 {
    let (lead, mut moves) = (M::men(board).lead(), MoveList::new());
    if mechanics.captures_are_compulsory() || plies > 0 {
        mechanics.captures(board, &mut moves);
    }
    let is_forced = mechanics.captures_are_compulsory() && !moves.is_empty();
    if !is_forced && plies > 0 {
        mechanics.for_each_step(board, |step| moves.push(step));
    }
    let mut best = if moves.is_empty() { lead } else { -UNBOUNDED };
    for &played in &moves {
        best = best.max(-count_men(
            mechanics,
            &mechanics.play(board, played),
            plies - u32::from(!is_forced),
            -beta,
            -alpha,
        ));
        alpha = alpha.max(best);
        if alpha >= beta {
            break;
        }
    }
    best
}
