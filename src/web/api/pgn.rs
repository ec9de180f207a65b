//! Games with their names, comments and variations, to and from PGN.

use serde::{Deserialize, Serialize};

use super::{ApiError, Line};
use crate::game::{Game, RuleOptions};
use crate::option::Word;
use crate::record::{GameRecord, GameResult, Note, PgnGame, is_well_formed, read_games, read_pasted_position};

const MAX_GAMES: usize = 5000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct AnnotatedGame {
    line: Line,
    tags: Vec<(String, String)>,
    /// One for each move.
    comments: Vec<String>,
    /// The comment before the first move.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    introduction: String,
    /// The glyphs and variations of each move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Vec<Note>>,
    result: Option<String>,
    /// Where it is not quite what its source says.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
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
    pub(super) fn of(read: PgnGame) -> Self {
        let result = read.result.map(|result| result.to_string());
        // The line and the result say these, and are written afresh.
        let restated = ["Result", "Variant", "Rules", "SetUp", "FEN", "FormatVersion"];
        let mut tags = read.tags;
        tags.retain(|(name, value)| {
            !value.starts_with('?') && !restated.iter().any(|tag| tag.eq_ignore_ascii_case(name))
        });
        let PgnGame { comments, introduction, notes, .. } = read;
        Self { line: Line::of(&read.game), tags, comments, introduction, notes, result, warning: None }
    }

    /// A game of a tournament, with its players' scores as comments.
    pub fn of_record(record: &GameRecord) -> Result<(Self, Game), ApiError> {
        // As a comment the detail of a forfeit would stand under the winner's last move.
        let pgn = GameRecord { detail: None, ..record.clone() }.to_pgn().map_err(ApiError::damage)?;
        let read =
            read_games(&pgn, RuleOptions::default()).next().ok_or_else(|| ApiError::damage("the game is empty"))?;
        let mut read = read.map_err(|error| ApiError::damage(error.cause))?.pgn;
        read.tags.extend(record.detail.clone().map(|detail| ("TerminationDetails".to_owned(), detail)));
        let game = read.game.clone();
        Ok((Self::of(read), game))
    }

    pub fn into_pgn(self) -> Result<String, ApiError> {
        Ok(self.into_game()?.to_pgn())
    }

    pub(super) fn into_game(self) -> Result<PgnGame, ApiError> {
        if !self.notes.iter().all(|notes| is_well_formed(notes)) {
            return Err(ApiError::bad_input("the brackets of the variations do not match"));
        }
        let game = self.line.replay()?;
        let by_rules = game.outcome().map(|outcome| GameResult::won_by(outcome.winner));
        let result = self.result.as_deref().and_then(GameResult::from_word).or(by_rules);
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let tags = self.tags.into_iter().filter(|(name, _)| is_name(name)).collect();
        Ok(PgnGame { tags, game, comments: self.comments, introduction: self.introduction, notes: self.notes, result })
    }
}

impl Import {
    /// Takes the text for one position.
    pub fn read_position(&self) -> Result<Line, ApiError> {
        Ok(Line::of(&read_pasted_position(&self.text, self.line.options()?).map_err(ApiError::bad_input)?))
    }

    pub fn read(&self) -> Result<ImportedGames, ApiError> {
        let mut found = ImportedGames::default();
        for (earlier, game) in read_games(&self.text, self.line.options()?).enumerate() {
            match game {
                _ if earlier == MAX_GAMES => {
                    return Err(ApiError::bad_input(format!("there are over {MAX_GAMES} games")));
                }
                Ok(game) => {
                    let warning = (!game.warnings.is_empty()).then(|| game.warnings.join("; "));
                    found.games.push(AnnotatedGame { warning, ..AnnotatedGame::of(game.pgn) });
                }
                Err(error) => found.errors.push(error.to_string()),
            }
        }
        if found.games.is_empty() && found.errors.is_empty() {
            return Err(ApiError::bad_input("there is no game in this text"));
        }
        Ok(found)
    }
}
