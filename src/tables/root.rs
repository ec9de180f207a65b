//! Choosing moves by the tables.

use std::cmp::Reverse;

use super::horizon::{Horizon, Node, Outlook};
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

struct Choice {
    played: Move,
    next: Node,
    outlook: Outlook,
    /// For the side that moves, or `None` if the search for it gave up.
    proven: Option<Value>,
}

impl Choice {
    fn value(&self) -> Value {
        self.proven.unwrap_or(-self.outlook.likely)
    }

    /// The plies up to the next capture, this move included.
    fn distance(&self) -> u32 {
        if self.played.is_quiet() { self.outlook.entry.distance() + 1 } else { 1 }
    }
}

impl Tables {
    /// The mover's value in an unfinished game, if neither the counter, the limit nor a repetition can overturn it.
    pub fn adjudicate(&self, game: &Game) -> Option<Value> {
        let (horizon, root) = Horizon::of(self, game, &|| false).filter(|_| game.outcome().is_none())?;
        horizon.outlook_in_play(root, self.entry(root.men)?).exact()
    }

    /// The best of the `allowed` moves, or of all if that is empty. They keep the value, come nearer to any result
    /// that has to be forced, and otherwise leave the opponent the largest share of bad replies.
    ///
    /// Work that can be done without stops once `in_time` is false.
    pub fn best_moves(&self, game: &Game, allowed: &[Move], in_time: &dyn Fn() -> bool) -> Option<BestMoves> {
        let (mut horizon, root) = Horizon::of(self, game, in_time)?;
        let mut choices = Vec::new();
        for played in game.position().move_list().into_iter().filter(|one| allowed.is_empty() || allowed.contains(one))
        {
            let next = horizon.after(root, played);
            let outlook = horizon.outlook(next)?;
            choices.push(Choice { played, next, outlook, proven: outlook.exact().map(|value| -value) });
        }
        choices.sort_by_key(|choice| (Reverse(choice.value()), choice.distance()));
        let mut secured = choices.iter().filter_map(|choice| choice.proven).max();
        for choice in choices.iter_mut().filter(|choice| choice.proven.is_none()) {
            if Some(-choice.outlook.at_least) > secured {
                choice.proven = horizon.value(choice.next).map(|value| -value);
                secured = secured.max(choice.proven);
            }
        }
        let value = choices.iter().map(Choice::value).max()?;
        let best_possible = |choice: &Choice| choice.proven.unwrap_or(-choice.outlook.at_least);
        let certain = secured == Some(value) && choices.iter().all(|choice| best_possible(choice) <= value);
        choices.retain(|choice| choice.value() == value);

        let endless = self.family.endless(Material::of(root.men));
        if value > endless {
            keep_soonest(&mut horizon, root, value, &mut choices);
        } else {
            // The opponent may yet let the counter be reset, so a result that comes too late is still worth keeping.
            keep_best(&mut choices, |choice| (choice.proven.is_some(), -choice.outlook.entry.value()));
        }
        if value == Value::Win {
            keep_best(&mut choices, |choice| !choice.played.is_quiet());
        } else if choices.len() > 1 {
            let traps: Option<Vec<_>> = choices.iter().map(|choice| self.traps(&horizon, choice, in_time)).collect();
            if let Some(traps) = traps {
                let most = traps.iter().max().copied();
                let mut traps = traps.into_iter();
                choices.retain(|_| traps.next() == most);
            }
        }
        if value < endless {
            keep_best(&mut choices, Choice::distance);
        }
        Some(BestMoves { value, certain, moves: choices.iter().map(|choice| choice.played).collect() })
    }

    /// The share, in thousandths, and the number of the replies to `choice` that give up value.
    fn traps(&self, horizon: &Horizon, choice: &Choice, in_time: &dyn Fn() -> bool) -> Option<(usize, usize)> {
        in_time().then_some(())?;
        let (replies, mut bad) = (self.family.moves(choice.next.men), 0);
        if horizon.has_stalled(choice.next) {
            return Some((0, 0));
        }
        for &reply in &replies {
            bad += usize::from(horizon.outlook(horizon.after(choice.next, reply))?.likely > choice.value());
        }
        Some((1000 * bad / replies.len().max(1), bad))
    }
}

fn keep_best<K: Ord>(choices: &mut Vec<Choice>, merit: impl Fn(&Choice) -> K) {
    let best = choices.iter().map(&merit).max();
    choices.retain(|choice| Some(merit(choice)) == best);
}

/// Keeps the moves that force `value` in the fewest plies. That number falls with every move, so no position comes again.
fn keep_soonest(horizon: &mut Horizon, root: Node, value: Value, choices: &mut Vec<Choice>) {
    let nearest = choices.iter().map(Choice::distance).min().unwrap_or(1);
    // The tables' distance is right unless something stands in its way; then it is the least to try.
    'deepening: for plies in nearest..=root.plies_left {
        let mut soonest = Vec::new();
        for choice in choices.iter().filter(|choice| choice.distance() <= plies) {
            match horizon.gives(horizon.after(Node { plies_left: plies, ..root }, choice.played), value) {
                Some(true) => soonest.push(choice.played),
                Some(false) => {}
                None if soonest.is_empty() => break 'deepening,
                None => break,
            }
        }
        if !soonest.is_empty() {
            return choices.retain(|choice| soonest.contains(&choice.played));
        }
    }
    keep_best(choices, |choice| (choice.proven.is_some(), Reverse(choice.distance())));
}
