//! `qirkat play`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::UsageError;
use super::opponent_flags::OpponentFlags;
use super::rule_flags::RuleFlags;
use crate::engine::Engine;
use crate::game::{Game, Position, Side};
use crate::search::FULL_SKILL;
use crate::system::quoted_path;
use crate::terminal::{Opponent, SavedGame, Session};

const DEFAULT_MOVE_TIME_MS: u64 = 500;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colour {
    White,
    Black,
    /// Toss a coin before each game
    Random,
    /// Two people, and no engine
    Both,
}

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    /// The side that you play [default: as in the loaded game, or the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Colour>,
    #[command(flatten)]
    opponent: OpponentFlags,
    /// Milliseconds for each of the engine's moves [default: 500]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Go on with the first game in a file, under its own rules and against the same opponent
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    load: Option<PathBuf>,
}

pub(super) fn run(mut args: Args) -> Result<ExitCode> {
    let saved = args.starting_point()?;
    args.opponent.level = args.opponent.level.or(saved.level);
    args.opponent.seed = args.opponent.seed.or(saved.seed);
    let opponent = Opponent {
        level: args.opponent.level(),
        seed: args.opponent.seed(),
        move_time_ms: args.movetime.or(saved.move_time_ms).unwrap_or(DEFAULT_MOVE_TIME_MS),
    };
    args.opponent.seed = Some(opponent.seed);
    let (mut engine, mut hint_engine) = (Engine::new()?, Engine::new()?);
    for (name, value) in args.opponent.options(saved.game.position().rules()) {
        engine.set_option(name, &value)?;
        hint_engine.set_option(name, &value)?;
    }
    hint_engine.set_option("Skill Level", &FULL_SKILL.to_string())?;
    let (people, coin) = match args.side {
        None => (saved.people.unwrap_or(vec![saved.game.position().turn()]), None),
        Some(Colour::White) => (vec![Side::White], None),
        Some(Colour::Black) => (vec![Side::Black], None),
        Some(Colour::Random) => (Vec::new(), Some(opponent.seed.into())),
        Some(Colour::Both) => (vec![Side::White, Side::Black], None),
    };
    let mut session = Session { game: saved.game, people, coin, opponent, engine, hint_engine, saver: saved.saver };
    session.play(io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn starting_point(&self) -> Result<SavedGame> {
        let options = self.rules.options()?;
        if let Some(path) = &self.load {
            return SavedGame::load(path, options).with_context(|| format!("cannot load {}", quoted_path(path)));
        }
        let start = match &self.fen {
            Some(fen) => Position::from_fen(options.rules(), fen).map_err(|error| UsageError(error.to_string()))?,
            None => Position::start(options.rules()),
        };
        Ok(SavedGame::new(Game::from_position(start)))
    }
}
