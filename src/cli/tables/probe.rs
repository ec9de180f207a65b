//! `qirkat tables probe`.

use std::io::{self, Write};

use super::line::print_line;
use super::{Choice, probe_by_proof};
use crate::cli::position_flags::PositionFlags;
use crate::tables::{TableError, Tables, Value};

/// Drawn lines can go on for long, and say little.
const LONGEST_LINE: usize = 200;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    setup: PositionFlags,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let game = args.setup.game(args.choice.rules()?)?;
    let position = game.position();
    if let Some(value) = Value::of_ended(&game) {
        writeln!(io::stdout(), "fen\t{position}\nvalue\t{value}")?;
        return print_line(&game, &game);
    }
    // Tables with huffing are large, and a proof of a few men is quick.
    let is_proved = |tables: Option<&Tables>| {
        let men = position.men().all().len();
        position.rules().huffing
            && men <= probe_by_proof::MOST_MEN
            && tables.is_none_or(|tables| tables.most_men() < men)
    };
    let tables = match args.choice.available()? {
        tables if is_proved(tables.as_ref().ok()) => {
            return probe_by_proof::run(&game, tables.ok().as_ref(), LONGEST_LINE);
        }
        Err(TableError::Unsolvable { .. }) => return probe_by_proof::run(&game, None, LONGEST_LINE),
        tables => tables?,
    };
    let (entry, moves) = (tables.explain(position)?, tables.ranked_moves(&game)?);
    let line = tables.main_line(&game, LONGEST_LINE)?;
    let mut out = io::stdout().lock();
    // The counter or a repetition may overturn what the position alone is worth.
    let is_plain = tables.adjudicate(&game) == Some(entry.value());
    let best = moves.first().filter(|best| !is_plain || best.value != entry.value());
    writeln!(out, "fen\t{position}\nvalue\t{}", best.map_or_else(|| entry.to_string(), ToString::to_string))?;
    for ranked in &moves {
        writeln!(out, "move\t{}\t{ranked}", position.write_move(ranked.played))?;
    }
    print_line(&game, &line)
}
