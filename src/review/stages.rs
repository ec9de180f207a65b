//! A game as it stood at each of its positions.

use crate::game::{Game, Move, Position};

/// No `QuietLimit` is longer, so a game with more plies than this since a capture is over whatever came before them.
const LONGEST_HISTORY: usize = 1000;

/// Each stage is made when it is asked for, since together their histories may be far larger than the game.
pub(crate) struct Stages<'a> {
    /// From the start to the end.
    pub positions: Vec<Position>,
    pub moves: &'a [Move],
}

impl<'a> Stages<'a> {
    pub fn of(game: &'a Game) -> Self {
        let mut positions = vec![*game.start()];
        game.moves().iter().enumerate().for_each(|(ply, &played)| positions.push(positions[ply].after(played)));
        Self { positions, moves: game.moves() }
    }

    /// The game up to this ply, as far back as matters for how it goes on.
    pub fn at(&self, ply: usize) -> Game {
        let first = ply.saturating_sub((self.positions[ply].quiet_plies() as usize).min(LONGEST_HISTORY));
        let mut stage = Game::from_position(self.positions[first]);
        self.moves[first..ply].iter().for_each(|&played| stage.push(played));
        stage
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Game> + ExactSizeIterator {
        (0..self.positions.len()).map(|ply| self.at(ply))
    }
}
