//! Games with their names and comments, to and from PGN.

use serde::{Deserialize, Serialize};

use super::line::Line;
use super::problem::Problem;
use crate::game::Word;
use crate::record::{GameResult, PgnGame, RecordedScore, read_pgn};

const MOST_GAMES: usize = 5000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Annotated {
    line: Line,
    tags: Vec<(String, String)>,
    /// One for each move.
    comments: Vec<String>,
    /// For the position before each move, from White's side.
    #[serde(default)]
    scores: Vec<Option<RecordedScore>>,
    result: Option<String>,
}

/// PGN text, and the game that it is taken to be if it names none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pasted {
    text: String,
    line: Line,
}

/// The games of one text. A bad one spoils only itself.
#[derive(Default, Serialize)]
pub(super) struct Collection {
    games: Vec<Annotated>,
    errors: Vec<String>,
}

impl Annotated {
    pub fn of(read: PgnGame) -> Self {
        let result = read.result.map(|result| result.to_string());
        // The line and the result say these, and are written afresh.
        let restated = ["Result", "Variant", "Rules", "SetUp", "FEN", "FormatVersion"];
        let mut tags = read.tags;
        tags.retain(|(name, value)| !value.starts_with('?') && !restated.contains(&name.as_str()));
        Self { line: Line::of(&read.game), tags, comments: read.comments, scores: Vec::new(), result }
    }

    pub fn into_pgn(self) -> Result<String, Problem> {
        let game = self.line.replay()?;
        let by_rules = game.outcome().map(|outcome| GameResult::won_by(outcome.winner));
        let result = self.result.as_deref().and_then(GameResult::from_word).or(by_rules);
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let tags = self.tags.into_iter().filter(|(name, _)| is_name(name)).collect();
        Ok(PgnGame { tags, game, comments: self.comments, result }.to_pgn())
    }
}

impl Pasted {
    pub fn read(&self) -> Result<Collection, Problem> {
        let mut found = Collection::default();
        for (earlier, game) in read_pgn(&self.text, self.line.options()?).enumerate() {
            match game {
                _ if earlier == MOST_GAMES => {
                    return Err(Problem::bad_input(format!("there are over {MOST_GAMES} games")));
                }
                Ok(game) => found.games.push(Annotated::of(game)),
                Err(error) => found.errors.push(error.to_string()),
            }
        }
        if found.games.is_empty() && found.errors.is_empty() {
            return Err(Problem::bad_input("there is no game in this text"));
        }
        Ok(found)
    }
}
