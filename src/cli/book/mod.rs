//! `qirkat book`.

mod build;
mod check;
mod export;
mod files;
mod show;
mod solve;

use std::process::ExitCode;

use anyhow::Result;

pub(super) use self::files::{read, write};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Make or extend a book from games, results, other books or searches
    Build(build::Args),
    /// List a position's moves with their games, results and scores
    Show(show::Args),
    /// Write a book as PGN, or as openings for the arena
    Export(export::Args),
    /// Find a strategy: one move against every reply, until a search calls each line won
    Solve(solve::Args),
    /// Test a strategy for holes, and its leaves by longer searches and by games
    Check(check::Args),
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    match args.task {
        Task::Build(args) => build::run(&args),
        Task::Show(args) => show::run(&args).map(|()| ExitCode::SUCCESS),
        Task::Export(args) => export::run(&args).map(|()| ExitCode::SUCCESS),
        Task::Solve(args) => solve::run(&args).map(|()| ExitCode::SUCCESS),
        Task::Check(args) => check::run(&args),
    }
}
