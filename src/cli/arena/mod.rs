//! `qirkat arena`: one file for each of its subcommands.

mod check;
mod compare;
mod directory_flags;
mod openings;
mod report;
mod run;
mod sprt_flags;
mod stats;
mod tune;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::option::{Word, read_word};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Play a tournament, or resume it
    Run(Box<run::Args>),
    /// Tune an engine's numeric options by SPSA, or resume that
    Tune(tune::Args),
    /// Show the standings and statistics of a tournament, or of its shards
    Report(report::Args),
    /// Set tournaments under different games or rules side by side
    Compare(compare::Args),
    /// Work out Elo and an SPRT from counts of results
    Stats(stats::Args),
    /// Test whether an engine can play in a tournament
    Check(check::Args),
    /// Print the openings that a seed gives
    Openings(openings::Args),
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.task {
        Task::Run(args) => run::run(*args)?,
        Task::Tune(args) => tune::run(args)?,
        Task::Report(args) => report::run(args)?,
        Task::Compare(args) => compare::run(args)?,
        Task::Stats(args) => stats::run(args)?,
        Task::Check(args) => return check::run(args),
        Task::Openings(args) => openings::run(args)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn word_parser<W: Word + Send + Sync>() -> impl TypedValueParser<Value = W> {
    PossibleValuesParser::new(W::words()).try_map(|word| read_word::<W>(&word))
}

fn print(text: impl std::fmt::Display) -> anyhow::Result<()> {
    Ok(io::stdout().write_all(text.to_string().as_bytes())?)
}

fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string(value)? + "\n")
}

/// So many numbers with commas between.
fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let read: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    read.and_then(|numbers| numbers.try_into().ok()).ok_or(format!("expected {N} numbers with commas between"))
}
