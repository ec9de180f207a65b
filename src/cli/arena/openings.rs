//! `qirkat arena openings`.

use clap::value_parser;
use serde::Serialize;

use super::output::print;
use crate::arena::{LONGEST_OPENING, MOST_ROUNDS, Screen, generate_openings, opening_line};
use crate::cli::rule_flags::RuleFlags;
use crate::game::Game;
use crate::record::Version;
use crate::system::warn;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    /// How many; more only adds to the end
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=i64::from(MOST_ROUNDS)))]
    count: u32,
    /// The same seed gives the same openings, here and in a tournament
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Their length, before any captures that are then due [default: as short as there are enough of]
    #[arg(long, value_parser = value_parser!(u32).range(0..=i64::from(LONGEST_OPENING)))]
    plies: Option<u32>,
    /// Keep only those that Qirkat finds level and lively in a search of so many nodes; --count counts those kept
    #[arg(long, value_name = "NODES", value_parser = value_parser!(u64).range(1..))]
    screen: Option<u64>,
    /// The largest score that --screen keeps, in hundredths of a man
    #[arg(long, value_name = "SCORE", requires = "screen", default_value_t = 40)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    within: u32,
    /// The least score that --screen keeps, for openings that lean one way, as in --beyond 50 --within 85
    #[arg(long, value_name = "SCORE", requires = "screen", default_value_t = 0)]
    beyond: u32,
    /// Print a JSON object for each, in place of a line of an openings file
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Opening {
    version: Version<1>,
    start_fen: String,
    moves: Vec<String>,
    fen: String,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let Args { beyond, within, .. } = args;
    anyhow::ensure!(beyond <= within, "no score is both beyond {beyond} and within {within}; give a larger --within");
    let (rules, mut found) = (args.rules.options()?.rules(), 0);
    let keep = |opening: &Game| {
        found += 1;
        print(if args.json { json_line(opening)? } else { opening_line(opening) } + "\n")
    };
    match args.screen {
        Some(nodes) => Screen { nodes, beyond, within }.generate(rules, args.seed, args.plies, args.count, keep)?,
        None => generate_openings(rules, args.seed, args.plies, args.count, keep)?,
    }
    if found < args.count {
        let (count, such) = (args.count, if args.screen.is_some() { " that pass --screen" } else { "" });
        warn(format_args!("only {found} of the {count} openings were found: there are too few distinct ones{such}"));
    }
    Ok(())
}

fn json_line(opening: &Game) -> serde_json::Result<String> {
    let (start, fen) = (opening.start(), opening.position().to_string());
    let moves = start.write_line(opening.moves());
    serde_json::to_string(&Opening { version: Version, start_fen: start.to_string(), moves, fen })
}
