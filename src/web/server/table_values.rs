//! Looks up each move of a position in the endgame tables.

use std::sync::Arc;

use crate::game::Game;
use crate::tables::{TableError, Tables};
use crate::web::api::{RankedMove, TableValues};

pub(super) fn look_up(tables: Result<Option<Arc<Tables>>, TableError>, game: &Game) -> TableValues {
    let tables = match tables {
        Ok(Some(tables)) => tables,
        Err(error) if !error.is_absent() => {
            return TableValues { problem: Some(error.to_string()), ..TableValues::default() };
        }
        _ => return TableValues::default(),
    };
    let mut values = TableValues { problem: tables.take_fault().map(|fault| fault.to_string()), ..Default::default() };
    match tables.ranked_moves(game) {
        Ok(moves) => {
            for ranked in moves {
                let name = game.position().write_move(ranked.played);
                values.moves.extend(ranked.is_certain.then(|| (name.clone(), ranked.value)));
                values.ranked.push(RankedMove { name, verdict: ranked.to_string() });
            }
        }
        Err(TableError::TooManyMen { .. }) => {}
        Err(error) => values.problem = values.problem.or(Some(error.to_string())),
    }
    values
}
