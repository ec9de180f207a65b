//! `qirkat arena`: one file for each of its subcommands.

mod check;
mod compare;
mod directory_flags;
mod openings;
mod output;
mod report;
mod run;
mod sprt_flags;
mod stats;
mod tune;
mod values;

use std::process::ExitCode;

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
