//! `qirkat arena tune`.

use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;

use super::directory_flags::DirectoryFlags;
use super::output::{print, print_json};
use crate::arena::{self, MAX_CONCURRENCY, MOST_ROUNDS, TournamentConfig};
use crate::system::catch_interrupts;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  qirkat arena tune tournaments/tune.toml")]
pub(super) struct Args {
    /// A tournament file with one engine, and its options under [tune.parameters]
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    #[command(flatten)]
    directory: DirectoryFlags,
    /// Pairs of games, in place of the file's number
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_ROUNDS)))]
    iterations: Option<u32>,
    /// Games at once, in place of the file's number
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_CONCURRENCY)))]
    concurrency: Option<u32>,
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
    catch_interrupts()?;
    let options = args.directory.options(args.file.file_stem().unwrap_or_default(), None);
    let (summary, played) = arena::tune(&tuning, &options)?;
    played.and(if args.json { print_json(&summary) } else { print(summary) })
}
