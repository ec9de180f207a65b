//! What the endgame tables say of each move.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Backend;
use crate::game::Game;
use crate::tables::{Tables, Value};

#[derive(Default, Serialize)]
pub(super) struct TableValues {
    /// For the mover. A move that the tables cannot be sure of is left out.
    moves: BTreeMap<String, Value>,
    problem: Option<String>,
}

impl TableValues {
    pub fn of(game: Game, backend: &dyn Backend) -> Self {
        match backend.tables(game.position().rules()) {
            Ok(Some(tables)) => {
                Self { moves: probe_moves(&tables, game), problem: tables.take_fault().map(|fault| fault.to_string()) }
            }
            Err(error) if !error.is_absent() => Self { problem: Some(error.to_string()), ..Self::default() },
            _ => Self::default(),
        }
    }
}

fn probe_moves(tables: &Tables, mut game: Game) -> BTreeMap<String, Value> {
    let (mover, moves) = (game.position().turn(), game.position().named_moves());
    let probe = |(name, legal)| {
        game.push(legal);
        let value = match game.outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) => Some(if winner == mover { Value::Win } else { Value::Loss }),
            Some(None) => Some(Value::Draw),
            None => tables.adjudicate(&game).map(|for_opponent| -for_opponent),
        };
        game.undo();
        Some((name, value?))
    };
    moves.into_iter().filter_map(probe).collect()
}
