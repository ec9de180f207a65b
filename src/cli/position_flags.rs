//! The FEN and `--moves` of the subcommands that are asked about one position.

use crate::cli::rule_flags::read_game;
use crate::game::{Game, Rules};

#[derive(clap::Args)]
pub(super) struct PositionFlags {
    /// The position, as a FEN [default: the start]
    #[arg(value_name = "FEN")]
    fen: Vec<String>,
    /// Moves to play first
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
}

impl PositionFlags {
    pub fn game(&self, rules: Rules) -> anyhow::Result<Game> {
        Ok(read_game(rules, &self.fen, &self.moves)?)
    }
}
