//! Openings files: a FEN, a list of moves or both on each line, or else PGN.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use crate::arena::text::{read_text, shown};
use crate::game::{Game, Position, RuleOptions, Rules};
use crate::record::read_pgn;
use crate::system::{check_interrupt, warn};

const LARGEST_FILE_MIB: u64 = 256;

/// Hands `keep` the first `most` distinct openings. The rest are checked too, so that more rounds bring no surprise.
pub(super) fn read(path: &Path, rules: Rules, most: u32, mut keep: impl FnMut(&Game)) -> anyhow::Result<()> {
    let text = read_text(path, LARGEST_FILE_MIB)?;
    let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    let openings: Box<dyn Iterator<Item = _>> =
        if is_pgn { Box::new(from_pgn(&text, rules)?) } else { Box::new(from_lines(&text, rules)) };
    let (mut seen, mut repeats) = (HashSet::new(), 0);
    for opening in openings {
        check_interrupt()?;
        let opening = opening.map_err(|error| anyhow!("{}, {error:#}", shown(path)))?;
        let end = opening.position();
        if seen.len() == most as usize {
            continue;
        } else if seen.insert((end.men(), end.turn(), *end.marks())) {
            keep(&opening);
        } else {
            repeats += 1;
        }
    }
    ensure!(!seen.is_empty(), "{} holds no openings", shown(path));
    if repeats > 0 {
        warn(format_args!("{}: openings left out because an earlier one has their position: {repeats}", shown(path)));
    }
    Ok(())
}

fn from_lines(text: &str, rules: Rules) -> impl Iterator<Item = anyhow::Result<Game>> {
    let lines = text.lines().zip(1..).flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    lines.filter_map(move |(line, number): (&str, usize)| {
        let line = line.split(['#', ';']).next().unwrap_or_default().trim();
        (!line.is_empty())
            .then(|| read_line(line, rules).and_then(unfinished).with_context(|| format!("line {number}")))
    })
}

fn from_pgn(text: &str, rules: Rules) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Game>>> {
    let mut options = RuleOptions::new(rules.variant());
    rules.values().iter().try_for_each(|(name, value)| options.set(name, &value.to_string()))?;
    Ok(read_pgn(text, options).zip(1..).map(move |(read, number): (_, usize)| {
        // Played again, since the game's own tags may name other rules.
        let line = super::opening_line(&read?.game);
        read_line(&line, rules).and_then(unfinished).with_context(|| format!("game {number}"))
    }))
}

fn unfinished(opening: Game) -> anyhow::Result<Game> {
    match opening.outcome() {
        Some(outcome) => bail!("the game is already over ({})", outcome.reason),
        None => Ok(opening),
    }
}

/// Also reads what follows `position` in the protocol, and skips move numbers.
pub(crate) fn read_line(line: &str, rules: Rules) -> anyhow::Result<Game> {
    let is_keyword = |word: &&str| ["position", "fen", "startpos"].contains(word);
    let words: Vec<&str> = line.split_whitespace().skip_while(is_keyword).collect();
    let has_fen = words.first().is_some_and(|word| word.contains('/'));
    let fen_length = if has_fen { words.iter().take_while(|&&word| word != "moves").count() } else { 0 };
    let (fen, moves) = words.split_at(fen_length);
    let start = if has_fen { Position::from_fen(rules, &fen.join(" "))? } else { Position::start(rules) };
    let mut game = Game::from_position(start);
    for word in moves.strip_prefix(&["moves"]).unwrap_or(moves) {
        let unnumbered = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit()).strip_prefix('.');
        let name = unnumbered.map_or(*word, |rest| rest.trim_start_matches('.')).trim_end_matches(',');
        if !name.is_empty() {
            game.play_text(name)?;
        }
    }
    Ok(game)
}
