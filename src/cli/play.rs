//! `qirkat play`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::opponent_flags::OpponentFlags;
use super::rule_flags::{RuleFlags, name_and_value};
use super::{UsageError, launch_of};
use crate::arena::TimeControl;
use crate::engine_process::Launch;
use crate::game::{Game, Position, RULE_OPTIONS, Rules, Side};
use crate::protocol::{Dialect, level_options};
use crate::system::{Quoted, quoted_path};
use crate::terminal::{
    Adviser, Clocks, EngineSettings, EngineSetup, Keyboard, LiveGame, Opponent, SavedGame, Session, latest_file,
    todays_file,
};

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
    /// Milliseconds for each of the engine's moves [default: 500, unless there are clocks]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Each side's clock, as in 30:00 (minutes and seconds) or 300+2 (seconds, and an increment); the engine then ponders
    #[arg(long, value_name = "CLOCK")]
    time: Option<TimeControl>,
    /// Set an option of the engine, as in Threads=4; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Play against this UCI engine, as in --engine './other --flag'
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// The same for an engine that speaks UGI
    #[arg(long, value_name = "COMMAND", conflicts_with = "engine")]
    ugi_engine: Option<String>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Go on with the first game in a file, with its rules, clocks and opponent [default FILE: the last game played]
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    load: Option<Option<PathBuf>>,
    /// Save the game here after every move [default: a new file in the per-user folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) fn run(mut args: Args) -> Result<ExitCode> {
    let loaded = args.file_to_load()?;
    let saved = args.starting_point(loaded.as_ref())?;
    args.save.iter().try_for_each(|file| saved.saver.check(file))?;
    if let Some(folder) = &args.opponent.tables {
        ensure!(folder.is_dir(), "there is no directory {}", quoted_path(folder));
    }
    let foreign = args.foreign_engine(&saved)?;
    let clocks = match (args.time, saved.clocks) {
        // The same command line, with --load added, must not wind the clocks back.
        (Some(control), kept) if kept.is_none_or(|kept| kept.control != control) => Some(Clocks::new(control)),
        (_, kept) => kept,
    };
    // A file's options are set only on our own engine, none of whose options writes or runs anything.
    if foreign.is_none() && saved.foreign_name.is_none() {
        args.opponent.level = args.opponent.level.or(saved.level);
        let is_kept =
            |(name, _): &(String, String)| !args.options.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
        args.options = saved.options.into_iter().filter(is_kept).chain(args.options.clone()).collect();
    }
    let seed = args.opponent.seed.or(saved.seed).unwrap_or_else(|| args.opponent.seed());
    args.opponent.seed = Some(seed);
    let (people, coin) = match args.side {
        None => (saved.people.unwrap_or(vec![saved.game.position().turn()]), None),
        Some(Colour::White) => (vec![Side::White], None),
        Some(Colour::Black) => (vec![Side::Black], None),
        Some(Colour::Random) => (Vec::new(), Some(seed.into())),
        Some(Colour::Both) => (vec![Side::White, Side::Black], None),
    };
    let (is_ours, rules) = (foreign.is_none(), *saved.game.position().rules());
    let setup = args.engine_setup(foreign, rules, clocks.is_some())?;
    let mut opponent = (people.len() < 2).then(|| Opponent::start(setup)).transpose()?;
    opponent.iter_mut().filter(|_| is_ours).for_each(|ours| ours.name = "Qirkat".to_owned());
    let usual_time = clocks.is_none().then_some(DEFAULT_MOVE_TIME_MS);
    let is_newly_timed = clocks.is_some() && saved.clocks.is_none();
    let engine = EngineSettings {
        foreign_name: opponent.as_ref().filter(|_| !is_ours).map(|opponent| opponent.name.clone()),
        level: args.opponent.level(),
        seed,
        move_time_ms: args.movetime.or(saved.move_time_ms.filter(|_| !is_newly_timed)).or(usual_time),
        options: args.options,
    };
    let shows_thinking = clocks.is_some() || engine.move_time_ms > Some(DEFAULT_MOVE_TIME_MS);
    let mut session = Session {
        live: LiveGame { game: saved.game, notes: saved.notes, people, engine, clocks, declared: saved.declared },
        coin,
        opponent,
        shows_thinking,
        keyboard: Keyboard::of_stdin()?,
        adviser: Adviser { tables: args.opponent.tables },
        saver: saved.saver,
        autosave_file: args.save.or(loaded.filter(|_| saved.is_autosaved)).or_else(todays_file),
    };
    session.play(&mut io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn file_to_load(&self) -> Result<Option<PathBuf>> {
        let or_latest = |named: Option<PathBuf>| named.or_else(latest_file).context("no game has been saved yet");
        self.load.clone().map(or_latest).transpose()
    }

    /// A command is never taken from a file, so a game against another engine needs its flag again.
    fn foreign_engine(&self, saved: &SavedGame) -> Result<Option<Launch>> {
        match (&self.engine, &self.ugi_engine, &saved.foreign_name) {
            (Some(command), ..) => Ok(Some(launch_of(command, Dialect::Uci)?)),
            (_, Some(command), _) => Ok(Some(launch_of(command, Dialect::Ugi)?)),
            (.., Some(name)) if self.opponent.level.is_none() && !matches!(self.side, Some(Colour::Both)) => {
                bail!(UsageError(format!(
                    "{} played this game; give its --engine again, or a --level for Qirkat",
                    Quoted(name)
                )))
            }
            _ => Ok(None),
        }
    }

    fn engine_setup(&self, foreign: Option<Launch>, rules: Rules, has_clocks: bool) -> Result<EngineSetup> {
        for (name, _) in &self.options {
            let is_rule = name.eq_ignore_ascii_case("Game")
                || RULE_OPTIONS.iter().any(|rule| rule.name.eq_ignore_ascii_case(name));
            let is_level = foreign.is_none() && level_options(0).iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
            ensure!(!is_rule, UsageError(format!("{} is set by --game or --rule, and not as an option", Quoted(name))));
            ensure!(!is_level, UsageError("the level is set by --level, and not as an option".to_owned()));
        }
        let mut wishes = Vec::from_iter(has_clocks.then(|| ("Ponder".to_owned(), "true".to_owned())));
        let mut options = Vec::new();
        for (name, value) in self.opponent.options(&rules)? {
            // Another engine keeps its own level and tables, unless a flag asks for more.
            let is_asked = match name {
                "TablePath" => self.opponent.tables.is_some(),
                "BookFile" => true,
                _ => self.opponent.level.is_some(),
            };
            if name == "Seed" || (name == "Beginner" && is_asked && foreign.is_some()) {
                wishes.push((name.to_owned(), value));
            } else if is_asked || foreign.is_none() {
                options.push((name.to_owned(), value));
            }
        }
        options.extend_from_slice(&self.options);
        let launch = foreign.map_or_else(Launch::this_binary, Ok).context("cannot find this program's own file")?;
        Ok(EngineSetup { launch, rules, wishes, options })
    }

    fn starting_point(&self, loaded: Option<&PathBuf>) -> Result<SavedGame> {
        let options = self.rules.options()?;
        if let Some(path) = loaded {
            return SavedGame::load(path, options).with_context(|| format!("cannot load {}", quoted_path(path)));
        }
        let start = match &self.fen {
            Some(fen) => Position::from_fen(options.rules(), fen).map_err(|error| UsageError(error.to_string()))?,
            None => Position::start(options.rules()),
        };
        Ok(SavedGame::new(Game::from_position(start)))
    }
}
