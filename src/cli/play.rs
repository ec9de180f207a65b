//! `qirkat play`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::UsageError;
use super::opponent_flags::OpponentFlags;
use super::rule_flags::RuleFlags;
use crate::engine::Engine;
use crate::game::{Game, Limits, Position, RuleOptions, Side};
use crate::record::read_pgn;
use crate::search::FULL_SKILL;
use crate::system::quoted_path;
use crate::terminal::Table;

const LARGEST_PGN_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colour {
    White,
    Black,
    /// Two people, and no engine
    Both,
}

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    /// The side that you play [default: the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Colour>,
    #[command(flatten)]
    opponent: OpponentFlags,
    /// Milliseconds for each of the engine's moves
    #[arg(long, default_value_t = 500, value_name = "MS")]
    movetime: u64,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Go on with the first game in a PGN file, under its own rules
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    load: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let options = args.rules.options()?;
    let game = match (&args.load, &args.fen) {
        (Some(path), _) => load(path, options).with_context(|| format!("cannot load {}", quoted_path(path)))?,
        (_, Some(fen)) => Game::from_position(
            Position::from_fen(options.rules(), fen).map_err(|error| UsageError(error.to_string()))?,
        ),
        _ => Game::new(options.rules()),
    };
    let (mut opponent, mut adviser) = (Engine::new()?, Engine::new()?);
    for (name, value) in args.opponent.options(game.position().rules()) {
        opponent.set_option(name, &value)?;
        adviser.set_option(name, &value)?;
    }
    adviser.set_option("Skill Level", &FULL_SKILL.to_string())?;
    let people = match args.side {
        None => vec![game.position().turn()],
        Some(Colour::White) => vec![Side::White],
        Some(Colour::Black) => vec![Side::Black],
        Some(Colour::Both) => vec![Side::White, Side::Black],
    };
    let opponent_name = format!("Qirkat, level {}", args.opponent.level);
    let limits = Limits::default().move_time(Duration::from_millis(args.movetime));
    // A loaded file may hold other games or comments, so it is not ours to write over.
    let mut table = Table { game, people, opponent, opponent_name, adviser, limits, own_file: None };
    table.play(io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}

fn load(path: &Path, options: RuleOptions) -> Result<Game> {
    let details = fs::metadata(path)?;
    ensure!(details.is_file() && details.len() <= LARGEST_PGN_BYTES, "it is not a file of at most 16 MiB");
    let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    let first = read_pgn(&text, options).next().context("it holds no game")?;
    Ok(first?.game)
}
