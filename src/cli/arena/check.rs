//! `qirkat arena check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;

use super::values::word_parser;
use crate::arena::{Grade, TournamentConfig, check};
use crate::cli::rule_flags::RuleFlags;
use crate::engine_process::Launch;
use crate::protocol::Dialect;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    /// The protocol that the engine speaks
    #[arg(long, default_value = "uci", ignore_case = true, value_parser = word_parser::<Dialect>())]
    protocol: Dialect,
    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = TournamentConfig::read_timeout)]
    timeout: f64,
    /// The engine's program and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let launch = Launch::of_command(&args.command, args.protocol).context("the command is empty")?;
    let launch = Launch { timeout: Duration::from_secs_f64(args.timeout), ..launch };
    let tell = |grade: Grade, title: &str, flaw: Option<&str>| {
        let flaw = flaw.map(|flaw| format!(": it {flaw}")).unwrap_or_default();
        writeln!(io::stdout(), "{grade:<5} {title}{flaw}")
    };
    let can_play = check(&launch, args.rules.options()?.rules(), tell)?;
    writeln!(io::stdout(), "\nThe engine {} play in a tournament.", if can_play { "can" } else { "cannot" })?;
    Ok(if can_play { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
