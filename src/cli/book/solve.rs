//! `qirkat book solve`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use super::files::{BookRules, Jobs, Saver, write};
use crate::arena::Shard;
use crate::book::{Book, Standard};
use crate::book_tools::strategy::{Progress, Work, hold_to, is_strategy_alone};
use crate::cli::rule_flags::read_game;
use crate::system::{catch_interrupts, quoted_path, say};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: BookRules,
    /// The book to write. If it is there, the work goes on from it
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,
    /// The position, whose mover is to win [default: the book's, or else the start]
    #[arg(long)]
    fen: Option<String>,
    /// The score at which a line ends, in hundredths of a man [default: the book's, or else 300]
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(i16).range(1..=5000))]
    bar: Option<i16>,
    /// The nodes of a search that just reaches the bar [default: the book's, or else 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(10..))]
    nodes: Option<u64>,
    /// Do only the Ith of N parts; `qirkat book build` merges their books
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut book = if args.out.exists() {
        args.rules.read(&args.out, &[])?.into_owned()
    } else {
        Book::new(args.rules.options()?.rules())
    };
    let given = *read_game(book.rules, args.fen.as_slice(), &[])?.position();
    let root = book.roots.first().copied().unwrap_or(given);
    // A finished strategy is trimmed of all else.
    ensure!(
        is_strategy_alone(&mut book) && (args.fen.is_none() || root.repeats(&given)),
        "{} holds something other than a strategy for this position; give another --out",
        quoted_path(&args.out)
    );
    let usual = book.standard.unwrap_or(Standard { bar: 300, nodes: 100_000 });
    let standard = Standard { bar: args.bar.unwrap_or(usual.bar), nodes: args.nodes.unwrap_or(usual.nodes) };
    hold_to(&mut book, standard);
    catch_interrupts()?;
    let (searchers, saver) = (args.jobs.searchers()?, Saver::new(&book, &args.out)?);
    let advanced = |book: &Book, &Progress { open, done }: &Progress| {
        let moves = HumanCount(book.move_count() as u64);
        saver.advance(book, || format!("{moves} moves so far, {open} positions open, about {:.1}% done", 100.0 * done))
    };
    let work = Work { root, standard, searchers: &searchers, advanced: &advanced };
    let outcome = match args.shard {
        Some(shard) => work.close_part(&mut book, &|key| shard.has(key)),
        None => work.close(&mut book),
    };
    write(&book, &args.out)?;
    outcome?;
    let (part, positions) = (if args.shard.is_some() { "This part" } else { "Every line" }, book.position_count());
    say(format_args!(
        "{part} closes at +{}, with {} positions in the book",
        standard.bar,
        HumanCount(positions as u64)
    ));
    Ok(())
}
