//! Games with their names, comments and variations, to and from PGN.

use serde::{Deserialize, Serialize};

use super::{ApiError, Line};
#[cfg(feature = "web")]
use crate::game::{Game, RuleOptions};
use crate::option::Word;
#[cfg(feature = "web")]
use crate::record::GameRecord;
use crate::record::{GameResult, Note, PgnGame, is_well_formed, own_glyphs, read_games, read_pasted_position};

const MAX_GAMES: usize = 5000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct AnnotatedGame {
    line: Line,
    tags: Vec<(String, String)>,
    /// One for each move: the comment that follows it and its first glyphs.
    comments: Vec<String>,
    /// The comment before the first move.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    introduction: String,
    /// The glyphs, variations and later comments of each move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Vec<Note>>,
    result: Option<String>,
    /// The comment after the result.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    afterword: String,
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
        let is_kept = |(name, _): &&(String, String)| !restated.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        let (line, tags) = (Line::of(&read.game), read.known_tags().filter(is_kept).cloned().collect());
        let mut notes = read.notes;
        notes.resize(read.game.moves().len(), Vec::new());
        let comments = notes.iter_mut().map(take_comment).collect();
        notes.truncate(notes.iter().rposition(|notes| !notes.is_empty()).map_or(0, |last| last + 1));
        let [introduction, afterword] = [read.introduction, read.afterword].map(|comments| comments.join("\n\n"));
        Self { line, tags, comments, introduction, notes, result, afterword, warning: None }
    }

    /// A game of a tournament, with its players' scores as comments.
    #[cfg(feature = "web")]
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
        let mut notes = self.notes;
        notes.resize(game.moves().len(), Vec::new());
        for (notes, comment) in notes.iter_mut().zip(self.comments).filter(|(_, comment)| !comment.is_empty()) {
            notes.insert(own_glyphs(notes), Note::Comment(comment));
        }
        let [introduction, afterword] = [self.introduction, self.afterword].map(|text| vec![text]);
        Ok(PgnGame { tags, game, introduction, notes, result, afterword })
    }
}

/// Takes out the comment that follows a move's first glyphs, unless more glyphs follow it.
fn take_comment(notes: &mut Vec<Note>) -> String {
    let place = own_glyphs(notes);
    match &notes[place..] {
        [Note::Comment(text), rest @ ..] if own_glyphs(rest) == 0 => {
            let text = text.clone();
            notes.remove(place);
            text
        }
        _ => String::new(),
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
