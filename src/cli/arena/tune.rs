//! `qirkat arena tune`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::value_parser;

use super::{print, print_json};
use crate::arena::{self, MAX_CONCURRENCY, MOST_ROUNDS, RunOptions, TournamentConfig};
use crate::system::catch_interrupts;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  qirkat arena tune tournaments/tune.toml")]
pub(super) struct Args {
    /// A tournament file with one engine, and its options under [tune.parameters]
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    /// The directory to play in or resume [default: one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Pairs of games, in place of the file's number
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_ROUNDS)))]
    iterations: Option<u32>,
    /// Games at once, in place of the file's number
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_CONCURRENCY)))]
    concurrency: Option<u32>,
    /// Go on although the engine's files have changed
    #[arg(long)]
    allow_rebuilt: bool,
    /// Log all that is said to and by the engine in DIR/logs/wire.log
    #[arg(long)]
    debug: bool,
    /// Print the values as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut config = TournamentConfig::read(&args.file)?;
    config.concurrency = args.concurrency.or(config.concurrency);
    if let Some(tune) = &mut config.tune {
        tune.iterations = args.iterations.or(tune.iterations);
    }
    let tuning = config.finish_tuning().with_context(|| arena::display_path(&args.file))?;
    let out = args.out.unwrap_or_else(|| Path::new("results").join(args.file.file_stem().unwrap_or_default()));
    catch_interrupts()?;
    let options = RunOptions { out, shard: None, allow_rebuilt: args.allow_rebuilt, debug: args.debug };
    let (summary, played) = arena::tune(&tuning, &options)?;
    played.and(if args.json { print_json(&summary) } else { print(summary) })
}
