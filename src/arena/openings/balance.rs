//! Whether an opening is fair, by a search that counts men and nothing else.
//!
//! It shares nothing with the engine's search on purpose: a seed must give the same openings in every version.

use crate::game::{Mechanics, MoveList, Position, with_mechanics};

/// Whether the men are level, and neither side can win one by force within a few moves.
pub(super) fn is_balanced(position: &Position) -> bool {
    position.men().lead() == 0
        && with_mechanics!(position.rules(), |mechanics| {
            let deepest = if mechanics.captures_are_compulsory() { 3 } else { 2 };
            (1..=deepest).all(|depth| material_search(&mechanics, &mechanics.board(position), depth, -1, 1) == 0)
        })
}

/// `depth` counts steps; captures are followed to their end.
fn material_search<M: Mechanics>(mechanics: &M, board: &M::Board, depth: u32, mut alpha: i32, beta: i32) -> i32 {
    let mut moves = MoveList::new();
    mechanics.captures(board, &mut moves);
    if moves.is_empty() || !mechanics.captures_are_compulsory() {
        if depth > 0 {
            mechanics.for_each_step(board, |step| moves.push(step));
        }
        if depth == 0 || moves.is_empty() {
            alpha = alpha.max(M::men(board).lead());
        }
    }
    for &played in &moves {
        if alpha >= beta {
            break;
        }
        let depth = depth - u32::from(played.is_quiet());
        alpha = alpha.max(-material_search(mechanics, &mechanics.play(board, played), depth, -beta, -alpha));
    }
    alpha
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Variant};

    #[test]
    fn a_man_that_is_lost_by_force_upsets_the_balance() {
        let balanced = |fen| is_balanced(&Position::from_fen(Rules::new(Variant::Alquerque), fen).unwrap());
        assert!(balanced("bb3/5/5/5/3ww w"));
        assert!(!balanced("bb3/5/5/5/4w w"));
        assert!(!balanced("b4/5/2b2/2w2/2w2 w"));
    }
}
