//! What the circuit network sees. Each of the eight lines and eight loops chooses one row of weights, and the corners
//! choose the bias.

use crate::game::surakarta::circuits::SLOTS_OF;
use crate::game::{Men, Points};

/// Each circuit has four lines and four loops, a quarter turn apart.
pub(crate) const TURNS: usize = 4;
pub(crate) const LINE_POINTS: usize = 6;
/// Each point of a line is a digit in base 3, the first lowest: empty, the mover's, the opponent's.
pub(crate) const LINE_STATES: usize = 729;
/// What is met each way from a loop is a digit in base 16, backwards lowest: see [`view_from_loop`].
pub(crate) const LOOP_STATES: usize = 256;
pub(crate) const CORNER_STATES: usize = 81;

/// The rows come in this order: the lines of each circuit, and the loops of each.
pub(crate) const FIRST_LOOP_ROW: usize = 2 * LINE_STATES;
pub(crate) const ROWS: usize = FIRST_LOOP_ROW + 2 * LOOP_STATES;

const RING: u32 = (TURNS * LINE_POINTS) as u32;
const CORNERS: [usize; 4] = [0, 5, 35, 30];

/// For each rank and each set of men on it, their slots on the circuits. The corners get the four bits after the
/// first ring.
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

/// Each state of a line, read from its other end.
static REVERSED: [u16; LINE_STATES] = {
    let (mut table, mut state) = ([0; LINE_STATES], 1);
    while state < LINE_STATES {
        table[state] = table[state / 3] / 3 + (state % 3 * LINE_STATES / 3) as u16;
        state += 1;
    }
    table
};

/// For the corners that the mover holds, plus 16 times the opponent's: their states from each side, and in the mirror.
static CORNER_VIEWS: [[[u16; TURNS]; 2]; 256] = {
    let (mut table, mut entry) = ([[[0; TURNS]; 2]; 256], 0);
    while entry < 256 * TURNS {
        let (men, turn) = (entry / TURNS, entry % TURNS);
        let (own, others) = (((men as u32 % 16 * 17) >> turn) % 16, ((men as u32 / 16 * 17) >> turn) % 16);
        table[men][0][turn] = line_state(own, others);
        table[men][1][(TURNS - turn) % TURNS] = line_state(swap_odd_corners(own), swap_odd_corners(others));
        entry += 1;
    }
    table
};

const fn swap_odd_corners(corners: u32) -> u32 {
    corners & 0b0101 | (corners & 0b0010) << 2 | (corners & 0b1000) >> 2
}

/// The inputs for a position, or for its mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inputs {
    /// The lines of each circuit and then the loops of each, by how many quarter turns round the board they are.
    pub rows: [[u16; TURNS]; 4],
    /// The state of the corners, as it looks from each side of the board.
    pub corners: [u16; TURNS],
}

#[inline(always)]
fn slots(men: Points) -> u64 {
    (0..6).fold(0, |slots, rank| slots | SLOTS_ON_RANK[rank][(men.0 >> (6 * rank)) as usize % 64])
}

#[inline(always)]
const fn line_state(own: u32, others: u32) -> u16 {
    TERNARY[own as usize % 64] + 2 * TERNARY[others as usize % 64]
}

/// Four times the class of the nearest man's distance (0, up to 2, up to 5, or beyond the line), plus 2 if he is the
/// opponent's, plus 1 if the man behind him is. `ring` has the nearest slot lowest.
#[inline(always)]
fn view_from_loop(ring: u32, opponents: u32) -> u32 {
    let (gap, beyond) = (!ring & ring.wrapping_sub(1), ring & ring.wrapping_sub(1));
    let is_opponents = |men: u32| u32::from(men & men.wrapping_neg() & opponents != 0);
    let class = (gap & 1) + (gap >> 2 & 1) + (gap >> 5 & 1);
    4 * class + 2 * is_opponents(ring) + is_opponents(beyond)
}

/// The view from each loop along each of four rings. The loops are alike enough to be done at once, in SIMD.
#[inline(always)]
fn views_from_loops(all: [u32; 4], opponents: [u32; 4]) -> [u32; 4 * TURNS] {
    let mut views = [0; 4 * TURNS];
    for (index, view) in views.iter_mut().enumerate() {
        let first = (index % TURNS * LINE_POINTS) as u32;
        let from_loop = |ring: u32| (ring >> first | ring << (RING - first)) % (1 << RING);
        *view = view_from_loop(from_loop(all[index / TURNS]), from_loop(opponents[index / TURNS]));
    }
    views
}

/// The inputs for a position, and for its mirror image in the diagonal a1-f6, which reverses both circuits.
#[inline(always)]
pub(crate) fn inputs(men: Men) -> [Inputs; 2] {
    let (own, others) = (slots(men.mover), slots(men.opponent));
    let corners = &CORNER_VIEWS[((own >> RING) % 16 + (others >> RING) % 16 * 16) as usize];
    let [mut plain, mut mirrored] = [0, 1].map(|image| Inputs { rows: [[0; TURNS]; 4], corners: corners[image] });
    let both_ways = |slots: u64| {
        let backwards = slots.reverse_bits() >> (32 - RING);
        [slots, slots >> 32, backwards >> 32, backwards].map(|ring| ring as u32 % (1 << RING))
    };
    let views = views_from_loops(both_ways(own | others), both_ways(others));
    for circuit in 0..2 {
        for turn in 0..TURNS {
            let (first, opposite) = (32 * circuit + turn * LINE_POINTS, (TURNS - turn) % TURNS);
            let line = line_state((own >> first) as u32, (others >> first) as u32);
            plain.rows[circuit][turn] = (circuit * LINE_STATES) as u16 + line;
            mirrored.rows[circuit][TURNS - 1 - turn] = (circuit * LINE_STATES) as u16 + REVERSED[usize::from(line)];
            let (forwards, backwards) = (views[circuit * TURNS + turn], views[(2 + circuit) * TURNS + opposite]);
            let first_row = (FIRST_LOOP_ROW + circuit * LOOP_STATES) as u32;
            plain.rows[2 + circuit][turn] = (first_row + 16 * forwards + backwards) as u16;
            mirrored.rows[2 + circuit][opposite] = (first_row + 16 * backwards + forwards) as u16;
        }
    }
    [plain, mirrored]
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
        let [seen, _] = inputs(men("1w4/6/6/1b4/w2b2/5w w"));
        assert_eq!(seen.rows[0][0], 1 + 2 * 27);
        assert_eq!(usize::from(seen.rows[2][0]), FIRST_LOOP_ROW + 16 + (4 + 2));
        assert_eq!(seen.corners, [3, 1, 27, 9]);
    }

    #[test]
    fn turning_the_board_turns_the_inputs_and_mirroring_it_swaps_them() {
        let men = men("1bb1bb/b1bbb1/1b2b1/1w1w2/w1ww1w/1ww1ww w");
        let [mut plain, mirrored] = inputs(men);
        assert_eq!(inputs(Symmetry::ALL[4].men(men, 6)), [mirrored, plain]);
        plain.rows.iter_mut().chain([&mut plain.corners]).for_each(|four| four.rotate_right(1));
        assert_eq!(inputs(Symmetry::ALL[6].men(men, 6))[0], plain);
    }
}
