//! What each move is worth in a real game, for people to read.

use std::cmp::Reverse;
use std::fmt;

use super::bounds::ExactSearch;
use super::{Entry, Material, Situation, TableError, Tables, Value};
use crate::game::{Game, Move, Position};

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
    /// As [`value`](Self::value), with the distance, or with the reason why there is none.
    pub fn explain(&self, position: &Position) -> Result<Entry, TableError> {
        let situation = Situation::of(position).ok_or(TableError::SeveralBars)?;
        self.entry(situation).ok_or_else(|| self.fault(Material::of(position.men())))
    }

    /// What each legal move gives the mover, whatever the counter; best first, and otherwise by name.
    pub fn explain_moves(&self, position: &Position) -> Result<Vec<(Move, Entry)>, TableError> {
        let endless = self.family.endless(Material::of(position.men()));
        let mut moves = Vec::new();
        for (_, played) in position.named_moves() {
            let next = self.explain(&position.after(played))?;
            let distance = if played.is_quiet() { next.distance() + 1 } else { 1 };
            moves.push((played, Entry::new(-next.value(), if -next.value() == endless { 0 } else { distance })));
        }
        moves.sort_by_key(|&(_, entry)| {
            let plies = entry.distance() as i32;
            (Reverse(entry.value()), if entry.value() < endless { -plies } else { plies })
        });
        Ok(moves)
    }

    /// Every legal move, best first: the nearest win, and the furthest loss.
    pub fn ranked_moves(&self, game: &Game) -> Result<Vec<RankedMove>, TableError> {
        let moves = self.explain_moves(game.position())?;
        let unusable = || self.fault(Material::of(game.position().men()));
        let mut ranked = Vec::new();
        for (played, alone) in moves {
            let (mut search, root) = ExactSearch::of(self, game, &|| true).ok_or_else(unusable)?;
            let next = search.after(root, played);
            let bounds = search.bounds(next).ok_or_else(unusable)?;
            let proven = search.value(next);
            let value = -proven.unwrap_or(bounds.likely);
            // A detour round a position that has stood twice takes longer than the tables say.
            let is_direct = value == alone.value() && !search.may_repeat(next, bounds.entry);
            let distance = match game.after(played).outcome() {
                Some(outcome) => outcome.winner.map(|_| 1),
                None => Some(alone.distance()).filter(|&plies| plies > 0 && is_direct),
            };
            ranked.push(RankedMove { played, value, is_certain: proven.is_some(), distance });
        }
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
