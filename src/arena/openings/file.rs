//! Opening books: lists of positions, or games.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use crate::arena::wording::display_path;
use crate::game::{Game, Position, RuleOptions, Rules};
use crate::record::{Contents, Cursor, ImportedGame, Kept, PositionList, read_game, read_position};
use crate::system::{check_interrupt, read_text, warn};

const LARGEST_FILE_MIB: u64 = 256;

/// Hands `keep` the first `most` distinct openings. The rest are checked too, so that more rounds bring no surprise.
pub(super) fn read(path: &Path, rules: Rules, most: u32, mut keep: impl FnMut(&Game)) -> anyhow::Result<()> {
    let text = read_text(path, LARGEST_FILE_MIB).with_context(|| format!("cannot read {}", display_path(path)))?;
    let options = RuleOptions::of(&rules);
    let holds_games = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
        || Contents::detect(&mut Cursor::new(text.as_bytes()), options) == Contents::Games;
    let openings: Box<dyn Iterator<Item = _>> =
        if holds_games { Box::new(from_games(&text, options)) } else { Box::new(from_list(&text, rules)) };
    let (mut seen, mut repeats) = (HashSet::new(), 0);
    for opening in openings {
        check_interrupt()?;
        let opening = opening.map_err(|error| anyhow!("{}, {error:#}", display_path(path)))?;
        let end = opening.position();
        if seen.len() == most as usize {
            continue;
        } else if seen.insert((end.men(), end.turn(), *end.marks())) {
            keep(&opening);
        } else {
            repeats += 1;
        }
    }
    ensure!(!seen.is_empty(), "{} holds no openings", display_path(path));
    if repeats > 0 {
        warn(format_args!(
            "{}: openings left out because an earlier one has their position: {repeats}",
            display_path(path)
        ));
    }
    Ok(())
}

fn from_list(text: &str, rules: Rules) -> impl Iterator<Item = anyhow::Result<Game>> {
    let (mut cursor, mut list) = (Cursor::new(text.as_bytes()), PositionList::new(rules));
    std::iter::from_fn(move || list.read(&mut cursor)).map(|read| {
        let (opening, line) = read?;
        unfinished(opening).with_context(|| format!("line {line}"))
    })
}

fn from_games(text: &str, options: RuleOptions) -> impl Iterator<Item = anyhow::Result<Game>> {
    let mut cursor = Cursor::new(text.as_bytes());
    std::iter::from_fn(move || read_game(&mut cursor, options, Kept::Moves)).zip(1..).map(
        move |(read, number): (_, usize)| {
            let ImportedGame { pgn, line, .. } = read?;
            replayed(&pgn.game, options.rules())
                .and_then(unfinished)
                .with_context(|| format!("game {number}, line {line}"))
        },
    )
}

/// Plays a game again under the tournament's rules, since its own tags may name others.
fn replayed(game: &Game, rules: Rules) -> anyhow::Result<Game> {
    let (own, wanted) = (game.start().rules().variant(), rules.variant());
    ensure!(own.board() == wanted.board(), "it is a game of {own}, but the tournament is of {wanted}");
    read_position(&opening_line(game), rules).map_err(anyhow::Error::msg)
}

fn unfinished(opening: Game) -> anyhow::Result<Game> {
    match opening.outcome() {
        Some(outcome) => bail!("the game is already over ({})", outcome.reason),
        None => Ok(opening),
    }
}

/// The opening as a line of an openings file.
pub(crate) fn opening_line(opening: &Game) -> String {
    let (start, moves) = (opening.start(), opening.start().write_line(opening.moves()).join(" "));
    match (*start == Position::start(*start.rules()), moves.is_empty()) {
        (true, true) => "startpos".to_owned(),
        (true, false) => moves,
        (false, true) => start.to_string(),
        (false, false) => format!("{start} moves {moves}"),
    }
}
