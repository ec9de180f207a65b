//! `qirkat book export`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use anyhow::Result;

use super::files::Place;
use crate::arena::opening_line;
use crate::book_tools::export::{as_study, openings};
use crate::game::Game;

const OPENING_PLIES: usize = 8;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A game with variations for each position that the book begins from
    Pgn,
    /// A line for each position in which the book ends, for `qirkat arena run --openings`
    Openings,
}

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    place: Place,
    /// What to write
    #[arg(long, default_value = "pgn")]
    format: Format,
    /// End each line after this many plies [default: 8 for openings, and no limit for PGN]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (book, game) = args.place.open()?;
    let starts = if args.place.names_a_position() {
        vec![game]
    } else {
        book.roots.iter().copied().map(Game::from_position).collect()
    };
    let (mut out, mut met) = (BufWriter::new(io::stdout().lock()), HashSet::new());
    for start in &starts {
        match args.format {
            Format::Pgn => {
                let study = as_study(&book, start.position(), args.plies.unwrap_or(usize::MAX), &mut met);
                out.write_all(study.to_pgn().as_bytes())?;
            }
            Format::Openings => {
                let mut lines = openings(&book, start, args.plies.unwrap_or(OPENING_PLIES));
                lines.try_for_each(|line| writeln!(out, "{}", opening_line(&line)))?;
            }
        }
    }
    Ok(out.flush()?)
}
