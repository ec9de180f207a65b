//! A game as the page names it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ApiError;
use crate::game::{Game, Position, RuleOptions, Side};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::web) struct Line {
    game: String,
    /// The rule options that differ from the game's own. No other option can be named here.
    #[serde(default)]
    rules: BTreeMap<String, String>,
    /// `None` for the start position.
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl Line {
    pub fn of(game: &Game) -> Self {
        let (start, rules) = (game.start(), *game.start().rules());
        Self {
            game: rules.variant().to_string(),
            rules: rules.changes().map(|(name, value)| (name.to_owned(), value.to_string())).collect(),
            fen: (*start != Position::start(rules)).then(|| start.to_string()),
            moves: start.write_line(game.moves()),
        }
    }

    pub fn options(&self) -> Result<RuleOptions, ApiError> {
        let mut options = RuleOptions::new(self.game.parse()?);
        self.rules.iter().try_for_each(|(name, value)| options.set(name, value))?;
        Ok(options)
    }

    /// Whether each move takes a man.
    pub fn captures(&self) -> Result<Vec<bool>, ApiError> {
        Ok(self.replay()?.moves().iter().map(|played| !played.is_quiet()).collect())
    }

    /// The position at its end with the other side to move, which has no man to huff and no history.
    pub fn passed(&self) -> Result<Self, ApiError> {
        let position = *self.replay()?.position();
        let fen = position.to_string();
        let fields: Vec<&str> = fen.split(' ').collect();
        let turn = if position.turn() == Side::White { "b" } else { "w" };
        let marks = fields.iter().skip(4).flat_map(|marks| marks.split(','));
        let bars: Vec<&str> = marks.filter(|mark| !mark.starts_with('x')).collect();
        let fen = format!("{} {turn} 0 1 {}", fields[0], bars.join(","));
        Ok(Self { fen: Some(fen.trim_end().to_owned()), moves: Vec::new(), ..self.clone() })
    }

    pub fn replay(&self) -> Result<Game, ApiError> {
        let rules = self.options()?.rules();
        let start = self.fen.as_ref().map_or(Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen))?;
        let mut game = Game::from_position(start);
        self.moves.iter().try_for_each(|name| game.play_text(name).map(drop))?;
        Ok(game)
    }
}
