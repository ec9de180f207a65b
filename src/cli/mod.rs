//! The command line: one file for each subcommand.

mod analyse;
mod arena;
mod book;
mod completions;
mod diagram;
mod encoding_flag;
mod judging_flags;
mod opponent_flags;
mod other_engine_flags;
mod play;
mod position_flags;
mod puzzles;
mod review;
mod rule_flags;
#[cfg(feature = "web")]
mod serve;
mod tables;
mod train;
mod xboard;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::encoding_flag::WithEncoding;
use crate::analysis::bench;
use crate::engine_process::{Launch, split_command};
use crate::protocol::Dialect;
use crate::system::{Interrupted, Quoted};

const WRONG_USAGE: u8 = 2;
const INTERRUPTED: u8 = 130;

/// An engine for alquerque and Surakarta.
///
/// With no arguments it speaks UCI or UGI on stdin and stdout; type `help` there for the commands.
#[derive(Parser)]
#[command(name = "qirkat", version)]
struct CommandLine {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Search many positions and write one JSON line for each
    Analyse(WithEncoding<analyse::Args>),
    /// Play and report tournaments between engines
    Arena(WithEncoding<arena::Args>),
    /// Build, read and check opening books
    Book(WithEncoding<book::Args>),
    /// Print the script that completes these commands in a shell
    Completions(completions::Args),
    /// Search a fixed suite of positions; the last line is `N nodes M nps`
    Bench {
        /// Search no deeper than this
        #[arg(long)]
        depth: Option<u32>,
    },
    /// Draw a position as SVG
    Diagram(diagram::Args),
    /// Play a game in the terminal
    Play(WithEncoding<play::Args>),
    /// Find positions where one move wins and no other does
    Puzzles(WithEncoding<puzzles::Args>),
    /// Mark the inaccuracies, mistakes and blunders in games
    Review(WithEncoding<review::Args>),
    /// Serve a board to the browser
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// Build, check and read tables of exact values
    Tables(tables::Args),
    /// Make a network: self-play, fitting and export
    Train(WithEncoding<train::Args>),
    /// Play a game in XBoard
    Xboard(xboard::Args),
}

/// Flags that clap accepts but that make no sense; the program exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// The whole `qirkat` program. It is public only for the binary's sake.
pub fn run_command_line() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    let finished = match CommandLine::parse().task {
        None => crate::frontend::stdio::serve().map(|()| ExitCode::SUCCESS),
        Some(Task::Analyse(args)) => analyse::run(args.applied()),
        Some(Task::Arena(args)) => arena::run(args.applied()),
        Some(Task::Book(args)) => book::run(args.applied()),
        Some(Task::Completions(args)) => completions::run(args),
        Some(Task::Bench { depth }) => bench(depth.unwrap_or(u32::MAX), &mut io::stdout()).map(|()| ExitCode::SUCCESS),
        Some(Task::Diagram(args)) => diagram::run(&args),
        Some(Task::Play(args)) => play::run(args.applied()),
        Some(Task::Puzzles(args)) => puzzles::run(args.applied()),
        Some(Task::Review(args)) => review::run(args.applied()),
        #[cfg(feature = "web")]
        Some(Task::Serve(args)) => serve::run(args),
        Some(Task::Tables(args)) => tables::run(args),
        Some(Task::Train(args)) => train::run(args.applied()),
        Some(Task::Xboard(args)) => xboard::run(args),
    };
    finished.unwrap_or_else(|error| report(&error))
}

fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // With stderr closed too there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    if error.chain().any(|cause| cause.is::<Interrupted>()) {
        ExitCode::from(INTERRUPTED)
    } else if error.is::<UsageError>() {
        ExitCode::from(WRONG_USAGE)
    } else {
        ExitCode::FAILURE
    }
}

/// The engine that `--engine` or `--ugi-engine` names.
fn launch_of(command: &str, dialect: Dialect) -> Result<Launch, UsageError> {
    let launch = split_command(command, Path::new("")).and_then(|words| Launch::of_command(&words, dialect));
    launch.ok_or_else(|| UsageError(format!("{} is not a command", Quoted(command))))
}
