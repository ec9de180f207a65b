//! `qirkat book check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use indicatif::HumanCount;

use super::files::{BookRules, Jobs, write};
use crate::book_tools::strategy::Check;
use crate::game::Position;
use crate::system::{catch_interrupts, say};

/// No more positions than this are listed for each test.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A book from `qirkat book solve`, or `built-in` with --game
    book: PathBuf,
    #[command(flatten)]
    rules: BookRules,
    /// How many leaves to search ten times as long as the strategy did
    #[arg(long, value_name = "N", default_value_t = 500)]
    searches: usize,
    /// How many leaves to play out
    #[arg(long, value_name = "N", default_value_t = 2000)]
    games: usize,
    /// The winner's nodes a move in those games; the defence has ten times as many
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Decides which leaves are taken
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write the book with the leaves that failed open again, for `qirkat book solve` to close
    #[arg(long, value_name = "BOOK")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let book = args.rules.read(&args.book, &[])?;
    let (standard, root) = book.standard.zip(book.roots.first()).context("the book holds no strategy")?;
    catch_interrupts()?;
    let searchers = args.jobs.searchers()?;
    let check = Check::new(&book, root, standard, &searchers, args.seed);
    let (leaves, mut failed) = (check.leaves(), Vec::new());
    let mut report = |news: String, faults: Vec<Position>| {
        writeln!(io::stdout(), "{news}")?;
        faults.iter().take(MOST_LISTED).try_for_each(|position| writeln!(io::stdout(), "  {position}"))?;
        failed.extend(faults);
        io::Result::Ok(())
    };
    say(format_args!("Following every reply, to {} leaves", HumanCount(leaves as u64)));
    let holes = check.holes()?;
    let length = check.longest_line().map(|plies| format!(" The longest line has {plies} plies.")).unwrap_or_default();
    report(format!("Holes at +{}: {}.{length}", standard.bar, holes.len()), holes)?;

    // A longer search scores a leaf a little higher or lower by chance.
    let (mut scores, least) = (check.scores(args.searches)?, standard.bar - standard.bar / 3);
    scores.sort_by_key(|&(_, score)| score);
    let below = |limit: i16| scores.iter().filter(move |&&(_, score)| score < limit).map(|&(leaf, _)| leaf);
    if let (Some((_, lowest)), Some((_, median))) = (scores.first(), scores.get(scores.len() / 2)) {
        let (count, near, weak) = (scores.len(), below(standard.bar).count(), below(least).count());
        let spread = format!("The median is {median:+}, the lowest {lowest:+}, and {near} are below the bar.");
        report(format!("Leaves below +{least} in {count} longer searches: {weak}. {spread}"), below(least).collect())?;
    }
    let not_won = check.failed_games(args.games, args.nodes)?;
    report(format!("Leaves not won in {} games: {}.", args.games.min(leaves), not_won.len()), not_won)?;
    if let Some(path) = &args.out {
        write(&check.reopened(&failed)?, path)?;
    }
    Ok(if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
