//! `qirkat arena run`.

use std::ffi::OsStr;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use clap::value_parser;

use super::directory_flags::DirectoryFlags;
use super::output::{print, print_json};
use super::sprt_flags::SprtFlags;
use super::values::{numbers, word_parser};
use crate::arena::{self, EngineConfig, Limit, Schedule, ScoreAdjudication, Shard, TimeControl, TournamentConfig};
use crate::arena::{LONGEST_OPENING, MAX_CONCURRENCY, MOST_ROUNDS, RunOptions};
use crate::cli::UsageError;
use crate::cli::rule_flags::{name_and_value, variant_parser};
use crate::game::Variant;
use crate::option::Word;
use crate::system::{catch_interrupts, warn};

const EXAMPLES: &str = "Examples:
  qirkat arena run tournaments/quick.toml
  qirkat arena run --game surakarta --time 1+0.01 --rounds 50 --engine name=qirkat --engine './other --flag'
  qirkat arena run --game surakarta --time 10+0.1 --engines-from class --keep-going --schedule swiss --rounds 7
  qirkat arena run --nodes 5000 --sprt 0,10 --engine 'name=new ./new' --engine 'name=old option.Hash=16 ./old'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A tournament file
    #[arg(value_name = "FILE.toml", required_unless_present_any = ["engines", "engines_from"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    directory: DirectoryFlags,
    /// Play only share I of N; `arena report` merges the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Play without the engines that cannot start, and report them as not started
    #[arg(long)]
    keep_going: bool,
    /// Set this engine's games aside and play them again, as after a resubmission; may be repeated
    #[arg(long, value_name = "NAME")]
    replay: Vec<String>,
    /// Print the final report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    sprt: SprtFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings, which replace the file's")]
struct Settings {
    /// Add an engine, as '[KEY=VALUE]... [COMMAND]'; with no command it is this program. The keys are name, protocol,
    /// dir, memory, ponder, time, movetime, nodes, depth, option.NAME and env.NAME
    #[arg(long = "engine", value_name = "ENGINE")]
    engines: Vec<EngineConfig>,
    /// Add each program and each subfolder of DIR as an engine, confined to its own files
    #[arg(long, value_name = "DIR")]
    engines_from: Option<PathBuf>,
    /// Let the entries of --engines-from read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Let them read and write this one; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_write: Vec<PathBuf>,
    /// Run them with your own rights, files and environment
    #[arg(long)]
    unconfined: bool,
    /// The game [default: alquerque]
    #[arg(long, ignore_case = true, value_parser = variant_parser())]
    game: Option<Variant>,
    /// Change one rule, as in Huffing=true; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = name_and_value)]
    rules: Vec<(String, String)>,
    /// Openings, each played twice by each pairing [default: 10, or 10000 with an SPRT]
    #[arg(long, value_parser = value_parser!(u32).range(1..=i64::from(MOST_ROUNDS)))]
    rounds: Option<u32>,
    /// In a gauntlet the first engine plays each of the others, and a Swiss pairs them by results [default: round-robin]
    #[arg(long, ignore_case = true, value_parser = word_parser::<Schedule>())]
    schedule: Option<Schedule>,
    /// A clock in seconds, as in 1+0.01 or 40/60
    #[arg(long, value_name = "[MOVES/]BASE[+INC]")]
    time: Option<TimeControl>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS")]
    movetime: Option<NonZeroU32>,
    /// Nodes for each move
    #[arg(long)]
    nodes: Option<NonZeroU64>,
    /// Depth for each move
    #[arg(long)]
    depth: Option<NonZeroU32>,
    /// How late a timed move may be [default: 100]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,
    /// How long a handshake or an untimed move may take [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = TournamentConfig::read_timeout)]
    timeout: Option<f64>,
    /// Games at once [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_CONCURRENCY)))]
    concurrency: Option<u32>,
    /// Pin each game to a core of its own (Linux)
    #[arg(long)]
    pin: bool,
    /// Let the engines think in their opponents' time
    #[arg(long)]
    ponder: bool,
    /// Cap each engine's memory (Linux)
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroU32>,
    /// A file of FENs or move lists, or a PGN file [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The seed of generated openings, Swiss pairings and each engine's Seed [default: 0]
    #[arg(long)]
    seed: Option<u64>,
    /// The length of generated openings; 0 is the start position
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=i64::from(LONGEST_OPENING)))]
    opening_plies: Option<u32>,
    /// End a game when both engines give one side SCORE hundredths of a man for MOVES moves, from move AFTER on
    #[arg(long, value_name = "SCORE,MOVES[,AFTER]", value_parser = adjudication)]
    resign: Option<ScoreAdjudication>,
    /// Draw a game when both engines score within SCORE of zero likewise
    #[arg(long, value_name = "SCORE,MOVES[,AFTER]", value_parser = adjudication)]
    draw: Option<ScoreAdjudication>,
    /// End a game when the tables in DIR give its value
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

fn adjudication(text: &str) -> Result<ScoreAdjudication, &'static str> {
    let read = numbers::<u32, 3>(text).or_else(|_| numbers(&format!("{text},0"))).ok();
    let adjudication =
        read.and_then(|[score, moves, after]| Some(ScoreAdjudication { score, moves: NonZeroU32::new(moves)?, after }));
    adjudication.ok_or("expected SCORE,MOVES or SCORE,MOVES,AFTER, with MOVES above 0")
}

impl Settings {
    fn change(self, config: &mut TournamentConfig) -> Result<(), UsageError> {
        let game = self.game.map(|game| ("Game".to_owned(), game.word().to_owned()));
        for (name, value) in game.iter().chain(&self.rules) {
            config.rule_options.set(name, value).map_err(|error| UsageError(format!("--rule: {error}")))?;
        }
        let limit = Limit { time: self.time, movetime: self.movetime, nodes: self.nodes, depth: self.depth };
        config.limit = limit.if_any().unwrap_or(config.limit);
        config.pin |= self.pin;
        config.ponder |= self.ponder;
        config.unconfined |= self.unconfined;
        config.allow_read.extend(self.allow_read);
        config.allow_write.extend(self.allow_write);
        config.entrants.extend(self.engines);
        if self.openings.is_some() || self.opening_plies.is_some() {
            (config.openings, config.opening_plies) = (self.openings, self.opening_plies);
        }
        macro_rules! replace {
            ($($key:ident),+) => { $(config.$key = self.$key.or(config.$key.take());)+ };
        }
        replace!(rounds, schedule, margin, timeout, concurrency, memory, seed, resign, draw, tables, engines_from);
        Ok(())
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut config = args.file.as_deref().map(TournamentConfig::read).transpose()?.unwrap_or_default();
    let is_study = !config.variants.is_empty();
    if is_study && (args.settings.game.is_some() || args.shard.is_some()) {
        return Err(UsageError("a file with [[variant]] tables takes neither --game nor --shard".to_owned()).into());
    }
    args.settings.change(&mut config)?;
    config.sprt = args.sprt.test()?.or(config.sprt);
    config.enter_folder(args.keep_going)?;
    let in_file = |error: anyhow::Error| match &args.file {
        Some(file) => error.context(arena::display_path(file)),
        None => UsageError(format!("{error:#}")).into(),
    };
    let options_for = |default_name: String| {
        let mut name = args.file.as_deref().and_then(Path::file_stem).map_or(default_name.into(), OsStr::to_owned);
        name.push(args.shard.map(|shard| format!("-{shard}")).unwrap_or_default());
        RunOptions { keep_going: args.keep_going, replay: args.replay, ..args.directory.options(&name, args.shard) }
    };
    catch_interrupts()?;
    if is_study {
        let comparison = arena::run_study(&config.finish_study().map_err(in_file)?, &options_for(String::new()))?;
        return if args.json { print_json(&comparison) } else { print(comparison) };
    }
    let tournament = config.finish().map_err(in_file)?;
    let (report, played) = arena::run(&tournament, &options_for(tournament.directory_name()))?;
    report.warning().filter(|_| args.json).inspect(|warning| warn(warning));
    played.and(if args.json { print_json(&report) } else { print(report) })
}
