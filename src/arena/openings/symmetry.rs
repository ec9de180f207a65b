//! Telling whether two positions are the same but for a turn of the board or a change of colours.

use crate::game::{Position, Side, Steps, Symmetry};

/// The same number for all the images of a position. Marks are left out, which can only join more positions.
pub(super) fn key(position: &Position) -> u64 {
    let (rules, size) = (position.rules(), position.rules().variant().size());
    let [identity, _, upside_down, ..] = Symmetry::ALL;
    let from_movers_end = if position.turn() == Side::White { identity } else { upside_down }.men(position.men(), size);
    // Where a rule knows forward from backward, only the mirror is left.
    let has_forward = rules.steps != Steps::Any || !rules.backward_captures;
    let symmetries = &Symmetry::ALL[..if has_forward { 2 } else { 8 }];
    symmetries.iter().map(|symmetry| symmetry.men(from_movers_end, size).key()).min().unwrap_or_default()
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
