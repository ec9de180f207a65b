//! Steps and jumps on sixteen boards at once.

use super::simd::Lanes;
use super::simd::Rows;
use crate::game::alquerque::lines::{AXES, BOARD};

pub(super) const DIRECTIONS: usize = 2 * AXES.len();

/// A man in the middle of a chain is tagged with his point in these low bits, and his position's number above them.
pub(super) const POINT_BITS: u32 = 5;

#[inline(always)]
fn empty<L: Lanes>(mover: L, opponent: L) -> L {
    L::all(BOARD.0 as u32) ^ mover ^ opponent
}

/// The points from which a jump over one of `victims` reaches one of `ends`. Jumps work both ways, so these are also
/// the points reached from `ends`.
#[inline(always)]
fn across<L: Lanes>(ends: L, victims: L) -> L {
    let mut found = L::all(0);
    for (shift, on_line) in AXES {
        let (shift, victims) = (L::all(shift.into()), victims & L::all(on_line.0 as u32));
        found = found | (ends >> shift & victims) >> shift | (ends << shift & victims) << shift;
    }
    found
}

#[inline(always)]
pub(super) fn jumpers<L: Lanes>(mover: L, opponent: L) -> L {
    mover & across(empty(mover, opponent), opponent)
}

/// Adds to `after` the `held` rows with each step in `direction` made that leads from one of `men` to one of `goals`.
#[inline(always)]
fn push_steps<L: Lanes>(
    held: u16,
    [mover, opponent, tag]: [L; 3],
    men: L,
    goals: L,
    direction: usize,
    after: &mut Rows<3>,
) {
    let (shift, on_line) = AXES[direction % AXES.len()];
    let (shift, on_line) = (L::all(shift.into()), L::all(on_line.0 as u32));
    let (lower, upper) = if direction < AXES.len() { (men, goals) } else { (goals, men) };
    let mut lower_ends = lower & on_line & upper >> shift;
    let mut live = held & lower_ends.nonzero();
    while live != 0 {
        let lower_end = lower_ends.highest().bit();
        after.push(live, [mover ^ lower_end ^ lower_end << shift, opponent, tag]);
        lower_ends = lower_ends ^ lower_end;
        live &= lower_ends.nonzero();
    }
}

/// Adds to `after` each row of `before` (mover, opponent, anything) with each of the mover's steps in `direction` made.
#[inline(always)]
pub(super) fn step<L: Lanes>(before: &Rows<3>, direction: usize, after: &mut Rows<3>) {
    for first in before.sets() {
        let (held, row) = before.read::<L>(first);
        push_steps(held, row, row[0], empty(row[0], row[1]), direction, after);
    }
}

/// As [`step`], in all directions, but without the steps that plainly leave the mover able to jump.
#[inline(always)]
pub(super) fn step_quietly<L: Lanes>(before: &Rows<3>, after: &mut Rows<3>) {
    for first in before.sets() {
        let (held, row @ [mover, opponent, _]) = before.read::<L>(first);
        let empty = empty(mover, opponent);
        let (men, goals) = (mover ^ mover & across(mover, opponent), empty ^ empty & across(empty, opponent));
        for direction in 0..DIRECTIONS {
            push_steps(held, row, men, goals, direction, after);
        }
    }
}

/// The lanes whose set has eight different images.
#[inline(always)]
pub(super) fn asymmetric<L: Lanes>(set: L) -> u16 {
    // Each reflection, as the points that it moves up by each distance.
    const REFLECTIONS: [&[(u32, u32)]; 4] = [
        &[(4, 0o01_0101_0101), (2, 0o02_0202_0202)],
        &[(24, 0o37), (12, 0o3700)],
        &[(5, 0o20_10_04_02), (10, 0o20_10_04), (15, 0o20_10), (20, 0o20)],
        &[(7, 0o01_02_04_10), (14, 0o01_02_04), (21, 0o01_02), (28, 0o01)],
    ];
    let mut changes = [L::all(0); REFLECTIONS.len()];
    for (change, reflection) in changes.iter_mut().zip(REFLECTIONS) {
        for &(distance, points) in reflection {
            let moved = (set ^ set >> L::all(distance)) & L::all(points);
            *change = *change | moved | moved << L::all(distance);
        }
    }
    // A set that any turn keeps is kept by the half turn, and then both straight reflections change it alike.
    changes.iter().fold((changes[0] ^ changes[1]).nonzero(), |all, change| all & change.nonzero())
}

/// Makes one more jump in every way from each of `chains` (mover, opponent, tag). Those that have none go to `ended`.
#[inline(always)]
pub(super) fn jump<L: Lanes>(chains: &Rows<3>, longer: &mut Rows<3>, ended: &mut Rows<3>) {
    for first in chains.sets() {
        let (held, [mover, opponent, tag]) = chains.read::<L>(first);
        let from = tag & L::all((1 << POINT_BITS) - 1);
        let mut landings = across(from.bit(), opponent) & empty(mover, opponent);
        let mut live = held & landings.nonzero();
        ended.push(held & !live, [mover, opponent, tag]);
        while live != 0 {
            let to = landings.highest();
            let victim = (from + to) >> L::all(1);
            longer.push(live, [mover ^ from.bit() ^ to.bit(), opponent ^ victim.bit(), tag ^ from ^ to]);
            landings = landings ^ to.bit();
            live &= landings.nonzero();
        }
    }
}
