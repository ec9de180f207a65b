//! Telling whether two positions are the same but for a turn of the board or a change of colours.

use crate::game::{Men, Point, Points, Position, Side, Steps};

/// The same number for all the images of a position. Marks are left out, which can only join more positions.
pub(super) fn key(position: &Position) -> u64 {
    let (rules, men) = (position.rules(), position.men());
    let last = rules.variant().size() - 1;
    // Where a rule knows forward from backward, only the mirror is left, seen from the mover's end of the board.
    let has_forward = rules.steps != Steps::Any || !rules.backward_captures;
    let image = |symmetry: u8| {
        let (mirror, transpose) = (symmetry & 1 != 0, symmetry & 4 != 0);
        let flip = (symmetry & 2 != 0) != (position.turn() == Side::Black);
        let moved = |point: Point| {
            let file = if mirror { last - point.file() } else { point.file() };
            let rank = if flip { last - point.rank() } else { point.rank() };
            if transpose { Point::new(rank, file) } else { Point::new(file, rank) }
        };
        let [mover, opponent] =
            [men.mover, men.opponent].map(|set| set.into_iter().filter_map(moved).collect::<Points>());
        Men { mover, opponent }.key()
    };
    (0..if has_forward { 2 } else { 8 }).map(image).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Variant};

    #[test]
    fn only_the_symmetries_of_the_rules_join_positions() {
        let images = ["b4/5/5/5/1w3 w", "4b/5/5/5/3w1 w", "1b3/5/5/5/w4 b", "1w3/5/5/5/b4 w", "5/5/5/w4/4b w"];
        let same = |variant| {
            let keys = images.map(|fen| key(&Position::from_fen(Rules::new(variant), fen).unwrap()));
            keys.map(|key| key == keys[0])
        };
        assert_eq!(same(Variant::Alquerque), [true; 5]);
        assert_eq!(same(Variant::Bell), [true, true, true, false, false]);
    }
}
