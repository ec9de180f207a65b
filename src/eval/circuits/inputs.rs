//! What the circuit network sees. Each of the eight lines and eight loops, and the corners, chooses one row of weights.

use crate::game::surakarta::circuits::SLOTS_OF;
use crate::game::{Men, Points};

/// Each circuit has four lines and four loops, a quarter turn apart.
pub(crate) const TURNS: usize = 4;
pub(crate) const LINE_POINTS: usize = 6;
/// Each point of a line is a digit in base 3, the first lowest: empty, the mover's, the opponent's.
pub(crate) const LINE_STATES: usize = 729;
/// What is met each way from a loop is a digit in base 16, backwards lowest: see [`view_from_loop`].
pub(crate) const LOOP_STATES: usize = 256;
const CORNER_STATES: usize = 81;

/// The rows come in this order: the lines of each circuit, the loops of each, and the corners.
pub(crate) const FIRST_LOOP_ROW: usize = 2 * LINE_STATES;
pub(crate) const FIRST_CORNER_ROW: usize = FIRST_LOOP_ROW + 2 * LOOP_STATES;
pub(crate) const ROWS: usize = FIRST_CORNER_ROW + CORNER_STATES;
pub(crate) const ACTIVE_ROWS: usize = 4 * TURNS + 1;

const RING: u32 = (TURNS * LINE_POINTS) as u32;
const CORNERS: [usize; 4] = [0, 5, 35, 30];

/// For each rank and each set of men on it, their slots on the circuits. The corners get the four bits after the first ring.
static SLOTS_ON_RANK: [[u64; 64]; 6] = {
    let (mut slots, mut corner) = (SLOTS_OF, 0);
    while corner < CORNERS.len() {
        slots[CORNERS[corner]] = 1 << (RING as usize + corner);
        corner += 1;
    }
    let (mut table, mut entry) = ([[0; 64]; 6], 0);
    while entry < 6 * 64 {
        let (rank, men) = (entry / 64, entry % 64_usize);
        if men != 0 {
            table[rank][men] = table[rank][men & (men - 1)] | slots[6 * rank + men.trailing_zeros() as usize];
        }
        entry += 1;
    }
    table
};

/// Each number's binary digits, read in base 3.
static TERNARY: [u16; 64] = {
    let (mut table, mut bits) = ([0; 64], 1);
    while bits < 64 {
        table[bits] = 3 * table[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    table
};

#[inline(always)]
fn slots(men: Points) -> u64 {
    (0..6).fold(0, |slots, rank| slots | SLOTS_ON_RANK[rank][(men.0 >> (6 * rank)) as usize % 64])
}

#[inline(always)]
fn line_state(own: u64, others: u64) -> usize {
    usize::from(TERNARY[own as usize % 64] + 2 * TERNARY[others as usize % 64])
}

/// Four times the class of the nearest man's distance (0, up to 2, up to 5, or beyond the line), plus 2 if he is the
/// opponent's, plus 1 if the man behind him is. `ring` has the nearest slot lowest.
#[inline(always)]
fn view_from_loop(ring: u32, opponents: u32) -> usize {
    let (distance, beyond) = (ring.trailing_zeros(), ring & ring.wrapping_sub(1));
    let is_opponents = |men: u32| usize::from(men & men.wrapping_neg() & opponents != 0);
    let class = usize::from(distance > 0) + usize::from(distance > 2) + usize::from(distance > 5);
    4 * class + 2 * is_opponents(ring) + is_opponents(beyond)
}

/// The rows for a position. The one at index `i` belongs `i % TURNS` quarter turns round the board.
#[inline(always)]
pub(crate) fn active_rows(men: Men) -> [usize; ACTIVE_ROWS] {
    let (own, others) = (slots(men.mover), slots(men.opponent));
    let mut rows = [FIRST_CORNER_ROW + line_state((own >> RING) % 16, (others >> RING) % 16); ACTIVE_ROWS];
    for circuit in 0..2 {
        let ring = |slots: u64| (slots >> (32 * circuit)) as u32 % (1 << RING);
        let (own, others) = (ring(own), ring(others));
        let forwards = [own | others, others];
        let backwards = forwards.map(|ring| ring.reverse_bits() >> (32 - RING));
        for turn in 0..TURNS {
            let first = (turn * LINE_POINTS) as u32;
            let view = |rings: [u32; 2], first: u32| {
                let [all, opponents] = rings.map(|ring| (ring >> first | ring << (RING - first)) % (1 << RING));
                view_from_loop(all, opponents)
            };
            let (line, around) = (
                line_state((own >> first).into(), (others >> first).into()),
                16 * view(forwards, first) + view(backwards, RING - first),
            );
            rows[circuit * TURNS + turn] = circuit * LINE_STATES + line;
            rows[(2 + circuit) * TURNS + turn] = FIRST_LOOP_ROW + circuit * LOOP_STATES + around;
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Rules, Symmetry, Variant};

    fn men(fen: &str) -> Men {
        Position::from_fen(Rules::new(Variant::Surakarta), fen).unwrap().men()
    }

    #[test]
    fn a_loop_sees_the_two_nearest_men_each_way() {
        // From the loop between b1 and a2: forwards a2 and then d2, backwards b3 and then b6.
        let rows = active_rows(men("1w4/6/6/1b4/w2b2/5w w"));
        assert_eq!(rows[0], 1 + 2 * 27);
        assert_eq!(rows[2 * TURNS], FIRST_LOOP_ROW + 16 + (4 + 2));
        assert_eq!(rows[4 * TURNS], FIRST_CORNER_ROW + 3);
    }

    #[test]
    fn a_quarter_turn_of_the_board_only_turns_the_rows() {
        let men = men("1bb1b1/b1bbb1/1b2b1/1w1w2/w1ww1w/1ww1w1 w");
        let (mut rows, turned) = (active_rows(men), active_rows(Symmetry::ALL[6].men(men, 6)));
        rows.chunks_mut(TURNS).for_each(|four| four.rotate_right(1));
        assert_eq!(rows, turned);
    }
}
