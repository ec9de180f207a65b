//! The scale of values inside the search. From the middle outward: estimates, a win guessed from a
//! repetition, wins known from tables, and forced ends.

use crate::game::Score;

/// No line is searched further from the root.
pub(super) const MAX_PLY: usize = 160;

pub(super) const INFINITE: i32 = 32_001;
const WIN: i32 = 32_000;
const LEAST_FORCED_WIN: i32 = 31_000;
pub(crate) const TABLE_WIN: i32 = 20_000;
/// The position has come round once, and the side ahead wins if it keeps doing so.
pub(super) const REPETITION_WIN: i32 = 10_000;

/// The value of a game that ends `ply` plies from the root with `result` 1, 0 or -1 for the mover.
#[inline(always)]
pub(super) fn ended(result: i32, ply: usize) -> i32 {
    result * (WIN - ply as i32)
}

/// The value of a position `ply` plies from the root, to which tables give `result`.
#[inline(always)]
pub(super) fn looked_up(result: i32, ply: usize) -> i32 {
    result * (TABLE_WIN - ply as i32)
}

/// Whether the value is a win or loss of any kind, and no estimate.
#[inline(always)]
pub(super) fn is_decisive(value: i32) -> bool {
    value.abs() >= REPETITION_WIN
}

#[inline(always)]
pub(super) fn is_loss(value: i32) -> bool {
    value <= -REPETITION_WIN
}

/// The plies to the end of the game, if the value is a forced end.
#[inline(always)]
pub(super) fn distance(value: i32) -> Option<u32> {
    (value.abs() >= LEAST_FORCED_WIN).then(|| WIN.abs_diff(value.abs()))
}

/// The plies to the end of the game or to a position won in the tables, if the value is either.
#[inline(always)]
pub(super) fn plies_to_proof(value: i32) -> Option<u32> {
    distance(value).or((value.abs() > REPETITION_WIN).then(|| TABLE_WIN.abs_diff(value.abs())))
}

/// The same value with its distance counted from `plies` further down the line.
#[inline(always)]
pub(super) fn rebased(value: i32, plies: i32) -> i32 {
    if value.abs() > REPETITION_WIN { value + value.signum() * plies } else { value }
}

pub(super) fn score(value: i32) -> Score {
    match distance(value) {
        Some(plies) if value > 0 => Score::WinIn(plies),
        Some(plies) => Score::LossIn(plies),
        None => Score::Centimen(value),
    }
}
