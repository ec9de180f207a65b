//! One line of the output of `qirkat analyse`.

use serde::Serialize;

use super::findings::{Findings, FoundLine};
use super::input::PlaceInGame;
use crate::game::{Game, Position, Reason, Side, Variant};
use crate::record::{GameResult, RecordedScore, Version};

#[derive(Serialize)]
pub(super) struct Row<'a> {
    version: Version<1>,
    line: u64,
    #[serde(flatten)]
    place: &'a Option<PlaceInGame>,
    #[serde(flatten)]
    analysis: Analysis,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Analysis {
    Refused {
        error: String,
    },
    Searched {
        game: Variant,
        fen: String,
        turn: Side,
        #[serde(flatten)]
        best: Line,
        nodes: Option<u64>,
        result: Option<GameResult>,
        reason: Option<Reason>,
        #[serde(skip_serializing_if = "Option::is_none")]
        lines: Option<Vec<Line>>,
    },
}

#[derive(Serialize)]
pub(super) struct Line {
    #[serde(rename = "move")]
    first: Option<String>,
    score: Option<RecordedScore>,
    depth: Option<u32>,
    pv: Vec<String>,
}

impl<'a> Row<'a> {
    pub fn new(line: u64, place: &'a Option<PlaceInGame>, analysis: Analysis) -> Self {
        Self { version: Version, line, place, analysis }
    }
}

impl Analysis {
    pub fn of(game: &Game, found: &Findings, lists_lines: bool) -> Self {
        let (position, outcome) = (game.position(), game.outcome());
        Self::Searched {
            game: position.rules().variant(),
            fen: position.to_string(),
            turn: position.turn(),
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
    fn of(position: &Position, line: &FoundLine) -> Self {
        let pv = position.write_line(&line.moves);
        Self { first: pv.first().cloned(), score: line.score.map(RecordedScore), depth: line.depth, pv }
    }
}
