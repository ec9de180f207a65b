//! `qirkat puzzles`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::judging_flags::JudgingFlags;
use super::rule_flags::RuleFlags;
use crate::analysis::{Files, FoundGame, PuzzleFinder, Source};
use crate::game::mix;
use crate::record::Kept;
use crate::system::{catch_interrupts, warn};

/// Self-play gives up after this many games in a row without a new puzzle.
const MOST_BARREN_GAMES: u64 = 300;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Games to look through; - is stdin [default: the engine plays its own]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Stop after this many puzzles [default: 10, or all in the files]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Decides the games that the engine plays
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "files")]
    seed: u64,
    /// Search this many positions to be sure of a puzzle
    #[arg(long, default_value_t = 400_000, value_parser = value_parser!(u64).range(10_000..))]
    nodes: u64,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let (options, is_self_play) = (args.rules.options()?, args.files.is_empty());
    let mut finder = PuzzleFinder::new(args.judging.judges(args.judging.jobs())?, args.nodes);
    let wanted = args.count.or(is_self_play.then_some(10));
    catch_interrupts()?;
    let template =
        if wanted.is_some() { "{wide_bar} {pos}/{len} puzzles, {msg}" } else { "{spinner} {pos} puzzles, {msg}" };
    let bar = ProgressBar::new(wanted.unwrap_or(0)).with_style(ProgressStyle::with_template(template)?);
    let mut sources: Box<dyn Iterator<Item = Result<Source>>> = if is_self_play {
        let seeds = (0..).map(|number: u64| mix(args.seed).wrapping_add(number));
        Box::new(seeds.map(|seed| Ok(Source::SelfPlay { rules: options.rules(), seed })))
    } else {
        let source = |found: FoundGame| {
            let game = found.searchable().map_err(|cause| found.origin.blame(cause));
            let left_out = |error| bar.suspend(|| warn(format_args!("a game is left out: {error}")));
            game.map(|game| Source::Given(Box::new(game.pgn.game.clone()))).map_err(left_out).ok()
        };
        let games = Files::new(&args.files)?.games(options, Kept::Moves);
        Box::new(games.filter_map(move |found| found.map(source).transpose()))
    };
    let (mut games, mut barren, mut found) = (0_u64, 0, 0);
    while Some(found) != wanted && (barren < MOST_BARREN_GAMES || !is_self_play) {
        let batch: Vec<Source> = sources.by_ref().take(finder.batch_size()).collect::<Result<_>>()?;
        if batch.is_empty() {
            break;
        }
        for puzzles in finder.find(&batch)? {
            (games, barren) = (games + 1, if puzzles.is_empty() { barren + 1 } else { 0 });
            for puzzle in puzzles
                .iter()
                .take(wanted.map_or(usize::MAX, |wanted| (wanted - found).try_into().unwrap_or(usize::MAX)))
            {
                let line = serde_json::to_string(puzzle)?;
                bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
                found += 1;
            }
        }
        bar.suspend(|| finder.judges.take_warnings().into_iter().for_each(warn));
        bar.set_position(found);
        bar.set_message(format!("{games} games"));
    }
    bar.finish_and_clear();
    ensure!(games > 0, "the input holds no game that can be read");
    if wanted.map_or(found == 0, |wanted| found < wanted) {
        warn(format_args!("puzzles found: {found}; games looked through: {games}"));
    }
    Ok(ExitCode::SUCCESS)
}
