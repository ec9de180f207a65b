//! `qirkat tables prove`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, anyhow, ensure};
use indicatif::HumanCount;

use super::progress::{Counter, tell};
use super::{Choice, gigabytes};
use crate::cli::position_flags::PositionFlags;
use crate::game::{Game, Position, Rules};
use crate::proof::{Budget, ProofError, ProofNumbers, Prover, ValueInGame};
use crate::search::STACK_BYTES;
use crate::system::catch_interrupts;
use crate::tables::{Tables, Value};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    setup: PositionFlags,
    /// Give up after searching this many positions outside the tables
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    /// The most memory to take besides the tables, in GB
    #[arg(long, value_name = "GB", default_value = "1", value_parser = gigabytes)]
    memory: u64,
    /// How many threads search; with one, the same command always finds the same proof [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// Keep the work in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Play each value out under the rules, with code that shares nothing else with the prover
    #[arg(long)]
    check: bool,
    /// Give only the position's value, and not that of each move
    #[arg(long)]
    value_only: bool,
    /// Write the winning moves of a won position as a book
    #[arg(long, value_name = "BOOK")]
    book: Option<PathBuf>,
    /// The most choices in that book; those that took the most work are kept
    #[arg(long, value_name = "N", default_value_t = 7000, requires = "book")]
    book_moves: usize,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (game, tables) = (args.setup.game(args.choice.rules()?)?, args.choice.available()?.ok());
    let (position, positions) = (game.position(), args.positions.unwrap_or(u64::MAX));
    let budget = Budget {
        memory: args.memory,
        positions,
        threads: args.threads.map_or_else(rayon::current_num_threads, usize::from),
        checkpoint: args.checkpoint.clone(),
    };
    with_prover(position.rules(), tables.as_ref(), budget, |prover| {
        let least_limit = print_values(args, &game, prover)?.saturating_add(position.quiet_plies());
        let positions = HumanCount(prover.positions());
        tell(&format!(
            "Searched {positions} positions outside the tables. These values hold for any QuietLimit from {least_limit}"
        ));
        args.book.as_ref().map_or(Ok(()), |path| write_book(path, position, args.book_moves, prover))
    })
}

fn write_book(path: &Path, position: &Position, most_moves: usize, prover: &mut Prover) -> anyhow::Result<()> {
    ensure!(prover.value(position)? == Value::Win, "only a win has a book");
    crate::cli::book::write(&prover.book(position, most_moves)?, path)
}

/// Runs a job with a prover, and saves the checkpoint however the job ends.
pub(super) fn with_prover(
    rules: &Rules,
    tables: Option<&Tables>,
    budget: Budget,
    job: impl FnOnce(&mut Prover) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    catch_interrupts()?;
    let (counter, has_checkpoint) = (Counter::new(), budget.checkpoint.is_some());
    let run = || {
        let watcher = |positions, ProofNumbers { proof, disproof }| {
            let positions = HumanCount(positions);
            counter.show(&format!(
                "{positions} positions searched, proof number {proof:.1e}, disproof number {disproof:.1e}"
            ));
        };
        let mut prover = Prover::open(rules, tables, budget, &watcher)?;
        let outcome = job(&mut prover);
        // A bad file may be the very reason why the proof gave up.
        if let Some(fault) = tables.and_then(Tables::take_fault) {
            tell(&format!("warning: {fault}"));
        }
        prover.save()?;
        let has_stopped = |error: &anyhow::Error| {
            matches!(error.downcast_ref(), Some(ProofError::GaveUp { .. } | ProofError::Interrupted(_)))
        };
        if outcome.as_ref().is_err_and(has_stopped) {
            counter.repeat();
        }
        if has_checkpoint && outcome.as_ref().is_err_and(has_stopped) {
            tell(&format!(
                "Stopped after {} positions. The same command goes on from here",
                HumanCount(prover.positions())
            ));
        }
        outcome
    };
    thread::scope(|scope| {
        let prover = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
        prover.context("cannot start the prover's thread")?.join().map_err(|_| anyhow!("the prover failed"))?
    })
}

/// Returns the longest distance that the values rest on.
fn print_values(args: &Args, game: &Game, prover: &mut Prover) -> anyhow::Result<u32> {
    let (position, mut longest_checked) = (game.position(), 0);
    let mut value_of = |game: &Game| -> Result<ValueInGame, ProofError> {
        let (position, value) = (game.position(), prover.value(game.position())?);
        if args.check {
            let checked = prover.check(position, value)?;
            longest_checked = longest_checked.max(checked.longest_distance);
            tell(&format!("Checked the {value} at {position}, in {} positions", HumanCount(checked.positions)));
        }
        Ok(ValueInGame::new(game, value, if args.check { longest_checked } else { prover.longest_distance() }))
    };
    writeln!(io::stdout(), "fen\t{position}\nvalue\t{}", value_of(game)?)?;
    for (name, played) in position.named_moves().into_iter().filter(|_| !args.value_only) {
        writeln!(io::stdout(), "move\t{name}\t{}", -value_of(&game.after(played))?)?;
    }
    Ok(if args.check { longest_checked } else { prover.longest_distance() })
}
