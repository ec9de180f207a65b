//! The position that `probe` and `prove` are asked about.

use crate::cli::UsageError;
use crate::game::{Game, Position, Rules};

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
        let start = match self.fen.join(" ").as_str() {
            "" | "startpos" => Position::start(rules),
            fen => Position::from_fen(rules, fen).map_err(|error| UsageError(error.to_string()))?,
        };
        let mut game = Game::from_position(start);
        for text in self.moves.iter().flat_map(|moves| moves.split_whitespace()) {
            game.play_text(text).map_err(|error| UsageError(error.to_string()))?;
        }
        Ok(game)
    }
}
