//! A game as PGN, with who plays it, how strongly and on what clocks.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::clocks::{read_time, write_time};
use super::live_game::Cause;
use super::saver::{AUTOSAVE_TAG, LARGEST_FILE_MIB, Saver, expand_home};
use super::thinking::is_thinking;
use super::{Clocks, LEVELS, LiveGame};
use crate::game::{Game, RuleOptions, Side};
use crate::option::Word;
use crate::record::{Cursor, GameResult, Kept, Note, PgnGame, read_game};
use crate::system::{Quoted, check_decoded, read_text, warn};

const BOTH: [Side; 2] = [Side::White, Side::Black];
const PERSON: &str = "Player";
const ENGINE_AT_LEVEL: &str = "Qirkat, level ";
/// The standard's word in `WhiteType`. We write it only for an engine that is not ours.
const PROGRAM: &str = "program";
const SEED_TAG: &str = "EngineSeed";
const MOVE_TIME_TAG: &str = "EngineMoveTime";
const OPTIONS_TAG: &str = "EngineOptions";
const CONTROL_TAG: &str = "TimeControl";
/// Written afresh or left out, whatever the loaded file said.
#[rustfmt::skip]
const RESTATED_TAGS: [&str; 10] = [
    MOVE_TIME_TAG, OPTIONS_TAG, CONTROL_TAG, AUTOSAVE_TAG, "WhiteClock", "BlackClock", "WhiteType", "BlackType",
    "Termination", "Reason",
];

/// The first game of a file, and as much as the file says of its players.
pub(crate) struct SavedGame {
    pub game: Game,
    /// Only the engine's thinking.
    pub notes: Vec<Vec<Note>>,
    /// The sides that people play.
    pub people: Option<Vec<Side>>,
    /// The engine's name, if it is not ours.
    pub foreign_name: Option<String>,
    pub level: Option<i32>,
    pub seed: Option<u32>,
    pub move_time_ms: Option<u64>,
    pub options: Vec<(String, String)>,
    pub clocks: Option<Clocks>,
    pub declared: Option<(GameResult, Cause)>,
    pub saver: Saver,
    pub is_autosaved: bool,
}

impl SavedGame {
    /// A game of which nothing else is known.
    pub fn new(game: Game) -> Self {
        let (people, foreign_name, level, seed, move_time_ms, options, clocks, declared, saver) = Default::default();
        Self {
            game,
            notes: Vec::new(),
            people,
            foreign_name,
            level,
            seed,
            move_time_ms,
            options,
            clocks,
            declared,
            saver,
            is_autosaved: false,
        }
    }

    pub fn load(path: &Path, options: RuleOptions) -> Result<Self> {
        let text = read_text(&expand_home(path), LARGEST_FILE_MIB)?;
        // Comments that are not text stay in their file, which is then never saved over.
        let kept = if check_decoded(&text).is_ok() { Kept::Everything } else { Kept::Tags };
        let mut cursor = Cursor::new(text.as_bytes());
        let first = read_game(&mut cursor, options, kept).context("it holds no game")??;
        first.warnings.into_iter().for_each(warn);
        let mut pgn = first.pgn;
        // What is left after this is a person's.
        let take_thinking = |notes: &mut Vec<Note>| {
            let own = notes.iter().take_while(|note| is_thinking(note)).count();
            notes.drain(..own).collect()
        };
        let notes = pgn.notes.iter_mut().map(take_thinking).collect();
        let name = |side: Side| pgn.tag(&side.to_string()).unwrap_or_default();
        let level_of =
            |side| name(side).strip_prefix(ENGINE_AT_LEVEL)?.parse().ok().filter(|level| LEVELS.contains(level));
        let is_foreign = |side: Side| pgn.tag(&format!("{side}Type")) == Some(PROGRAM) && name(!side) == PERSON;
        let people = Vec::from_iter(BOTH.into_iter().filter(|&side| level_of(side).is_none() && !is_foreign(side)));
        let are_our_names = people.iter().all(|&side| name(side) == PERSON);
        let by_rules = GameResult::of(&pgn.game);
        let is_declared = are_our_names && !people.is_empty() && by_rules.is_none();
        let declared = pgn.result.zip(pgn.tag("Reason").and_then(Cause::from_word)).filter(|_| is_declared);
        let is_whole = !pgn.is_annotated()
            && (pgn.result == by_rules || declared.is_some())
            && kept == Kept::Everything
            && read_game(&mut cursor, options, kept).is_none();
        let is_kept = |(tag, _): &&(String, String)| !RESTATED_TAGS.iter().any(|ours| ours.eq_ignore_ascii_case(tag));
        // Saving over such a file loses nothing.
        let saver =
            (are_our_names && is_whole).then(|| Saver::of_file(&text, pgn.tags.iter().filter(is_kept).cloned()));
        Ok(Self {
            people: (people.len() == 1 || people.len() == 2 && are_our_names).then_some(people),
            foreign_name: BOTH.into_iter().find(|&side| is_foreign(side)).map(|side| name(side).to_owned()),
            level: level_of(Side::White).or(level_of(Side::Black)),
            seed: number_in(&pgn, SEED_TAG)?,
            move_time_ms: number_in(&pgn, MOVE_TIME_TAG)?,
            options: options_in(&pgn)?,
            clocks: clocks_in(&pgn)?,
            declared,
            is_autosaved: saver.is_some() && pgn.tag(AUTOSAVE_TAG).is_some(),
            saver: saver.unwrap_or_default(),
            game: pgn.game,
            notes,
        })
    }
}

fn number_in<Number: std::str::FromStr>(pgn: &PgnGame, tag: &str) -> Result<Option<Number>> {
    let read = |text: &str| text.parse().ok().with_context(|| format!("{tag} is a whole number, not {}", Quoted(text)));
    pgn.tag(tag).map(read).transpose()
}

fn options_in(pgn: &PgnGame) -> Result<Vec<(String, String)>> {
    let text = pgn.tag(OPTIONS_TAG).unwrap_or_default();
    let pair = |word: &String| word.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
    let pairs = shlex::split(text).and_then(|words| words.iter().map(pair).collect());
    pairs.with_context(|| format!("{OPTIONS_TAG} is a list of NAME=VALUE, not {}", Quoted(text)))
}

/// A time control alone does not say where the clocks stand.
fn clocks_in(pgn: &PgnGame) -> Result<Option<Clocks>> {
    let [Some(control), Some(white), Some(black)] = [CONTROL_TAG, "WhiteClock", "BlackClock"].map(|tag| pgn.tag(tag))
    else {
        return Ok(None);
    };
    let mut clocks = Clocks::new(control.parse().map_err(|cause| anyhow!("{CONTROL_TAG}: {cause}"))?);
    for (side, text) in BOTH.into_iter().zip([white, black]) {
        clocks
            .set(side, read_time(text).with_context(|| format!("{side}Clock is like 0:12:30, not {}", Quoted(text)))?);
    }
    Ok(Some(clocks))
}

impl LiveGame {
    /// Of two tags with one name the first is written, so `more_tags` give way to ours.
    pub(super) fn to_pgn(&self, more_tags: &[(String, String)]) -> String {
        let (engine, mut tags) = (&self.engine, Vec::new());
        let mut add = |name: &str, value: Option<String>| tags.extend(value.map(|value| (name.to_owned(), value)));
        for side in BOTH {
            let is_person = self.people.contains(&side);
            let foreign_name = engine.foreign_name.clone().filter(|_| !is_person);
            let usual_name = if is_person { PERSON.to_owned() } else { format!("{ENGINE_AT_LEVEL}{}", engine.level) };
            add(&format!("{side}Type"), foreign_name.as_ref().map(|_| PROGRAM.to_owned()));
            add(&side.to_string(), foreign_name.or(Some(usual_name)));
            add(&format!("{side}Clock"), self.clocks.map(|clocks| write_time(clocks.left(side))));
        }
        add(CONTROL_TAG, self.clocks.map(|clocks| clocks.control.to_string()));
        add(SEED_TAG, Some(engine.seed.to_string()));
        add(MOVE_TIME_TAG, engine.move_time_ms.map(|time| time.to_string()));
        let options = Vec::from_iter(engine.options.iter().map(|(name, value)| format!("{name}={value}")));
        add(OPTIONS_TAG, shlex::try_join(options.iter().map(String::as_str)).ok().filter(|text| !text.is_empty()));
        if let Some((_, cause)) = self.declared {
            add("Termination", Some(if cause == Cause::Time { "time forfeit" } else { "normal" }.to_owned()));
            add("Reason", Some(cause.word().to_owned()));
        }
        tags.extend_from_slice(more_tags);
        tags.push(("Date".to_owned(), jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()));
        PgnGame { notes: self.notes.clone(), ..PgnGame::new(tags, self.game.clone(), self.result()) }.to_pgn()
    }
}
