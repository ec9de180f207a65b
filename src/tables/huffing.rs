//! Values under huffing, from tables that store no huffable men.
//!
//! A slot holds what the mover gets by moving with no huff. It does so even where walls have ended the game, since a
//! huff can lead there in the middle of a turn, and a huffable man is not walled in.

use super::family::Family;
use super::{Situation, Value};
use crate::game::Points;
use crate::game::alquerque::{has_walled_men, lines};

/// Whether the mover can step or jump.
#[inline(always)]
pub(super) fn can_move(Situation { men, own_bar, .. }: Situation) -> bool {
    let can_step = match own_bar.ends() {
        Some((_, to)) if !men.all().contains(to) => lines::count_links(men.mover, lines::empty_points(men)) > 1,
        _ => !(lines::with_neighbours(men.mover) - men.all()).is_empty(),
    };
    can_step || !lines::jumpers(men).is_empty()
}

impl Family {
    /// Whether walls end the game. They do not where the mover is blocked.
    #[inline(always)]
    pub(super) fn is_walled(&self, Situation { men, huffable, .. }: Situation) -> bool {
        self.walled_in && has_walled_men(men, None, huffable) && (!huffable.is_empty() || can_move(men.into()))
    }

    /// The most that the mover gets by a huff, or a loss if there is none. `stored` gives the values of the slots.
    #[inline(always)]
    pub(super) fn best_huff(&self, situation: Situation, stored: impl Fn(Situation) -> Option<Value>) -> Option<Value> {
        let mut best = Value::Loss;
        for huffed in situation.huffable {
            let left = situation.without(Points::of(huffed));
            best = best.max(if left.men.opponent.is_empty() {
                Value::Win
            } else if can_move(left) {
                stored(left)?
            } else if self.is_walled(left.men.swapped().into()) {
                Value::Draw
            } else {
                // The huff was the whole turn.
                -stored(Situation { own_bar: left.other_bar, ..left.men.swapped().into() })?
            });
            if best == Value::Win {
                break;
            }
        }
        Some(best)
    }
}
