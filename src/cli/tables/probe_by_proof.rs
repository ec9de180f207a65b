//! `qirkat tables probe` where no tables hold the position.

use std::io::{self, Write};

use anyhow::ensure;

use super::line::print_line;
use super::prove::with_prover;
use crate::game::Game;
use crate::proof::{Budget, ProofError, Prover, ValueInGame};
use crate::tables::{Tables, Value};

pub(super) const MOST_MEN: u32 = 8;
const MEMORY: u64 = 1_000_000_000;

pub(super) fn run(game: &Game, tables: Option<&Tables>, most_plies: usize) -> anyhow::Result<()> {
    let (position, men) = (game.position(), game.position().men().all().len());
    ensure!(
        men <= MOST_MEN,
        "these rules have no tables, and a probe proves only up to {MOST_MEN} men; try `qirkat tables prove`"
    );
    let budget =
        Budget { memory: MEMORY, positions: u64::MAX, threads: rayon::current_num_threads(), checkpoint: None };
    with_prover(position.rules(), tables, budget, |prover| {
        let mut value_of = |game: &Game| -> Result<ValueInGame, ProofError> {
            Ok(ValueInGame::new(game, prover.value(game.position())?, prover.longest_distance()))
        };
        writeln!(io::stdout(), "fen\t{position}\nvalue\t{}", value_of(game)?)?;
        let mut moves = Vec::new();
        for (name, played) in position.named_moves() {
            moves.push((name, -value_of(&game.after(played))?));
        }
        moves.sort_by_key(|(_, in_game)| -in_game.value);
        for (name, value) in moves {
            writeln!(io::stdout(), "move\t{name}\t{value}")?;
        }
        let value = prover.value(position)?;
        print_line(game, &main_line(prover, game, value, most_plies)?)
    })
}

/// Plays on from a position of this value, with moves that keep it.
fn main_line(prover: &mut Prover, game: &Game, mut value: Value, most_plies: usize) -> Result<Game, ProofError> {
    let mut line = game.clone();
    while line.outcome().is_none() && line.moves().len() < game.moves().len() + most_plies {
        let played = match value {
            Value::Loss => prover.hardest_defence(line.position()),
            _ => prover.choices(line.position(), value)?.first().copied(),
        };
        let Some(played) = played else { break };
        line.push(played);
        value = -value;
    }
    Ok(line)
}
