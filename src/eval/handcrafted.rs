//! The hand-crafted evaluation, for the alquerque rules that no network knows: men, the points with diagonals, and
//! freedom to step without being jumped.

use super::MAN;
use crate::game::alquerque::lines::{AXES, BOARD, SIZE, STRONG, count_links, empty_points};
use crate::game::point::STRIDE;
use crate::game::{Men, Points, Rules, Side, Steps};

/// A man of lead is worth this much more for every man gone, so that the side ahead trades.
const TRADE_BONUS: i32 = 3;
const STRONG_POINT: i32 = 3;
const FRIENDLY_LINK: i32 = 1;
const SAFE_STEP: i32 = 2;
const STEP_IN_HAND: i32 = 4;

#[inline(always)]
pub(super) fn evaluate(rules: &Rules, men: Men, turn: Side) -> i32 {
    let material = men.lead() * (MAN + TRADE_BONUS * (24 - men.all().len() as i32));
    let strong_points = (men.mover & STRONG).len() as i32 - (men.opponent & STRONG).len() as i32;
    material + STRONG_POINT * strong_points + freedom(men) - freedom(men.swapped()) + steps_in_hand(rules, men, turn)
}

#[inline(always)]
fn freedom(men: Men) -> i32 {
    FRIENDLY_LINK * count_links(men.mover, men.mover) as i32 / 2 + SAFE_STEP * safe_steps(men) as i32
}

/// The mover's steps after which the man that stepped cannot be jumped.
#[inline(always)]
fn safe_steps(men: Men) -> u32 {
    let (enemies, empty) = (men.opponent.0, empty_points(men).0);
    let mut exposed = 0;
    for (shift, on_line) in AXES {
        exposed |= (enemies << shift & empty >> shift | enemies >> shift & empty << shift) & on_line.0;
    }
    let mut steps = 0;
    for (shift, on_line) in AXES {
        // A step straight at an enemy is jumped onto the point that it left.
        let (from, safe) = ((men.mover & on_line).0, empty & !exposed);
        let (up, down) = (from << shift & safe & !(enemies >> shift), from >> shift & safe & !(enemies << shift));
        steps += (up << 32 | down).count_ones();
    }
    steps
}

/// Where men cannot step back, the side with more ranks still ahead of its men runs out of moves later.
#[inline(always)]
fn steps_in_hand(rules: &Rules, men: Men, turn: Side) -> i32 {
    if rules.steps == Steps::Any {
        return 0;
    }
    let ranks_ahead = |men: Points, side: Side| -> i32 {
        let below = |rank: u8| Points((1 << (rank * STRIDE)) - 1);
        let behind = |rank: u8| if side == Side::White { below(rank) } else { BOARD - below(rank) };
        (1..SIZE).map(|rank| (men & behind(rank)).len() as i32).sum()
    };
    STEP_IN_HAND * (ranks_ahead(men.mover, turn) - ranks_ahead(men.opponent, !turn))
}
