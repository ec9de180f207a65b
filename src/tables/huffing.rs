//! Values under huffing, from tables that store no marks.
//!
//! A slot holds what the mover gets by moving with no huff. It does so even where walls have ended the game, since a
//! huff can lead there in the middle of a turn, and a huffable man is not walled in.

use super::family::Family;
use super::{Situation, Value};
use crate::game::alquerque::{has_walled_men, lines};
use crate::game::{Men, Points};

/// Whether the mover can step or jump.
#[inline(always)]
pub(super) fn can_move(men: Men) -> bool {
    !(lines::with_neighbours(men.mover) - men.all()).is_empty() || !lines::jumpers(men).is_empty()
}

impl Family {
    /// Whether walls end the game. They do not where the mover is blocked.
    #[inline(always)]
    pub(super) fn is_walled(&self, Situation { men, huffable, .. }: Situation) -> bool {
        self.walled_in && has_walled_men(men, None, huffable) && (!huffable.is_empty() || can_move(men))
    }

    /// The most that the mover gets by a huff, or a loss if there is none. `stored` gives the values of the slots.
    #[inline(always)]
    pub(super) fn best_huff(
        &self,
        Situation { men, huffable, .. }: Situation,
        stored: impl Fn(Men) -> Option<Value>,
    ) -> Option<Value> {
        let mut best = Value::Loss;
        for huffed in huffable {
            let left = Men { opponent: men.opponent - Points::of(huffed), ..men };
            best = best.max(if left.opponent.is_empty() {
                Value::Win
            } else if can_move(left) {
                stored(left)?
            } else if self.is_walled(left.swapped().into()) {
                Value::Draw
            } else {
                // The huff was the whole turn.
                -stored(left.swapped())?
            });
            if best == Value::Win {
                break;
            }
        }
        Some(best)
    }
}
