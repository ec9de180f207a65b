//! Qirkat as the other side of a batch's games.

use crate::engine::EngineState;
use crate::game::{Game, Move, Side};
use crate::protocol::level_options;
use crate::search::Limits;

/// How Qirkat plays against the learner.
#[derive(Clone, Debug)]
pub struct Opposition {
    /// From -1 to 20.
    pub level: i32,
    /// The most positions that it searches for a move.
    pub nodes: u64,
    /// The learner's side, or `None` for each side in turn.
    pub learner: Option<Side>,
}

pub(super) struct Opponent {
    engine: EngineState,
    limits: Limits,
}

impl Opponent {
    pub fn new(opposition: &Opposition) -> Result<Self, String> {
        let mut engine = EngineState::new().map_err(|error| error.to_string())?;
        // The table is cleared for each move.
        for (name, value) in [("Hash", "1".to_owned())].into_iter().chain(level_options(opposition.level)) {
            engine.set_option(name, &value).map_err(|error| error.to_string())?;
        }
        Ok(Self { engine, limits: Limits::default().nodes(opposition.nodes) })
    }

    /// Its move, which depends only on the game and the seed, and so not on which games share a thread.
    pub fn choose(&mut self, game: &Game, seed: u64) -> Option<Move> {
        self.engine.set_option("Seed", &(seed >> 33).to_string()).ok()?;
        self.engine.analyse(game, &self.limits, || Ok::<_, ()>(())).ok()?.best_move()
    }
}
