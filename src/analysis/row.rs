//! One line of the output of `qirkat analyse`: what it is about, and what the search found.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::Value;

use super::files::Origin;
use super::findings::{Findings, FoundLine};
use crate::game::{Game, Move, Position, Reason, Score, Side, Variant};
use crate::record::{GameResult, PgnGame, RecordedScore, Version};

/// A forced win is this many centimen, less its plies. Every other score is smaller.
const FORCED_WIN: i32 = 32_000;

#[derive(Serialize)]
pub(crate) struct Row<'a> {
    #[serde(flatten)]
    pub(super) subject: &'a Subject,
    #[serde(flatten)]
    pub(super) analysis: Option<Analysis>,
}

/// The keys of a row that its input decides.
#[derive(Serialize)]
pub(crate) struct Subject {
    version: Version<1>,
    #[serde(flatten)]
    pub(super) origin: Origin,
    #[serde(flatten)]
    place: Option<PlaceInGame>,
    #[serde(flatten)]
    read: Read,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Read {
    Position { game: Variant, fen: String, turn: Side },
    Refused { error: String },
}

#[derive(Clone, Serialize)]
pub(super) struct PlaceInGame {
    game_number: u64,
    /// 0 for the main line.
    variation: usize,
    ply: usize,
    /// `None` in the last position.
    played: Option<String>,
    white: Option<String>,
    black: Option<String>,
    tags: BTreeMap<String, String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Analysis {
    /// Another engine's fault.
    Failed { error: String },
    Searched {
        #[serde(flatten)]
        best: Line,
        nodes: Option<u64>,
        result: Option<GameResult>,
        reason: Option<Reason>,
        #[serde(skip_serializing_if = "Option::is_none")]
        lines: Option<Vec<Line>>,
    },
}

#[derive(Default, Serialize)]
pub(super) struct Line {
    #[serde(rename = "move")]
    first: Option<String>,
    score: Option<RecordedScore>,
    centimen: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wdl: Option<[u32; 3]>,
    depth: Option<u32>,
    pv: Vec<String>,
}

impl<'a> Row<'a> {
    /// The row of what could not be read.
    pub fn without_search(subject: &'a Subject) -> Self {
        Self { subject, analysis: None }
    }
}

/// As one line of JSON.
pub(crate) fn json_line(row: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(row)? + "\n")
}

impl Subject {
    pub(super) fn of(origin: Origin, place: Option<PlaceInGame>, position: &Position) -> Self {
        let read =
            Read::Position { game: position.rules().variant(), fen: position.to_string(), turn: position.turn() };
        Self { version: Version, origin, place, read }
    }

    pub fn refused(origin: Origin, error: String) -> Self {
        Self { version: Version, origin, place: None, read: Read::Refused { error } }
    }

    pub(super) fn error(&self) -> Option<&str> {
        if let Read::Refused { error } = &self.read { Some(error) } else { None }
    }

    /// Fails unless `row` is about this.
    pub(super) fn check_row(&self, row: &[u8]) -> Result<()> {
        let (row, own): (Value, _) = (serde_json::from_slice(row).unwrap_or_default(), serde_json::to_value(self)?);
        for (key, value) in own.as_object().into_iter().flatten() {
            ensure!(
                row[key] == *value,
                self.origin.blame(format_args!("its row has {key} {}, and not {value}", row[key]))
            );
        }
        Ok(())
    }
}

impl PlaceInGame {
    /// With what is the same all through the game.
    pub fn start_of(pgn: &PgnGame, game_number: u64) -> Self {
        let mut tags = BTreeMap::new();
        pgn.known_tags().for_each(|(name, value)| _ = tags.entry(name.clone()).or_insert_with(|| value.clone()));
        tags.extend(pgn.result.map(|result| ("Result".to_owned(), result.to_string())));
        let [white, black] =
            ["White", "Black"].map(|tag| pgn.tag(tag).filter(|name| !["", "?"].contains(name)).map(str::to_owned));
        Self { game_number, variation: 0, ply: 0, played: None, white, black, tags }
    }

    pub fn at(&self, variation: usize, ply: usize, position: &Position, played: Option<Move>) -> Self {
        Self { variation, ply, played: played.map(|played| position.write_move(played)), ..self.clone() }
    }
}

impl Analysis {
    /// Every key is there, and says nothing.
    pub fn unsearched() -> Self {
        Self::Searched { best: Line::default(), nodes: None, result: None, reason: None, lines: None }
    }

    pub fn of(game: &Game, found: &Findings, lists_lines: bool) -> Self {
        let (position, outcome) = (game.position(), game.outcome());
        Self::Searched {
            best: Line::of(position, &found.best),
            nodes: found.nodes,
            result: outcome.map(|outcome| GameResult::won_by(outcome.winner)),
            reason: outcome.map(|outcome| outcome.reason),
            lines: lists_lines
                .then(|| [&found.best].into_iter().chain(&found.others).map(|line| Line::of(position, line)).collect()),
        }
    }
}

impl Line {
    fn of(position: &Position, &FoundLine { ref moves, score, wdl, depth }: &FoundLine) -> Self {
        let (pv, centimen) = (position.write_line(moves), score.map(in_centimen));
        Self { first: pv.first().cloned(), score: score.map(RecordedScore), centimen, wdl, depth, pv }
    }
}

/// On one scale, where a better score is a larger number.
pub(super) fn in_centimen(score: Score) -> i32 {
    // Another engine may claim any distance or estimate.
    const MOST_PLIES: u32 = 1000;
    const MOST_ESTIMATE: i32 = FORCED_WIN - MOST_PLIES as i32 - 1;
    match score {
        Score::Centimen(estimate) => estimate.clamp(-MOST_ESTIMATE, MOST_ESTIMATE),
        Score::WinIn(plies) => FORCED_WIN - plies.min(MOST_PLIES) as i32,
        Score::LossIn(plies) => -in_centimen(Score::WinIn(plies)),
    }
}
