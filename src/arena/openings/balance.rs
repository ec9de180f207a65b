//! Whether an opening is fair, by a search that counts men and nothing else.

use crate::game::{MaterialSearch, Mechanics, OptionalCaptures, Position, with_mechanics};

/// Whether the men are level, and neither side can win one by force within a few moves.
pub(super) fn is_balanced(position: &Position) -> bool {
    position.men().lead() == 0
        && with_mechanics!(position.rules(), |mechanics| {
            let deepest = if mechanics.captures_are_compulsory() { 3 } else { 2 };
            let search = MaterialSearch { mechanics, optional_captures: OptionalCaptures::PlayedOut };
            (1..=deepest).all(|depth| search.lead(&mechanics.board(position), depth, -1, 1) == 0)
        })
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
