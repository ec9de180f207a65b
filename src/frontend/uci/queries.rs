//! Answers `query`.

use super::{Result, Uci};
use crate::frontend::Output;
use crate::game::{Side, State, result_word};
use crate::option::Word;
use crate::protocol::Query;
use crate::tables::Value;

impl Uci {
    pub(super) fn answer(&mut self, query: Query, out: &mut dyn Output) -> Result<String> {
        let game = self.game()?;
        let position = *game.position();
        Ok(match query {
            Query::P1Turn => (position.turn() == Side::White).to_string(),
            Query::GameOver => game.outcome().is_some().to_string(),
            Query::Result => result_word(game.outcome()).to_owned(),
            Query::Reason => game.outcome().map_or("none", |outcome| outcome.reason.word()).to_owned(),
            Query::Fen => position.to_string(),
            Query::Moves => position.named_moves().into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" "),
            Query::State => serde_json::to_string(&State::of(game))?,
            Query::Book => {
                let game = game.recent_part();
                let names =
                    Vec::from_iter(self.setup.engine.book_moves(&game).into_iter().map(|one| position.write_move(one)));
                self.send_warnings(out);
                if names.is_empty() { "none".to_owned() } else { names.join(" ") }
            }
            Query::Value => {
                let value = self.setup.engine.table_value(&position);
                self.send_warnings(out);
                value.map_or("unknown", Value::word).to_owned()
            }
        })
    }
}
