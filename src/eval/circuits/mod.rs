//! Surakarta's circuit network, format version 2. `docs/training.md` gives its shape.
//!
//! The board is looked at from each of its four sides with the same weights, so a row has a quarter for each side, and a
//! line or loop adds its row turned by its own place. Seventeen rows are few enough to add afresh for every position,
//! with no branch to mispredict. The last layers are in floating point, but add in a fixed order and never fuse a
//! multiplication with an addition, so every CPU gets the same value.

pub(crate) mod inputs;

use bytemuck::{Pod, Zeroable};

use self::inputs::{ACTIVE_ROWS, ROWS, TURNS, active_rows};
use super::{HIGHEST, MAN, SCORE_SCALE};
use crate::game::Men;
use crate::system::for_each_cpu;

/// Sums in the first layer for each side of the board. The first half is multiplied by the second.
pub(crate) const QUARTER: usize = 128;
pub(crate) const PRODUCTS: usize = QUARTER / 2;
pub(crate) const HIDDEN: usize = 32;
/// What 1.0 is in the first layer.
pub(crate) const ONE: i16 = i8::MAX as i16;
/// One for each count of the two sides' men, and a few to fill a cache line.
const MATERIALS: usize = 176;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    pub hidden: [[f32; HIDDEN]; PRODUCTS],
    pub hidden_bias: [[f32; HIDDEN]; MATERIALS],
    pub output: [f32; HIDDEN],
    pub output_bias: [f32; MATERIALS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    pub first: [[[i8; QUARTER]; TURNS]; ROWS],
    pub head: Head,
}

#[inline(always)]
pub(crate) fn material(men: Men) -> usize {
    13 * men.mover.len().min(12) as usize + men.opponent.len().min(12) as usize
}

/// Which quarter of the active row at `index` is added to the sums for `side`.
#[inline(always)]
pub(crate) fn quarter_for(side: usize, index: usize) -> usize {
    side.wrapping_sub(index) % TURNS
}

/// The first layer for one side of the board, clipped to `0..=ONE`.
#[inline(always)]
pub(crate) fn first_layer(weights: &Weights, rows: &[usize; ACTIVE_ROWS], side: usize) -> [i16; QUARTER] {
    let mut sums = [0; QUARTER];
    for (index, &row) in rows.iter().enumerate() {
        let row = &weights.first[row][quarter_for(side, index)];
        for unit in 0..QUARTER {
            sums[unit] += i16::from(row[unit]);
        }
    }
    for sum in &mut sums {
        *sum = (*sum).clamp(0, ONE);
    }
    sums
}

/// The products of each side's halves, summed over the sides.
#[inline(always)]
pub(crate) fn pool(mut side_sums: impl FnMut(usize) -> [i16; QUARTER]) -> [f32; PRODUCTS] {
    let mut products = [0u16; PRODUCTS];
    for side in 0..TURNS {
        let sums = side_sums(side);
        for unit in 0..PRODUCTS {
            products[unit] = products[unit].wrapping_add(sums[unit].wrapping_mul(sums[PRODUCTS + unit]) as u16);
        }
    }
    let mut pooled = [0.0; PRODUCTS];
    for unit in 0..PRODUCTS {
        pooled[unit] = f32::from(products[unit]) * (1.0 / f32::from(ONE * ONE));
    }
    pooled
}

impl Head {
    /// The hidden layer, and the score in units of `SCORE_SCALE`.
    #[inline(always)]
    pub fn run(&self, products: &[f32; PRODUCTS], men: Men) -> ([f32; HIDDEN], f32) {
        // Two running sums, so that one addition need not wait for the last.
        let (mut hidden, mut odd) = (self.hidden_bias[material(men)], [0.0; HIDDEN]);
        for (weights, products) in self.hidden.as_chunks::<2>().0.iter().zip(products.as_chunks::<2>().0) {
            for unit in 0..HIDDEN {
                hidden[unit] += weights[0][unit] * products[0];
                odd[unit] += weights[1][unit] * products[1];
            }
        }
        let mut terms = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            hidden[unit] = (hidden[unit] + odd[unit]).clamp(0.0, 1.0);
            terms[unit] = hidden[unit] * self.output[unit];
        }
        let lead = (MAN * men.lead()) as f32 / SCORE_SCALE as f32;
        (hidden, lead + self.output_bias[material(men)] + sum_by_halves(terms))
    }
}

/// Adds in an order that suits SIMD of any width.
#[inline(always)]
fn sum_by_halves(terms: [f32; HIDDEN]) -> f32 {
    let sixteen: [f32; 16] = std::array::from_fn(|lane| terms[lane] + terms[lane + 16]);
    let eight: [f32; 8] = std::array::from_fn(|lane| sixteen[lane] + sixteen[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

for_each_cpu! { wide
    pub(super) fn infer(weights: &Weights, men: Men) -> i32 {
        let rows = active_rows(men);
        let products = pool(#[inline(always)] |side| first_layer(weights, &rows, side));
        ((weights.head.run(&products, men).1 * SCORE_SCALE as f32) as i32).clamp(-HIGHEST, HIGHEST)
    }
}
