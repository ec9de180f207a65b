//! Which steps have refuted others lately: on their own, as a reply, and as a follow-up.

use crate::game::point::STRIDE;
use crate::game::{Move, Side};

const POINTS: usize = 36;
/// Each point has sixteen places, indexed by how far the step moves.
const STEPS: usize = POINTS * 16;
/// Row 0 is for the step on its own; then come rows for where the last move ended, and the one before it.
const ROWS: usize = 1 + 2 * (POINTS + 1);
pub(super) const HIGHEST: i32 = 8192;

pub(super) struct History(Vec<[i16; STEPS]>);

/// The rows that speak for the steps of one node.
#[derive(Clone, Copy)]
pub(super) struct Context([usize; 3]);

impl Context {
    #[inline(always)]
    pub fn new(mover: Side, last: Option<Move>, own_last: Option<Move>) -> Self {
        let first = mover as usize * ROWS;
        let end = |played: Option<Move>| played.map_or(POINTS, |played| played.to().index());
        Self([first, first + 1 + end(last), first + 2 + POINTS + end(own_last)])
    }
}

#[inline(always)]
fn column(step: Move) -> usize {
    step.from().index() * 15 + step.to().index() + STRIDE as usize + 1
}

impl History {
    pub fn new() -> Self {
        Self(vec![[0; STEPS]; 2 * ROWS])
    }

    /// From `-3 * HIGHEST` to `3 * HIGHEST`.
    #[inline(always)]
    pub fn merit(&self, context: Context, step: Move) -> i32 {
        context.0.iter().map(|&row| i32::from(self.0[row][column(step)])).sum()
    }

    /// Old merit fades as new is added, which keeps each entry within `HIGHEST`.
    #[inline(always)]
    pub fn reward(&mut self, context: Context, step: Move, bonus: i32) {
        for row in context.0 {
            let merit = &mut self.0[row][column(step)];
            *merit += (bonus - i32::from(*merit) * bonus.abs() / HIGHEST) as i16;
        }
    }
}
