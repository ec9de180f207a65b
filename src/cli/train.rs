//! `qirkat train`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::rule_flags::{RuleFlags, name_and_value, variant_parser};
use crate::eval::network::Network;
use crate::game::{Position, Rules, Variant};
use crate::record::read_fens;
use crate::search::Settings;
use crate::system::{catch_interrupts, quoted_path, read_text};
use crate::tables::Tables;
use crate::train::{Fitting, MOST_SAMPLES_IN_A_FILE, Playing, SelfPlaySettings, Teacher, export};

const MOST_MIB_LEFT_OUT: u64 = 256;
const MOST_SEEDS: u32 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Write one file of self-play positions for each seed; seeds that have a sound file are skipped
    Play(Play),
    /// Like `play`, but for random positions, labelled by tables
    Label {
        #[command(flatten)]
        files: Files,
        /// The folder of tables
        #[arg(long, value_name = "DIR")]
        tables: PathBuf,
    },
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
struct Files {
    /// The game
    #[arg(long, ignore_case = true, value_parser = variant_parser())]
    game: Variant,
    /// Change one rule, as in Huffing=true; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = name_and_value)]
    rules: Vec<(String, String)>,
    /// One seed, or the first and last as in 1-100
    #[arg(long, value_parser = seed_range)]
    seeds: RangeInclusive<u32>,
    /// Positions for each seed
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=i64::from(MOST_SAMPLES_IN_A_FILE)))]
    samples: u32,
    /// The folder for the files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Files {
    fn rules(&self) -> Result<Rules> {
        Ok(RuleFlags { game: self.game, rules: self.rules.clone() }.options()?.rules())
    }
}

#[derive(clap::Args)]
struct Play {
    #[command(flatten)]
    files: Files,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Begin games only where the search scores within this many hundredths of a man of zero
    #[arg(long, default_value_t = 50, value_name = "SCORE", value_parser = value_parser!(u32).range(0..=32_767))]
    even: u32,
    /// Take up to this many men of each side off the board before a game, so that more games are endings
    #[arg(long, default_value_t = 0, value_name = "MEN", value_parser = value_parser!(u32).range(0..=9))]
    thin: u32,
    /// From each position of a game, also follow this many short lines of poor moves, with a twelfth of the nodes
    #[arg(long, default_value_t = 0, value_name = "COUNT", value_parser = value_parser!(u32).range(0..=100))]
    branches: u32,
    /// Play with this network and not the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Let the search use the tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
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
    /// Start from this network and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Never learn these positions: FENs, each first on its line, or a table with the heading `fen`; may be repeated
    #[arg(long, value_name = "FILE")]
    leave_out: Vec<PathBuf>,
    /// Passes over the samples
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.004, value_parser = share)]
    rate: f32,
    /// How much of the target comes from the rest of the game, from 0 to 1; the rest is the position's own score
    #[arg(long, default_value_t = 0.8, value_parser = share)]
    outlook: f32,
    /// How much of the target is the evaluation by the --from network, from 0 to 1, so that few samples can refine it
    #[arg(long, default_value_t = 0.0, value_parser = share, requires = "from")]
    keep: f32,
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
        Step::Label { files, tables } => {
            let tables = Tables::open(&tables, &files.rules()?)?;
            write_files(files, Teacher::Tables(Box::new(tables)), &progress)?;
        }
        Step::Fit(args) => fit(args, &progress)?,
        Step::Export { checkpoint, network } => export(&checkpoint, &network)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", quoted_path(path))
}

fn read_network(path: &Path, game: Variant) -> Result<Network> {
    let network = Network::read(path).with_context(|| cannot_read(path))?;
    ensure!(network.board_size == game.size(), "{} is not a network for {game}", quoted_path(path));
    Ok(network)
}

fn play(args: Play, progress: &ProgressBar) -> Result<()> {
    let (game, rules, mut search) = (args.files.game, args.files.rules()?, Settings::default());
    search.network = args.network.map(|path| read_network(&path, game)).transpose()?.map(Arc::new);
    search.tables = args.tables.map(|folder| Tables::open(&folder, &rules)).transpose()?.map(Arc::new);
    let settings =
        SelfPlaySettings { search, nodes: args.nodes, even: args.even, thin: args.thin, branches: args.branches };
    write_files(args.files, Teacher::Search(settings), progress)
}

fn write_files(files: Files, teacher: Teacher, progress: &ProgressBar) -> Result<()> {
    let (rules, samples_per_seed) = (files.rules()?, files.samples as usize);
    let playing = Playing { rules, teacher, seeds: files.seeds, samples_per_seed, folder: files.out };
    let written = playing.run(progress)?;
    progress.finish_and_clear();
    Ok(writeln!(io::stdout(), "{written} files written, {} there already", playing.seeds.count() - written)?)
}

fn read_positions(path: &Path, game: Variant) -> Result<Vec<Position>> {
    let text = read_text(path, MOST_MIB_LEFT_OUT).with_context(|| cannot_read(path))?;
    let positions = read_fens(&text, Rules::new(game)).with_context(|| cannot_read(path))?;
    ensure!(!positions.is_empty(), "{} holds no positions", quoted_path(path));
    Ok(positions)
}

fn fit(args: Fit, progress: &ProgressBar) -> Result<()> {
    let Fit { game, data, checkpoint, from, leave_out, epochs, rate, outlook: outlook_share, keep: kept_share, seed } =
        args;
    let start_from = from.map(|path| read_network(&path, game)).transpose()?;
    let mut left_out = Vec::new();
    for path in &leave_out {
        left_out.append(&mut read_positions(path, game)?);
    }
    let fitting =
        Fitting { game, data, checkpoint, start_from, left_out, epochs, rate, outlook_share, kept_share, seed };
    fitting.run(progress, |epoch, learned, held_out| {
        let line = format!("epoch {epoch} of {epochs}: error {learned:.5}, on held-out samples {held_out:.5}");
        Ok(progress.suspend(|| writeln!(io::stdout(), "{line}"))?)
    })?;
    progress.finish_and_clear();
    Ok(())
}
