//! The line of best play that a probe ends with.

use std::io::{self, Write};

use crate::game::Game;

/// Prints how `line` goes on from `game`.
pub(super) fn print_line(game: &Game, line: &Game) -> anyhow::Result<()> {
    let (mut replay, mut out) = (game.clone(), io::stdout().lock());
    let mut names = Vec::new();
    for &played in &line.moves()[game.moves().len()..] {
        names.push(replay.position().write_move(played));
        replay.push(played);
    }
    writeln!(out, "line\t{}", names.join(" "))?;
    if let Some(outcome) = line.outcome() {
        let result = outcome.winner.map_or_else(|| "draw".to_owned(), |winner| format!("{winner} wins"));
        writeln!(out, "end\t{result} ({})", outcome.reason)?;
    }
    Ok(())
}
