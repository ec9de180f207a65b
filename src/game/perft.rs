//! Counts the lines of play to a fixed depth, to test and time move generation.

use super::{Mechanics, MoveList, Position, with_mechanics};
use crate::system::for_each_cpu;

/// Far more than can finish, and shallow enough for any thread's stack.
pub(crate) const DEEPEST_PERFT: u32 = 100;

/// The number of lines of `depth` plies, or `None` once `is_stopped`. Repetition and the quiet limit are ignored.
pub(crate) fn perft(position: &Position, depth: u32, is_stopped: &dyn Fn() -> bool) -> Option<u64> {
    let lines = match depth {
        0 => 1,
        _ if position.men.opponent.is_empty() => 0,
        1 => position.move_list().len() as u64,
        _ => with_mechanics!(&position.rules, |mechanics| count(
            &mechanics,
            &mechanics.board(position),
            depth,
            is_stopped
        )),
    };
    (!is_stopped()).then_some(lines)
}

for_each_cpu!(
    /// `depth` is at least 2.
    fn count<M: Mechanics>(mechanics: &M, board: &M::Board, depth: u32, is_stopped: &dyn Fn() -> bool) -> u64 {
        let mut list = MoveList::new();
        let mut lines = 0;
        if depth == 2 {
            mechanics.captures(board, &mut list);
            for &capture in &list {
                lines += u64::from(mechanics.count_moves(&mechanics.play(board, capture)));
            }
            if list.is_empty() || !mechanics.captures_are_compulsory() {
                mechanics.for_each_step(board, |step| {
                    lines += u64::from(mechanics.count_moves(&mechanics.play(board, step)))
                });
            }
        } else if !is_stopped() {
            mechanics.moves(board, &mut list);
            for &played in &list {
                lines += count(mechanics, &mechanics.play(board, played), depth - 1, is_stopped);
            }
        }
        lines
    }
);
