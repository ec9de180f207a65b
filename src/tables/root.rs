//! Choosing moves by the tables.

use std::cmp::Reverse;

use super::bounds::{Bounds, ExactSearch, Node};
use super::{Material, Tables, Value};
use crate::game::{Game, Move};

/// Moves that are equally good, and better than all others.
#[derive(Clone, Debug)]
pub(crate) struct BestMoves {
    /// The mover's value in this game, with its counter, limit and history.
    pub value: Value,
    /// False if the value is only the likeliest one, because the limit or a repetition may overturn it.
    pub certain: bool,
    /// Never empty.
    pub moves: Vec<Move>,
}

struct RootMove {
    played: Move,
    next: Node,
    bounds: Bounds,
    /// For the side that moves, or `None` if the search for it gave up.
    proven: Option<Value>,
}

impl RootMove {
    fn value(&self) -> Value {
        self.proven.unwrap_or(-self.bounds.likely)
    }

    /// The plies up to the next capture, this move included.
    fn distance(&self) -> u32 {
        if self.played.is_quiet() { self.bounds.entry.distance() + 1 } else { 1 }
    }
}

impl Tables {
    /// The mover's value in an unfinished game, if neither the counter, the limit nor a repetition can overturn it.
    #[cfg(feature = "cli")]
    pub fn adjudicate(&self, game: &Game) -> Option<Value> {
        let (search, root) = ExactSearch::of(self, game, &|| false).filter(|_| game.outcome().is_none())?;
        search.bounds_in_play(root, self.entry(root.situation)?).exact()
    }

    /// The best of the `allowed` moves, or of all if that is empty. They keep the value, come nearer to a result
    /// that the mover has to force, and put off one that the opponent has to.
    ///
    /// `may_go_on` is asked before each position that is searched to make a value certain.
    pub fn best_moves(&self, game: &Game, allowed: &[Move], may_go_on: &dyn Fn() -> bool) -> Option<BestMoves> {
        let (mut search, root) = ExactSearch::of(self, game, may_go_on)?;
        let mut candidates = Vec::new();
        for played in game.position().move_list().into_iter().filter(|one| allowed.is_empty() || allowed.contains(one))
        {
            let next = search.after(root, played);
            let bounds = search.bounds(next)?;
            candidates.push(RootMove { played, next, bounds, proven: bounds.exact().map(|value| -value) });
        }
        candidates.sort_by_key(|candidate| (Reverse(candidate.value()), candidate.distance()));
        let mut secured = candidates.iter().filter_map(|candidate| candidate.proven).max();
        for candidate in candidates.iter_mut().filter(|candidate| candidate.proven.is_none()) {
            if Some(-candidate.bounds.lower) > secured {
                candidate.proven = search.value(candidate.next).map(|value| -value);
                secured = secured.max(candidate.proven);
            }
        }
        let value = candidates.iter().map(RootMove::value).max()?;
        let best_possible = |candidate: &RootMove| candidate.proven.unwrap_or(-candidate.bounds.lower);
        let certain = secured == Some(value) && candidates.iter().all(|candidate| best_possible(candidate) <= value);
        candidates.retain(|candidate| candidate.value() == value);

        let endless = self.family.endless(Material::of(root.situation.men));
        if value > endless {
            keep_soonest(&mut search, root, value, &mut candidates);
        } else {
            // The opponent may yet let the counter be reset, so a result that comes too late is still worth keeping.
            keep_best(&mut candidates, |candidate| (candidate.proven.is_some(), -candidate.bounds.entry.value()));
        }
        if value == Value::Win {
            keep_best(&mut candidates, |candidate| !candidate.played.is_quiet());
        }
        if value < endless {
            keep_best(&mut candidates, RootMove::distance);
        }
        Some(BestMoves { value, certain, moves: candidates.iter().map(|candidate| candidate.played).collect() })
    }
}

fn keep_best<K: Ord>(candidates: &mut Vec<RootMove>, key: impl Fn(&RootMove) -> K) {
    let best = candidates.iter().map(&key).max();
    candidates.retain(|candidate| Some(key(candidate)) == best);
}

/// Keeps the moves that force `value` in the fewest plies. That number falls with every move, so no position comes again.
fn keep_soonest(search: &mut ExactSearch, root: Node, value: Value, candidates: &mut Vec<RootMove>) {
    let nearest = candidates.iter().map(RootMove::distance).min().unwrap_or(1);
    // The tables' distance is right unless something stands in its way; then it is the least to try.
    'deepening: for plies in nearest..=root.plies_left {
        let mut soonest = Vec::new();
        for candidate in candidates.iter().filter(|candidate| candidate.distance() <= plies) {
            match search.move_gets(search.after(Node { plies_left: plies, ..root }, candidate.played), value) {
                Some(true) => soonest.push(candidate.played),
                Some(false) => {}
                None if soonest.is_empty() => break 'deepening,
                None => break,
            }
        }
        if !soonest.is_empty() {
            return candidates.retain(|candidate| soonest.contains(&candidate.played));
        }
    }
    keep_best(candidates, |candidate| (candidate.proven.is_some(), Reverse(candidate.distance())));
}
