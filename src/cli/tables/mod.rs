//! `qirkat tables`.

mod build;
mod line;
mod probe;
mod probe_by_proof;
mod progress;
mod prove;
mod speed;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::rule_flags::RuleFlags;
use crate::game::Rules;
use crate::system::quoted_path;
use crate::tables::tools::default_directory;
use crate::tables::{TableError, Tables};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Build tables, or go on with a build that was cut short
    Build(build::Args),
    /// Count each table's wins, draws and losses
    Census(Choice),
    /// List the positions that take longest to force
    Longest {
        #[command(flatten)]
        choice: Choice,
        /// Leave out those that take fewer plies to the next capture
        #[arg(long, value_name = "PLIES", default_value_t = 1)]
        at_least: u32,
    },
    /// Show the exact value of a position and of each of its moves
    Probe(probe::Args),
    /// Find the exact value of any position under any rules, by a search that ends in the tables if there are any
    Prove(prove::Args),
    #[command(hide = true)]
    Speed(Choice),
    /// Check the files, and their values against the rules
    Verify(verify::Args),
}

/// Which tables are meant.
#[derive(clap::Args)]
struct Choice {
    #[command(flatten)]
    rules: RuleFlags,
    /// The directory of tables [default: qirkat/tables in your data directory]
    #[arg(long, value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,
}

impl Choice {
    fn rules(&self) -> anyhow::Result<Rules> {
        Ok(self.rules.options()?.rules())
    }

    fn directory(&self) -> anyhow::Result<PathBuf> {
        self.dir.clone().or_else(default_directory).context("this user has no data directory; give --dir")
    }

    fn open(&self) -> anyhow::Result<Tables> {
        let rules = self.rules()?;
        Ok(Tables::open(&self.directory()?, &rules)?)
    }

    /// With the built-in ones.
    fn available(&self) -> anyhow::Result<Result<Tables, TableError>> {
        if let Some(directory) = &self.dir {
            ensure!(directory.is_dir(), "there is no directory {}", quoted_path(directory));
        }
        Ok(Tables::available(self.directory().ok().as_deref(), &self.rules()?))
    }

    /// The built-in tables stand in for a per-user directory that has none.
    fn to_list(&self) -> anyhow::Result<Tables> {
        self.open().or_else(|error| if self.dir.is_some() { Err(error) } else { Ok(self.available()??) })
    }
}

/// In bytes.
fn gigabytes(text: &str) -> Result<u64, &'static str> {
    let amount = text.parse().ok().filter(|&amount: &f64| amount >= 0.0);
    amount.map(|amount| (amount * 1e9) as u64).ok_or("expected a number of gigabytes, such as 4")
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.task {
        Task::Build(args) => build::run(&args)?,
        Task::Census(choice) => census(&choice.to_list()?)?,
        Task::Longest { choice, at_least } => longest(&choice.to_list()?, at_least)?,
        Task::Probe(args) => probe::run(&args)?,
        Task::Prove(args) => prove::run(&args)?,
        Task::Speed(choice) => speed::run(&choice)?,
        Task::Verify(args) => verify::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn census(tables: &Tables) -> anyhow::Result<()> {
    let (rows, mut out) = (tables.census()?, io::stdout().lock());
    writeln!(out, "mover\topponent\tpositions\twins\tdraws\tlosses")?;
    for row in rows {
        let (material, positions) = (row.material, row.wins.saturating_add(row.draws).saturating_add(row.losses));
        writeln!(
            out,
            "{}\t{}\t{positions}\t{}\t{}\t{}",
            material.mover, material.opponent, row.wins, row.draws, row.losses
        )?;
    }
    Ok(())
}

fn longest(tables: &Tables, at_least: u32) -> anyhow::Result<()> {
    let (records, mut out) = (tables.longest_positions(at_least)?, io::stdout().lock());
    writeln!(out, "mover\topponent\tvalue\tplies\tfen")?;
    for record in records {
        let record = record?;
        let (material, entry) = (record.material, record.entry);
        writeln!(
            out,
            "{}\t{}\t{}\t{}\t{}",
            material.mover,
            material.opponent,
            entry.value(),
            entry.distance(),
            record.position
        )?;
    }
    Ok(())
}
