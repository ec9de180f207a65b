//! `qirkat analyse`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use serde_json::{Value, json};

use super::UsageError;
use super::other_engine_flags::OtherEngineFlags;
use super::rule_flags::{RuleFlags, name_and_value};
use crate::analysis::{Analyst, Batch, Files, Format, Input, OtherEngine, Output, Totals};
use crate::engine::{EngineState, jobs_or_cores};
use crate::search::Limits;
use crate::system::{catch_interrupts, warn};

const DEFAULT_DEPTH: u32 = 10;
const MULTI_PV: &str = "MultiPV";

#[derive(clap::Args)]
pub(super) struct Args {
    /// FENs, one a line, or games [default: stdin, as with -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to this file, and go on where an earlier run of the same command stopped [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave out the variations of games
    #[arg(long)]
    main_line: bool,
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
    let (limits, launch, lines) = (args.limits(), args.other.launch()?, args.lines()?);
    let start = |_| {
        Ok(match &launch {
            Some(launch) => Analyst::Other(Box::new(OtherEngine::start(
                launch,
                args.options().cloned().collect(),
                lines.unwrap_or(1),
            )?)),
            None => Analyst::Ours(Box::new(args.engine(&limits, lines)?)),
        })
    };
    let engines = (0..jobs_or_cores(args.jobs.map(usize::from))).map(start).collect::<anyhow::Result<_>>()?;
    let input = Input { format: args.format, options: args.rules.options()?, skips_variations: args.main_line };
    let files = Files::new(&args.files)?;
    let (out, size) = (Output::open(args.out.as_deref(), &files, args.settings())?, files.bytes);
    catch_interrupts()?;
    // Rows that go to the terminal are their own progress.
    let bar =
        if args.out.is_none() && io::stdout().is_terminal() { ProgressBar::hidden() } else { progress_bar(size)? };
    let batch = Batch { engines, limits, lists_lines: lines.is_some() };
    let Totals { positions, errors, first_error, .. } = batch.run(input, files, out, |totals| {
        bar.set_position(if size.is_some() { totals.bytes } else { totals.positions });
    })?;
    bar.finish_and_clear();
    if let Some(first) = first_error {
        ensure!(positions > 0, "no position could be {}: {first}", if launch.is_some() { "analysed" } else { "read" });
        warn(format_args!("rows with an error: {errors} of {}; the first is {first}", positions + errors));
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        let depth = self.depth.or((self.nodes.is_none() && move_time.is_none()).then_some(DEFAULT_DEPTH));
        Limits { depth, nodes: self.nodes, move_time, ..Limits::default() }
    }

    /// How many lines are listed, by the flag or by the option.
    fn lines(&self) -> Result<Option<u32>, UsageError> {
        let Some((_, value)) = self.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(MULTI_PV)) else {
            return Ok(self.multipv);
        };
        let lines = value.parse().ok().filter(|&lines| self.multipv.is_none_or(|flag| flag == lines));
        lines
            .map(Some)
            .ok_or_else(|| UsageError(format!("--option: {MULTI_PV} is a number, and the same as any --multipv")))
    }

    /// Those that are not taken for a flag.
    fn options(&self) -> impl Iterator<Item = &(String, String)> {
        self.options.iter().filter(|(name, _)| !name.eq_ignore_ascii_case(MULTI_PV))
    }

    fn engine(&self, limits: &Limits, lines: Option<u32>) -> anyhow::Result<EngineState> {
        let mut engine = EngineState::for_analysis(limits)?;
        for (name, value) in self.options() {
            engine.set_option(name, value).map_err(|error| UsageError(format!("--option: {error}")))?;
        }
        if let Some(lines) = lines {
            let set = engine.set_option(MULTI_PV, &lines.to_string());
            set.map_err(|error| UsageError(format!("--multipv: {error}")))?;
        }
        Ok(engine)
    }

    /// All that decides the output, apart from the input.
    fn settings(&self) -> Value {
        json!({
            "command": "analyse", "--game": self.rules.game, "--rule": self.rules.rules, "--depth": self.limits().depth,
            "--nodes": self.nodes, "--movetime": self.movetime, "--multipv": self.multipv, "--option": self.options,
            "--engine": self.other.command(), "--main-line": self.main_line,
        })
    }
}

/// Counts bytes out of `size`, or else positions.
fn progress_bar(size: Option<u64>) -> anyhow::Result<ProgressBar> {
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
