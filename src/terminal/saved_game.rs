//! A game in a file, with who plays it and how strongly.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::{Game, RuleOptions, Side};
use crate::record::{GameResult, PgnGame, read_games};
use crate::search::FULL_SKILL;
use crate::system::{Quoted, quoted_path, read_text, warn, write_atomically};

const LARGEST_FILE_MIB: u64 = 16;
const PERSON: &str = "Player";
const ENGINE_AT_LEVEL: &str = "Qirkat, level ";
const SEED_TAG: &str = "EngineSeed";
const MOVE_TIME_TAG: &str = "EngineMoveTime";

/// How the engine plays.
#[derive(Clone, Copy)]
pub(crate) struct Opponent {
    pub level: u32,
    pub seed: u32,
    pub move_time_ms: u64,
}

/// The first game of a file, and as much as the file says of its players.
pub(crate) struct SavedGame {
    pub game: Game,
    /// The sides that people play.
    pub people: Option<Vec<Side>>,
    pub level: Option<u32>,
    pub seed: Option<u32>,
    pub move_time_ms: Option<u64>,
    pub saver: Saver,
}

impl SavedGame {
    /// A game of which nothing else is known.
    pub fn new(game: Game) -> Self {
        Self { game, people: None, level: None, seed: None, move_time_ms: None, saver: Saver::default() }
    }

    pub fn load(path: &Path, options: RuleOptions) -> Result<Self> {
        let text = read_text(&expand_home(path), LARGEST_FILE_MIB)?;
        let mut games = read_games(&text, options);
        let first = games.next().context("it holds no game")??;
        first.warnings.into_iter().for_each(warn);
        let pgn = first.pgn;
        let name = |side: Side| pgn.tag(tag_of(side)).unwrap_or_default();
        let level_of =
            |side| name(side).strip_prefix(ENGINE_AT_LEVEL)?.parse().ok().filter(|&level| level <= FULL_SKILL);
        let people: Vec<Side> =
            [Side::White, Side::Black].into_iter().filter(|&side| level_of(side).is_none()).collect();
        let are_our_names = people.iter().all(|&side| name(side) == PERSON);
        let result = GameResult::of(&pgn.game);
        let mut saver = Saver::default();
        if are_our_names && !pgn.is_annotated() && pgn.result == result && games.next().is_none() {
            // Saving over this file loses nothing.
            saver = Saver { tags: pgn.tags.clone(), own_texts: HashSet::from([text.clone()]) };
        }
        Ok(Self {
            people: (people.len() == 1 || people.len() == 2 && are_our_names).then_some(people),
            level: level_of(Side::White).or(level_of(Side::Black)),
            seed: number_in(&pgn, SEED_TAG)?,
            move_time_ms: number_in(&pgn, MOVE_TIME_TAG)?,
            game: pgn.game,
            saver,
        })
    }
}

fn number_in<Number: std::str::FromStr>(pgn: &PgnGame, tag: &str) -> Result<Option<Number>> {
    let read = |text: &str| text.parse().ok().with_context(|| format!("{tag} is a whole number, not {}", Quoted(text)));
    pgn.tag(tag).map(read).transpose()
}

/// Writes one game, and only over a file that holds an earlier state of it and nothing else.
#[derive(Default)]
pub(crate) struct Saver {
    /// Those of the file that the game came from.
    tags: Vec<(String, String)>,
    own_texts: HashSet<String>,
}

impl Saver {
    pub(super) fn save(&mut self, path: &Path, game: &Game, people: &[Side], opponent: Opponent) -> Result<()> {
        let mut path = expand_home(path);
        if path.exists() {
            let is_own =
                path.is_file() && read_text(&path, LARGEST_FILE_MIB).is_ok_and(|text| self.own_texts.contains(&text));
            ensure!(is_own, "{} is there already, and holds something other than this game", quoted_path(&path));
            // So that a link still leads to the game.
            path = fs::canonicalize(&path)?;
        }
        let text = self.pgn(game, people, opponent).to_pgn();
        write_atomically(&path, |file| file.write_all(text.as_bytes())).with_context(|| quoted_path(&path))?;
        self.own_texts.insert(text);
        Ok(())
    }

    fn pgn(&self, game: &Game, people: &[Side], opponent: Opponent) -> PgnGame {
        let name = |side| {
            if people.contains(&side) { PERSON.to_owned() } else { format!("{ENGINE_AT_LEVEL}{}", opponent.level) }
        };
        let mut tags = [Side::White, Side::Black].map(|side| (tag_of(side).to_owned(), name(side))).to_vec();
        tags.push((SEED_TAG.to_owned(), opponent.seed.to_string()));
        tags.push((MOVE_TIME_TAG.to_owned(), opponent.move_time_ms.to_string()));
        // Of two tags with one name, the first is written.
        tags.extend(self.tags.iter().cloned());
        tags.push(("Date".to_owned(), jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()));
        let result = GameResult::of(game);
        PgnGame::new(tags, game.clone(), Vec::new(), result)
    }
}

fn tag_of(side: Side) -> &'static str {
    match side {
        Side::White => "White",
        Side::Black => "Black",
    }
}

/// No shell expands a `~` that is typed at our prompt, or in `--load=~/game.pgn`.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => path.to_owned(),
    }
}
