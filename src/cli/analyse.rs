//! `qirkat analyse`.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::UsageError;
use super::other_engine_flags::OtherEngineFlags;
use super::rule_flags::{RuleFlags, name_and_value};
use crate::analysis::{Analyst, Batch, Format, Input, OtherEngine, Totals};
use crate::engine::Engine;
use crate::search::Limits;
use crate::system::{Quoted, catch_interrupts, warn};

const DEFAULT_DEPTH: u32 = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    /// FENs, one a line, or games [default: stdin, as with -]
    file: Option<PathBuf>,
    /// What the input holds [default: what its first line looks like]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Search this many plies deep [default: 10, if there is no other limit]
    #[arg(long, value_name = "PLIES")]
    depth: Option<u32>,
    /// Search this many positions
    #[arg(long)]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// List the best N lines under the key "lines"
    #[arg(long, value_name = "N")]
    multipv: Option<u32>,
    /// How many positions are searched at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Set an option of each engine, as in Hash=64 or TablePath=DIR; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    #[command(flatten)]
    other: OtherEngineFlags,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let jobs = args.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let limits = args.limits();
    let (launch, lines) = (args.other.launch()?, args.multipv.unwrap_or(1).max(1));
    let hire = |_| {
        Ok(match &launch {
            Some(launch) => Analyst::Other(Box::new(OtherEngine::start(launch, args.options.clone(), lines)?)),
            None => Analyst::Ours(Box::new(args.engine(&limits)?)),
        })
    };
    let engines = (0..jobs).map(hire).collect::<anyhow::Result<_>>()?;
    let (input, size) = args.input()?;
    catch_interrupts()?;
    let bar = progress_bar(size)?;
    let batch = Batch { engines, limits, lists_lines: args.multipv.is_some() };
    let Totals { positions, errors, .. } = batch.run(input, &mut BufWriter::new(io::stdout().lock()), |totals| {
        bar.set_position(if size.is_some() { totals.bytes } else { totals.positions });
    })?;
    bar.finish_and_clear();
    ensure!(
        errors == 0 || positions > 0,
        "no position could be {}; the rows say why",
        if launch.is_some() { "analysed" } else { "read" }
    );
    if errors > 0 {
        warn(format_args!("rows with an error: {errors} of {}", positions + errors));
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        let depth = self.depth.or((self.nodes.is_none() && move_time.is_none()).then_some(DEFAULT_DEPTH));
        Limits { depth, nodes: self.nodes, move_time, ..Limits::default() }
    }

    fn engine(&self, limits: &Limits) -> anyhow::Result<Engine> {
        let mut engine = Engine::new()?;
        engine.set_option("Contempt", "0")?;
        // The table is cleared for each position, and clearing a large one takes longer than a short search.
        let is_short = limits.depth.is_some_and(|plies| plies <= 8)
            || limits.nodes.is_some_and(|nodes| nodes <= 50_000)
            || limits.move_time.is_some_and(|time| time <= Duration::from_millis(10));
        if is_short {
            engine.set_option("Hash", "1")?;
        }
        for (name, value) in &self.options {
            engine.set_option(name, value).map_err(|error| UsageError(format!("--option: {error}")))?;
        }
        if let Some(lines) = self.multipv {
            let set = engine.set_option("MultiPV", &lines.to_string());
            set.map_err(|error| UsageError(format!("--multipv: {error}")))?;
        }
        Ok(engine)
    }

    /// With its size, if that is known.
    fn input(&self) -> anyhow::Result<(Input, Option<u64>)> {
        let (format, options) = (self.format, self.rules.options()?);
        let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok((Input { bytes: Box::new(io::stdin()), format, options }, None));
        };
        let name = path.to_string_lossy();
        let file = File::open(path).with_context(|| format!("cannot open {}", Quoted(&name)))?;
        let about = file.metadata()?;
        ensure!(!about.is_dir(), "{} is a directory, and not a file of FENs or PGN", Quoted(&name));
        let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        let format = format.or(is_pgn.then_some(Format::Pgn));
        Ok((Input { bytes: Box::new(file), format, options }, about.is_file().then_some(about.len())))
    }
}

/// Counts bytes out of `size`, or else positions. Rows that go to the terminal are their own progress.
fn progress_bar(size: Option<u64>) -> anyhow::Result<ProgressBar> {
    if io::stdout().is_terminal() || !io::stderr().is_terminal() {
        return Ok(ProgressBar::hidden());
    }
    let (bar, template) = match size {
        Some(bytes) => (ProgressBar::new(bytes), "{wide_bar} {percent:>3}% in {elapsed}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} positions in {elapsed}, {rate} a second"),
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.0}", state.per_sec());
    };
    Ok(bar
        .with_style(ProgressStyle::with_template(template)?.with_key("rate", rate))
        .with_finish(ProgressFinish::AndClear))
}
