//! The positions from the last capture in the game down to the node being searched, and what the
//! rules make of them: repetitions, the quiet limit, and which forced ends hold under another history.

use super::value::{self, MAX_PLY, REPETITION_WIN};
use crate::game::{Game, Mechanics, Move, Reason, mix};

/// This near the quiet limit, values depend so much on the counter that it becomes part of the hash key.
const COUNTER_MATTERS_WITHIN: u32 = 24;

#[derive(Clone, Copy, Default)]
struct Visit {
    key: u64,
    /// Plies until the quiet limit.
    plies_left: u32,
    /// How many of the positions before this one could come again.
    window: usize,
    /// Whether some position in the window stands twice, so that one more visit would end the game.
    doubled: bool,
    /// The move that led here; `None` after a pass.
    arrival: Option<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repetition {
    /// Seen once before within the search, so either side could have it a third time if the other allows.
    Guessed,
    Third,
}

impl Repetition {
    /// The value for a mover to whom a stalled game gives `result`.
    pub fn value(self, result: i32, ply: usize) -> i32 {
        if self == Self::Third { value::ended(result, ply) } else { result * REPETITION_WIN }
    }
}

#[derive(Clone)]
pub(super) struct Path {
    visits: Vec<Visit>,
    root: usize,
    quiet_limit: u32,
}

impl Path {
    /// A game that is already stalled is searched as if it began here.
    pub fn new<M: Mechanics>(mechanics: &M, game: &Game) -> Self {
        let now = game.position();
        let quiet_limit = now.rules().quiet_limit;
        let stalled = game.outcome().is_some_and(|end| matches!(end.reason, Reason::Repetition | Reason::QuietLimit));
        let (earlier, quiet) = if stalled { (&[][..], 0) } else { (game.since_last_capture(), now.quiet_plies()) };
        let mut path =
            Self { visits: Vec::with_capacity(earlier.len() + MAX_PLY + 1), root: earlier.len(), quiet_limit };
        let mut doubled = false;
        for (window, position) in earlier.iter().chain([now]).enumerate() {
            let key = M::key(&mechanics.board(position));
            doubled |= path.visits.iter().rev().skip(1).step_by(2).any(|visit| visit.key == key);
            path.visits.push(Visit {
                key,
                plies_left: quiet_limit.saturating_sub(quiet),
                window,
                doubled,
                arrival: None,
            });
        }
        path.visits.resize(path.root + MAX_PLY + 1, Visit::default());
        path
    }

    #[inline(always)]
    fn at(&self, ply: usize) -> &Visit {
        &self.visits[self.root + ply]
    }

    /// Records that `arrival`, or a pass, leads to the position with this key at `ply`.
    #[inline(always)]
    pub fn arrive(&mut self, ply: usize, key: u64, arrival: Option<Move>) -> Option<Repetition> {
        let (here, before) = (self.root + ply, *self.at(ply - 1));
        let mut visit = Visit { key, plies_left: before.plies_left - 1, window: 0, doubled: false, arrival };
        match arrival {
            Some(played) if played.is_quiet() => (visit.window, visit.doubled) = (before.window + 1, before.doubled),
            Some(_) => visit.plies_left = self.quiet_limit,
            None => {}
        }
        let (mut back, mut seen_in_game) = (4, false);
        while back <= visit.window {
            if self.visits[here - back].key == key {
                if back < ply {
                    return Some(Repetition::Guessed);
                } else if seen_in_game {
                    return Some(Repetition::Third);
                }
                (seen_in_game, visit.doubled) = (true, true);
            }
            back += 2;
        }
        self.visits[here] = visit;
        None
    }

    #[inline(always)]
    pub fn plies_left(&self, ply: usize) -> u32 {
        self.at(ply).plies_left
    }

    /// The move played `back` plies before the one that led to `ply`.
    #[inline(always)]
    pub fn arrival(&self, ply: usize, back: usize) -> Option<Move> {
        self.at(ply.checked_sub(back)?).arrival
    }

    #[inline(always)]
    pub fn hash_key(&self, ply: usize) -> u64 {
        let Visit { key, plies_left, .. } = *self.at(ply);
        if plies_left <= COUNTER_MATTERS_WITHIN { key ^ mix(plies_left.into()) } else { key }
    }

    /// Whether a value, counted from the node at `ply`, is the same for every history with its hash key.
    /// Only such a value may enter or leave the hash table.
    #[inline(always)]
    pub fn is_path_independent(&self, ply: usize, value: i32) -> bool {
        let Visit { plies_left, doubled, .. } = *self.at(ply);
        match value::plies_to_proof(value) {
            Some(plies) => !doubled && (plies < plies_left || plies_left <= COUNTER_MATTERS_WITHIN),
            None => value.abs() != REPETITION_WIN,
        }
    }
}
