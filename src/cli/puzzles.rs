//! `qirkat puzzles`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::judging_flags::{CrewFlags, open_games};
use super::rule_flags::RuleFlags;
use crate::analysis::{PuzzleFinder, Source};
use crate::game::mix;
use crate::record::{Kept, read_game};
use crate::system::{catch_interrupts, warn};

/// Self-play gives up after this many games in a row without a new puzzle.
const MOST_BARREN_GAMES: u64 = 300;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Games to look through; - is stdin [default: the engine plays its own]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Stop after this many puzzles [default: 10, or all in the file]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Decides the games that the engine plays
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Search this many positions to be sure of a puzzle
    #[arg(long, default_value_t = 400_000, value_parser = value_parser!(u64).range(10_000..))]
    nodes: u64,
    #[command(flatten)]
    crew: CrewFlags,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let (options, mut finder) = (args.rules.options()?, PuzzleFinder::new(args.crew.crew()?, args.nodes));
    let mut cursor = args.file.as_deref().map(open_games).transpose()?;
    let (is_self_play, wanted) = (cursor.is_none(), args.count.or(cursor.is_none().then_some(10)));
    catch_interrupts()?;
    let template =
        if wanted.is_some() { "{wide_bar} {pos}/{len} puzzles, {msg}" } else { "{spinner} {pos} puzzles, {msg}" };
    let bar = ProgressBar::new(wanted.unwrap_or(0)).with_style(ProgressStyle::with_template(template)?);
    let mut seeds = (0..).map(|number: u64| mix(args.seed).wrapping_add(number));
    let mut sources = std::iter::from_fn(|| {
        let Some(cursor) = &mut cursor else {
            return Some(Source::SelfPlay { rules: options.rules(), seed: seeds.next()? });
        };
        loop {
            match read_game(cursor, options, Kept::Moves)? {
                Ok(game) => return Some(Source::Given(Box::new(game.pgn.game))),
                Err(error) => bar.suspend(|| warn(format_args!("a game is left out: {error}"))),
            }
        }
    });
    let (mut games, mut barren, mut found) = (0_u64, 0, 0);
    while Some(found) != wanted && (barren < MOST_BARREN_GAMES || !is_self_play) {
        let batch: Vec<Source> = sources.by_ref().take(finder.batch_size()).collect();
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
        bar.suspend(|| finder.crew.take_warnings().into_iter().for_each(warn));
        bar.set_position(found);
        bar.set_message(format!("{games} games"));
    }
    bar.finish_and_clear();
    cursor.map_or(Ok(()), |cursor| cursor.finish()).context("the input cannot be read")?;
    ensure!(games > 0, "the input holds no game that can be read");
    if wanted.map_or(found == 0, |wanted| found < wanted) {
        warn(format_args!("puzzles found: {found}; games looked through: {games}"));
    }
    Ok(ExitCode::SUCCESS)
}
