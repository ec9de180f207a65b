//! One line of the output of `qirkat analyse`.

use serde::Serialize;

use super::input::PlaceInGame;
use crate::game::{Game, Position, Reason, Side, Variant};
use crate::record::{GameResult, RecordedScore, Version};
use crate::search::{Report, Verdict};

#[derive(Serialize)]
pub(super) struct Row<'a> {
    version: Version<1>,
    line: u64,
    #[serde(flatten)]
    place: &'a Option<PlaceInGame>,
    #[serde(flatten)]
    analysis: Analysis<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Analysis<'a> {
    Refused {
        error: &'a str,
    },
    Searched {
        game: Variant,
        fen: String,
        turn: Side,
        #[serde(flatten)]
        best: Line,
        nodes: u64,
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
    score: RecordedScore,
    depth: u32,
    pv: Vec<String>,
}

impl<'a> Row<'a> {
    pub fn new(line: u64, place: &'a Option<PlaceInGame>, analysis: Analysis<'a>) -> Self {
        Self { version: Version, line, place, analysis }
    }
}

impl Analysis<'_> {
    pub fn of(game: &Game, verdict: &Verdict, lists_lines: bool) -> Self {
        let (position, outcome) = (game.position(), game.outcome());
        Self::Searched {
            game: position.rules().variant(),
            fen: position.to_string(),
            turn: position.turn(),
            best: Line::of(position, verdict.best()),
            nodes: verdict.best().nodes,
            result: outcome.map(|outcome| GameResult::won_by(outcome.winner)),
            reason: outcome.map(|outcome| outcome.reason),
            lines: lists_lines.then(|| verdict.reports().map(|report| Line::of(position, report)).collect()),
        }
    }
}

impl Line {
    fn of(position: &Position, report: &Report) -> Self {
        let pv = position.write_line(&report.line);
        Self { first: pv.first().cloned(), score: RecordedScore(report.score), depth: report.depth, pv }
    }
}
