//! Which moves have refuted others lately. A step is judged on its own, as a reply and as a follow-up, and a capture
//! by whether it takes back.

use crate::game::point::STRIDE;
use crate::game::{Move, Side};

const POINTS: usize = 36;
/// Each point has sixteen places, indexed by how far the step moves.
const STEPS: usize = POINTS * 16;
/// Row 0 is for the step on its own; then come rows for where the last move ended, and the one before it.
const ROWS: usize = 1 + 2 * (POINTS + 1);
pub(super) const HIGHEST: i32 = 8192;

pub(super) struct History {
    steps: Vec<[i16; STEPS]>,
    captures: Vec<i16>,
}

/// What chooses the history tables for a node's moves.
#[derive(Clone, Copy)]
pub(super) struct Context {
    mover: usize,
    last_end: usize,
    own_last_end: usize,
}

impl Context {
    #[inline(always)]
    pub fn new(mover: Side, last: Option<Move>, own_last: Option<Move>) -> Self {
        let end = |played: Option<Move>| played.map_or(POINTS, |played| played.to().index());
        Self { mover: mover as usize, last_end: end(last), own_last_end: end(own_last) }
    }

    #[inline(always)]
    fn rows(self) -> [usize; 3] {
        let first = self.mover * ROWS;
        [first, first + 1 + self.last_end, first + 2 + POINTS + self.own_last_end]
    }

    #[inline(always)]
    fn place_of(self, capture: Move) -> usize {
        let kind = 2 * self.mover + usize::from(capture.to().index() == self.last_end);
        (kind * POINTS + capture.from().index()) * POINTS + capture.to().index()
    }
}

#[inline(always)]
fn column(step: Move) -> usize {
    step.from().index() * 15 + step.to().index() + STRIDE as usize + 1
}

impl History {
    pub fn new() -> Self {
        Self { steps: vec![[0; STEPS]; 2 * ROWS], captures: vec![0; 4 * POINTS * POINTS] }
    }

    /// From `-3 * HIGHEST` to `3 * HIGHEST`.
    #[inline(always)]
    pub fn step_score(&self, context: Context, step: Move) -> i32 {
        context.rows().iter().map(|&row| i32::from(self.steps[row][column(step)])).sum()
    }

    /// From `-HIGHEST` to `HIGHEST`.
    #[inline(always)]
    pub fn capture_score(&self, context: Context, capture: Move) -> i32 {
        self.captures[context.place_of(capture)].into()
    }

    #[inline(always)]
    pub fn update(&mut self, context: Context, played: Move, bonus: i32) {
        if played.is_quiet() {
            context.rows().into_iter().for_each(|row| apply_gravity(&mut self.steps[row][column(played)], bonus));
        } else {
            apply_gravity(&mut self.captures[context.place_of(played)], bonus);
        }
    }
}

/// Old bonuses fade as new ones are added, which keeps each entry within `HIGHEST`.
#[inline(always)]
fn apply_gravity(history: &mut i16, bonus: i32) {
    *history += (bonus - i32::from(*history) * bonus.abs() / HIGHEST) as i16;
}
