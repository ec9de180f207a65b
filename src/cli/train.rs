//! `qirkat train`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::rule_flags::variant_parser;
use crate::eval::network::Network;
use crate::game::{Rules, Variant};
use crate::search::Settings;
use crate::system::{Quoted, catch_interrupts};
use crate::train::{Fitting, MOST_SAMPLES_IN_A_FILE, Playing, export};

const MOST_SEEDS: u32 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Write one file of labelled positions for each seed; seeds that have their file are skipped
    Play(Play),
    /// Fit a model to labelled positions; the same command goes on from its checkpoint
    Fit(Fit),
    /// Round a checkpoint to a network for the EvalFile option
    Export {
        /// What `train fit` wrote
        checkpoint: PathBuf,
        /// The file to write
        network: PathBuf,
    },
}

#[derive(clap::Args)]
struct Play {
    /// The game
    #[arg(long, ignore_case = true, value_parser = variant_parser())]
    game: Variant,
    /// One seed, or the first and last as in 1-100
    #[arg(long, value_parser = seed_range)]
    seeds: RangeInclusive<u32>,
    /// Positions for each seed
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=i64::from(MOST_SAMPLES_IN_A_FILE)))]
    samples: u32,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Play with this network and not the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// The folder for the files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(clap::Args)]
struct Fit {
    /// The game
    #[arg(long, ignore_case = true, value_parser = variant_parser())]
    game: Variant,
    /// Files of samples, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Written after each epoch, and resumed from if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: PathBuf,
    /// Start from the model in another checkpoint and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the samples
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.004, value_parser = share)]
    rate: f32,
    /// How much of the target comes from the rest of the game, from 0 to 1; the rest is the position's own score
    #[arg(long, default_value_t = 0.8, value_parser = share)]
    outlook: f32,
    /// Decides the first weights and the order of the samples
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

fn seed_range(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last): (u32, u32) = (first.parse()?, last.parse()?);
    ensure!(first <= last && last - first < MOST_SEEDS, "expected a rising range of at most {MOST_SEEDS} seeds");
    Ok(first..=last)
}

fn share(text: &str) -> Result<f32> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).context("expected a number from 0 to 1")
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    catch_interrupts()?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} positions, {eta} left")?;
    let progress = ProgressBar::no_length().with_style(style);
    match args.step {
        Step::Play(args) => play(args, &progress)?,
        Step::Fit(args) => fit(args, &progress)?,
        Step::Export { checkpoint, network } => export(&checkpoint, &network)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn play(args: Play, progress: &ProgressBar) -> Result<()> {
    let mut settings = Settings::default();
    if let Some(path) = &args.network {
        let network =
            Network::read(path).with_context(|| format!("cannot read {}", Quoted(&path.to_string_lossy())))?;
        ensure!(network.board_size == args.game.size(), "the network is not for {}", args.game);
        settings.network = Some(Arc::new(network));
    }
    let (rules, samples_per_seed) = (Rules::new(args.game), args.samples as usize);
    let playing = Playing { rules, settings, nodes: args.nodes, seeds: args.seeds, samples_per_seed, folder: args.out };
    let written = playing.run(progress)?;
    progress.finish_and_clear();
    Ok(writeln!(io::stdout(), "{written} files written, {} there already", playing.seeds.count() - written)?)
}

fn fit(args: Fit, progress: &ProgressBar) -> Result<()> {
    let Fit { game, data, checkpoint, from: start_from, epochs, rate, outlook: outlook_share, seed } = args;
    let fitting = Fitting { game, data, checkpoint, start_from, epochs, rate, outlook_share, seed };
    fitting.run(progress, |epoch, learned, held_out| {
        let line = format!("epoch {epoch} of {epochs}: error {learned:.5}, on held-out samples {held_out:.5}");
        Ok(progress.suspend(|| writeln!(io::stdout(), "{line}"))?)
    })?;
    progress.finish_and_clear();
    Ok(())
}
