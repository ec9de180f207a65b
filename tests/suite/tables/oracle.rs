//! Perfect play for a few men by plain minimax over the public rules, counter included. It shares nothing with tables.

use std::collections::HashMap;

use qirkat::{Game, Move, Point, Position, Side};

#[derive(Default)]
pub struct Oracle(HashMap<(u128, Side, u32, String), i32>);

/// 1, 0 or -1 for the side to move, once the game is over.
pub fn result(game: &Game) -> Option<i32> {
    Some(game.outcome()?.winner.map_or(0, |winner| if winner == game.position().turn() { 1 } else { -1 }))
}

impl Oracle {
    /// 1, 0 or -1 for the side to move. Repetition is left out: nobody needs one to force a result.
    pub fn value(&mut self, position: &Position) -> i32 {
        let points = (0..36).filter_map(|number| Point::new(number % 6, number / 6));
        let men = points.fold(0, |men, point| 3 * men + position.man_on(point).map_or(0, |side| 1 + side as u128));
        let marks = position.to_string().split(' ').skip(4).collect();
        let key = (men, position.turn(), position.quiet_plies(), marks);
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let value = result(&Game::from_position(*position)).unwrap_or_else(|| {
            let mut best = -1;
            for played in position.legal_moves() {
                if best < 1 {
                    best = best.max(self.value_of_move(position, played));
                }
            }
            best
        });
        self.0.insert(key, value);
        value
    }

    pub fn value_of_move(&mut self, position: &Position, played: Move) -> i32 {
        let mut game = Game::from_position(*position);
        game.play(played).unwrap();
        -self.value(game.position())
    }
}
