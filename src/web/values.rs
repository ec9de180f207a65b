//! What the tables say of each move.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use crate::game::{Game, Rules};
use crate::tables::{TableError, Tables, Value};

pub(crate) struct Oracle {
    directory: Option<PathBuf>,
    /// Those last used, which stay open so that their pages are checked only once.
    open: Mutex<Option<(Rules, Arc<Tables>)>>,
}

#[derive(Default, Serialize)]
pub(super) struct Values {
    /// For the mover. A move that the tables cannot vouch for is left out.
    moves: BTreeMap<String, Value>,
    problem: Option<String>,
}

impl Oracle {
    pub fn new(directory: Option<PathBuf>) -> Self {
        Self { directory, open: Mutex::default() }
    }

    pub(super) fn values(&self, game: Game) -> Values {
        match self.tables_for(game.position().rules()) {
            Ok(Some(tables)) => Values {
                moves: judge_moves(&tables, game),
                problem: tables.take_fault().map(|fault| fault.to_string()),
            },
            Err(error) if !error.is_absent() => Values { problem: Some(error.to_string()), ..Values::default() },
            _ => Values::default(),
        }
    }

    fn tables_for(&self, rules: &Rules) -> Result<Option<Arc<Tables>>, TableError> {
        let Some(directory) = &self.directory else { return Ok(None) };
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        if open.as_ref().is_none_or(|(known, _)| known != rules) {
            *open = Some((*rules, Arc::new(Tables::open(directory, rules)?)));
        }
        Ok(open.as_ref().map(|(_, tables)| Arc::clone(tables)))
    }
}

fn judge_moves(tables: &Tables, mut game: Game) -> BTreeMap<String, Value> {
    let (mover, moves) = (game.position().turn(), game.position().named_moves());
    let judge = |(name, legal)| {
        game.push(legal);
        let value = match game.outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) => Some(if winner == mover { Value::Win } else { Value::Loss }),
            Some(None) => Some(Value::Draw),
            None => tables.adjudicate(&game).map(|for_opponent| -for_opponent),
        };
        game.undo();
        Some((name, value?))
    };
    moves.into_iter().filter_map(judge).collect()
}
