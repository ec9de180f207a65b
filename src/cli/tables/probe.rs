//! `qirkat tables probe`.

use std::io::{self, Write};

use super::{Choice, probe_by_proof};
use crate::cli::UsageError;
use crate::game::{Game, Position};
use crate::tables::{TableError, Tables};

/// Drawn lines can go on for long, and say little.
const LONGEST_LINE: usize = 200;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    setup: Setup,
}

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
    pub fn game(&self, choice: &Choice) -> anyhow::Result<Game> {
        let rules = choice.rules()?;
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

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let game = args.setup.game(&args.choice)?;
    let tables = match Tables::open(&args.choice.directory()?, game.position().rules()) {
        Err(TableError::Unsolvable { .. }) => return probe_by_proof::run(&game, LONGEST_LINE),
        tables => tables?,
    };
    let position = game.position();
    let (entry, moves) = (tables.explain(position)?, tables.ranked_moves(&game)?);
    let line = tables.main_line(&game, LONGEST_LINE)?;
    let mut out = io::stdout().lock();
    // The counter or a repetition may overturn what the position alone is worth.
    let overturning = moves.first().filter(|best| best.value != entry.value());
    writeln!(out, "fen\t{position}\nvalue\t{}", overturning.map_or_else(|| entry.to_string(), ToString::to_string))?;
    for ranked in &moves {
        writeln!(out, "move\t{}\t{ranked}", position.write_move(ranked.played))?;
    }
    print_line(&game, &line)
}

/// Prints how `line` goes on from `game`.
pub(super) fn print_line(game: &Game, line: &Game) -> anyhow::Result<()> {
    let (mut replay, mut out) = (game.clone(), io::stdout().lock());
    let mut names = Vec::new();
    for &played in &line.moves()[game.moves().len()..] {
        names.push(replay.position().write_move(played));
        replay.push(played);
    }
    writeln!(out, "line\t{}", names.join(" "))?;
    if let Some(outcome) = line.outcome() {
        let result = outcome.winner.map_or_else(|| "draw".to_owned(), |winner| format!("{winner} wins"));
        writeln!(out, "end\t{result} ({})", outcome.reason)?;
    }
    Ok(())
}
