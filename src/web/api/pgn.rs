//! Games with their names and comments, to and from PGN.

use serde::{Deserialize, Serialize};

use super::search::for_white;
use super::{ApiError, Line};
use crate::game::{RuleOptions, Word};
use crate::record::{GameRecord, GameResult, PgnGame, RecordedScore, read_games};

const MAX_GAMES: usize = 5000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct AnnotatedGame {
    line: Line,
    tags: Vec<(String, String)>,
    /// One for each move.
    comments: Vec<String>,
    /// For the position before each move, from White's side.
    #[serde(default)]
    scores: Vec<Option<RecordedScore>>,
    result: Option<String>,
    /// How the rules that it was read under differ from those that it was played under.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    warning: Option<&'static str>,
}

/// Games in any notation that we read, and the rules that hold where they name none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Import {
    text: String,
    line: Line,
}

/// The games of one text. A bad one spoils only itself.
#[derive(Default, Serialize)]
pub(super) struct ImportedGames {
    games: Vec<AnnotatedGame>,
    errors: Vec<String>,
}

impl AnnotatedGame {
    fn of(read: PgnGame) -> Self {
        let result = read.result.map(|result| result.to_string());
        // The line and the result say these, and are written afresh.
        let restated = ["Result", "Variant", "Rules", "SetUp", "FEN", "FormatVersion"];
        let mut tags = read.tags;
        tags.retain(|(name, value)| {
            !value.starts_with('?') && !restated.iter().any(|tag| tag.eq_ignore_ascii_case(name))
        });
        Self { line: Line::of(&read.game), tags, comments: read.comments, scores: Vec::new(), result, warning: None }
    }

    /// A game of a tournament, with the scores that its players gave.
    pub fn of_record(record: &GameRecord) -> Result<Self, ApiError> {
        let pgn = record.to_pgn().map_err(ApiError::damage)?;
        let read =
            read_games(&pgn, RuleOptions::default()).next().ok_or_else(|| ApiError::damage("the game is empty"))?;
        let read = read.map_err(|error| ApiError::damage(error.cause))?.pgn;
        let first = read.game.start().turn();
        let movers = [first, !first].into_iter().cycle();
        let scores = record.scores.iter().zip(movers).map(|(score, mover)| Some(for_white((*score)?.0, mover)));
        Ok(Self { scores: scores.collect(), ..Self::of(read) })
    }

    pub fn into_pgn(self) -> Result<String, ApiError> {
        let game = self.line.replay()?;
        let by_rules = game.outcome().map(|outcome| GameResult::won_by(outcome.winner));
        let result = self.result.as_deref().and_then(GameResult::from_word).or(by_rules);
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let tags = self.tags.into_iter().filter(|(name, _)| is_name(name)).collect();
        Ok(PgnGame { tags, game, comments: self.comments, result }.to_pgn())
    }
}

impl Import {
    pub fn read(&self) -> Result<ImportedGames, ApiError> {
        let mut found = ImportedGames::default();
        for (earlier, game) in read_games(&self.text, self.line.options()?).enumerate() {
            match game {
                _ if earlier == MAX_GAMES => {
                    return Err(ApiError::bad_input(format!("there are over {MAX_GAMES} games")));
                }
                Ok(game) => found.games.push(AnnotatedGame { warning: game.warning, ..AnnotatedGame::of(game.pgn) }),
                Err(error) => found.errors.push(error.to_string()),
            }
        }
        if found.games.is_empty() && found.errors.is_empty() {
            return Err(ApiError::bad_input("there is no game in this text"));
        }
        Ok(found)
    }
}
