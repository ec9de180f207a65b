//! Which moves have refuted others lately. A step is judged on its own, as a reply and as a follow-up, and a capture
//! by whether it takes back.

use crate::game::point::STRIDE;
use crate::game::{Move, Point, Side};

const POINTS: usize = 36;
/// Row 0 is for the step on its own; then come rows for where the last move ended, and the one before it.
const ROWS: usize = 1 + 2 * (POINTS + 1);
pub(super) const HIGHEST: i32 = 8192;

/// How far the index of a point moves in each direction, with `LONGEST_SPAN` added.
pub(super) const SPANS: [u32; 8] = [0, 1, 2, 6, 8, 12, 13, 14];
pub(super) const LONGEST_SPAN: u32 = STRIDE as u32 + 1;

/// For the steps from one point, in the order of [`SPANS`].
pub(super) type Fan<T> = [T; SPANS.len()];

pub(super) struct History {
    steps: Box<[[Fan<i16>; POINTS]; 2 * ROWS]>,
    captures: Box<[i16; 4 * POINTS * POINTS]>,
}

/// What chooses the history tables for a node's moves.
#[derive(Clone, Copy)]
pub(super) struct Context {
    mover: u8,
    last_end: u8,
    own_last_end: u8,
}

impl Context {
    #[inline(always)]
    pub fn new(mover: Side, last: Option<Move>, own_last: Option<Move>) -> Self {
        let end = |played: Option<Move>| played.map_or(POINTS, |played| played.to().index()) as u8;
        Self { mover: mover as u8, last_end: end(last), own_last_end: end(own_last) }
    }

    #[inline(always)]
    fn rows(self) -> [usize; 3] {
        let first = usize::from(self.mover) * ROWS;
        [first, first + 1 + usize::from(self.last_end), first + 2 + POINTS + usize::from(self.own_last_end)]
    }

    #[inline(always)]
    fn place_of(self, capture: Move) -> usize {
        let kind = 2 * self.mover + u8::from(capture.to().index() == usize::from(self.last_end));
        (usize::from(kind) * POINTS + capture.from().index()) * POINTS + capture.to().index()
    }
}

/// The place of a step in its fan.
#[inline(always)]
pub(super) fn direction(step: Move) -> usize {
    const BY_SPAN: [u8; 16] = [0, 1, 2, 0, 0, 0, 3, 0, 4, 0, 0, 0, 5, 6, 7, 0];
    let span = (step.to().index() + LONGEST_SPAN as usize).wrapping_sub(step.from().index());
    usize::from(BY_SPAN[span % BY_SPAN.len()]) % SPANS.len()
}

impl History {
    pub fn new() -> Self {
        Self { steps: bytemuck::zeroed_box(), captures: bytemuck::zeroed_box() }
    }

    /// Each from `-3 * HIGHEST` to `3 * HIGHEST`.
    #[inline(always)]
    pub fn step_scores(&self, context: Context, from: Point) -> Fan<i16> {
        let mut scores = [0i16; _];
        for row in context.rows() {
            for (score, &part) in scores.iter_mut().zip(&self.steps[row][from.index()]) {
                *score = score.wrapping_add(part);
            }
        }
        scores
    }

    #[inline(always)]
    pub fn step_score(&self, context: Context, step: Move) -> i32 {
        self.step_scores(context, step.from())[direction(step)].into()
    }

    /// From `-HIGHEST` to `HIGHEST`.
    #[inline(always)]
    pub fn capture_score(&self, context: Context, capture: Move) -> i32 {
        self.captures[context.place_of(capture)].into()
    }

    #[inline(always)]
    pub fn update(&mut self, context: Context, played: Move, bonus: i32) {
        if played.is_quiet() {
            for row in context.rows() {
                apply_gravity(&mut self.steps[row][played.from().index()][direction(played)], bonus);
            }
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
