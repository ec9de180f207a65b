//! Runs a network. The loops are plain integer arithmetic that the compiler turns into SIMD for each
//! instruction set, so every CPU gets the same value. Sums wrap, so that no file can cause a panic.

use arrayvec::ArrayVec;

use super::network::{FIRST_BITS, HIDDEN, HIDDEN_BITS, INPUTS, POINTS, Row, WIDTH, Weights, phase};
use super::{HIGHEST, MAN};
use crate::game::{Men, Points};
use crate::system::for_each_cpu;

const ONE: i16 = (1 << FIRST_BITS) - 1;
/// As many sums as stay in registers while rows are added to them.
const TILE: usize = 128;

/// The first layer's sums for the position last evaluated. A search evaluates one neighbouring
/// position after another, so only a few rows need adding or taking away.
pub(crate) struct Accumulator<'a> {
    weights: &'a Weights,
    men: [Points; 2],
    sums: [Row; 2],
}

impl<'a> Accumulator<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, men: [Points::NONE; 2], sums: [weights.first_bias; 2] }
    }
}

for_each_cpu! {
    /// `mover` is 0 or 1; keeping it the same for the same colour saves work but changes no value.
    pub(super) fn infer(accumulator: &mut Accumulator<'_>, men: Men, mover: usize) -> i32 {
        let sides = if mover == 0 { [men.mover, men.opponent] } else { [men.opponent, men.mover] };
        update(accumulator, sides);
        let mut products = Row([0; WIDTH]);
        for (half, side) in products.0.chunks_exact_mut(WIDTH / 2).zip([mover, 1 - mover]) {
            let (left, right) = accumulator.sums[side].0.split_at(WIDTH / 2);
            for ((product, left), right) in half.iter_mut().zip(left).zip(right) {
                *product = ((*left.clamp(&0, &ONE) as u16 * *right.clamp(&0, &ONE) as u16) >> FIRST_BITS) as i16;
            }
        }
        let head = &accumulator.weights.heads[phase(men)];
        let mut total = 0;
        for unit in 0..HIDDEN {
            let terms = products.0.iter().zip(&head.hidden[unit].0).map(|(&x, &weight)| i32::from(x) * i32::from(weight));
            let sum = terms.fold(0, i32::wrapping_add) >> HIDDEN_BITS;
            total += (sum + i32::from(head.hidden_bias[unit])).clamp(0, ONE.into()) * i32::from(head.output[unit]);
        }
        (MAN * men.lead() + total / (1 << FIRST_BITS)).clamp(-HIGHEST, HIGHEST)
    }
}

#[inline(always)]
fn update(accumulator: &mut Accumulator<'_>, sides: [Points; 2]) {
    let before = std::mem::replace(&mut accumulator.men, sides);
    let (added, removed) = (inputs(sides, before), inputs(before, sides));
    for (view, sums) in accumulator.sums.iter_mut().enumerate() {
        for (number, stored) in sums.0.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let row =
                |input: &[u8; 2]| &accumulator.weights.first[usize::from(input[view])].0.as_chunks::<TILE>().0[number];
            let mut tile = *stored;
            for input in &added {
                tile.iter_mut().zip(row(input)).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight));
            }
            for input in &removed {
                tile.iter_mut().zip(row(input)).for_each(|(sum, &weight)| *sum = sum.wrapping_sub(weight));
            }
            *stored = tile;
        }
    }
}

/// The input of each man that `sides` has and `others` lacks, as each side sees him.
#[inline(always)]
fn inputs(sides: [Points; 2], others: [Points; 2]) -> ArrayVec<[u8; 2], INPUTS> {
    let mut found = ArrayVec::new();
    for side in 0..2 {
        for man in sides[side] - others[side] {
            found.push([(side * POINTS + man.index()) as u8, ((1 - side) * POINTS + man.index()) as u8]);
        }
    }
    found
}
