//! Judgements that rest on scores which the page has had from its engines.

use serde::{Deserialize, Serialize};

use super::search::{for_white, legal_prefix};
use super::{AnnotatedGame, ApiError, Backend, Line};
use crate::game::{Position, Side};
use crate::record::RecordedScore;
use crate::review::{Finding, Review, Stages, accepts_draw};

/// As in an engine's report.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SearchedLine {
    /// From White's side.
    score: RecordedScore,
    moves: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReviewRequest {
    game: AnnotatedGame,
    /// One for each position of the main line.
    findings: Vec<SearchedLine>,
}

#[derive(Serialize)]
pub(super) struct ReviewReply {
    /// With the review among its notes.
    game: AnnotatedGame,
    /// The positions that deserve a second look.
    doubtful: Vec<usize>,
}

impl ReviewRequest {
    pub fn answer(self, backend: &dyn Backend) -> Result<ReviewReply, ApiError> {
        let mut pgn = self.game.into_game()?;
        pgn.check_rules_are_ours().map_err(ApiError::bad_input)?;
        if self.findings.len() != pgn.game.moves().len() + 1 {
            return Err(ApiError::bad_input("a review needs one finding for each position"));
        }
        let find = |(position, found): (&Position, &SearchedLine)| Finding {
            score: for_white(found.score.0, position.turn()).0,
            line: legal_prefix(position, &found.moves),
        };
        let findings: Vec<Finding> = Stages::of(&pgn.game).positions.iter().zip(&self.findings).map(find).collect();
        // The engines have told the page of any trouble with the tables.
        let tables = backend.tables(pgn.game.start().rules()).ok();
        let review = Review::of(&pgn.game, pgn.result, &findings, tables.as_deref(), &[Side::White, Side::Black]);
        review.annotate(&mut pgn);
        Ok(ReviewReply { game: AnnotatedGame::of(pgn), doubtful: review.doubtful_positions() })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DrawOffer {
    line: Line,
    /// From White's side.
    score: RecordedScore,
    engine_is_white: bool,
}

impl DrawOffer {
    pub fn is_accepted(&self) -> Result<bool, ApiError> {
        let engine = if self.engine_is_white { Side::White } else { Side::Black };
        let position = *self.line.replay()?.position();
        Ok(accepts_draw(&position, for_white(self.score.0, position.turn()).0, engine))
    }
}
