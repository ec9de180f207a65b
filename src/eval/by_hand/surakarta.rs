//! Surakarta: men, their hold on the circuits, and room to move.

use super::{lead_on, material};
use crate::game::surakarta::circuits::CIRCUITS;
use crate::game::surakarta::{BOARD, count_links};
use crate::game::{Men, Points};

const TRADE_BONUS: i32 = 3;
const TEMPO: i32 = 4;
const CORNERS: Points = Points(0o41_00_00_00_00_41);
const EDGES: Points = Points(0o36_41_41_41_41_36);
const CORNER: i32 = -18;
const EDGE: i32 = -4;
/// A man where the circuits cross attacks along both.
const CROSSING: i32 = 5;
const STEP: i32 = 1;

#[inline(always)]
pub(super) fn evaluate(men: Men) -> i32 {
    let empty = BOARD - men.all();
    let more_steps = count_links(men.mover, empty) as i32 - count_links(men.opponent, empty) as i32;
    material(men, TRADE_BONUS)
        + CORNER * lead_on(men, CORNERS)
        + EDGE * lead_on(men, EDGES)
        + CROSSING * lead_on(men, CIRCUITS[0].points & CIRCUITS[1].points)
        + STEP * more_steps
        + TEMPO
}
