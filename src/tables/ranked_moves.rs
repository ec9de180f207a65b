//! What each move is worth in a real game, for people to read.

use std::cmp::Reverse;
use std::fmt;

use super::tools::ToolError;
use super::{Tables, Value};
use crate::game::{Game, Move};

#[derive(Clone, Copy, Debug)]
pub(crate) struct RankedMove {
    pub played: Move,
    /// For the mover, with the game's quiet counter and repetitions.
    pub value: Value,
    /// False if the value is only the likeliest one.
    pub is_certain: bool,
    /// The plies up to and including the next capture, or to the end, where the result has to be forced.
    pub distance: Option<u32>,
}

impl Tables {
    /// Every legal move, best first: the nearest win, and the furthest loss.
    pub fn ranked_moves(&self, game: &Game) -> Result<Vec<RankedMove>, ToolError> {
        let rank = |(played, alone): (Move, super::Entry)| {
            let in_game = self.best_moves(game, &[played], &|| true);
            let (value, is_certain) = in_game.map_or((alone.value(), false), |best| (best.value, best.certain));
            let mut after = game.recent_part();
            after.push(played);
            let distance = match after.outcome() {
                Some(outcome) => outcome.winner.map(|_| 1),
                None => Some(alone.distance()).filter(|&plies| plies > 0 && value == alone.value()),
            };
            RankedMove { played, value, is_certain, distance }
        };
        let mut ranked: Vec<RankedMove> = self.explain_moves(game.position())?.into_iter().map(rank).collect();
        ranked.sort_by_key(|ranked| {
            let plies = i64::from(ranked.distance.unwrap_or(u32::MAX));
            let haste = if ranked.value == Value::Win { plies } else { -plies };
            (Reverse(ranked.value), if ranked.value == Value::Draw { 0 } else { haste })
        });
        Ok(ranked)
    }
}

/// As in `win in 30`, `draw` or `likely loss`.
impl fmt::Display for RankedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_certain { "" } else { "likely " }, self.value)?;
        self.distance.map_or(Ok(()), |plies| write!(f, " in {plies}"))
    }
}
