//! What the endgame tables say of each move.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::game::Game;
use crate::tables::{TableError, Tables, Value};

#[derive(Default, Serialize)]
pub(super) struct TableValues {
    /// For the mover. A move that the tables cannot be sure of is left out.
    moves: BTreeMap<String, Value>,
    /// Every move, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ranked: Vec<RankedMove>,
    problem: Option<String>,
}

#[derive(Serialize)]
struct RankedMove {
    #[serde(rename = "move")]
    name: String,
    /// As `qirkat tables probe` prints it, such as `win in 30`.
    verdict: String,
}

impl TableValues {
    pub fn look_up(tables: Result<Arc<Tables>, TableError>, game: &Game) -> Self {
        let mut values = Self::default();
        let ranked_moves = tables.and_then(|tables| {
            values.problem = tables.take_fault().map(|fault| fault.to_string());
            tables.ranked_moves(game)
        });
        match ranked_moves {
            Ok(moves) => {
                for ranked in moves {
                    let name = game.position().write_move(ranked.played);
                    values.moves.extend(ranked.is_certain.then(|| (name.clone(), ranked.value)));
                    values.ranked.push(RankedMove { name, verdict: ranked.to_string() });
                }
            }
            Err(error) if error.is_absent() => {}
            Err(error) => values.problem = values.problem.or(Some(error.to_string())),
        }
        values
    }
}
