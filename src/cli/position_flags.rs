//! The position that `probe` and `prove` are asked about.

use crate::cli::rule_flags::read_game;
use crate::game::{Game, Rules};

#[derive(clap::Args)]
pub(super) struct Setup {
    /// The position, as a FEN [default: the start]
    #[arg(value_name = "FEN")]
    fen: Vec<String>,
    /// Moves to play first
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
}

impl Setup {
    pub fn game(&self, rules: Rules) -> anyhow::Result<Game> {
        Ok(read_game(rules, &self.fen, &self.moves)?)
    }
}
