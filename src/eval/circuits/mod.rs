//! Surakarta's circuit network, format versions 2 and 4.
//!
//! | Layer | Size | What it computes |
//! |---|---|---|
//! | Lines | 8 rows of 1,458 | Each line of a circuit chooses a row of weights by its six points, as a number in base 3. |
//! | Loops | 8 rows of 512 | Each loop chooses a row by what lies each way: how far the nearest man is, whose he is, and whose the next is. |
//! | First | 128 for each direction | The 16 rows and a bias that the corners choose are added and clipped to 0..1. One half multiplies the other. |
//! | Pooling | 64 | The products of the eight directions are added. |
//! | Hidden | 32 | Sums of the 64, clipped to 0..1. The numbers of men choose the bias. |
//! | Output | 1 | Their sum, and 100 for each man that the mover is ahead. |
//!
//! The board and its mirror image are each looked at from four sides with the same weights, so all eight images of a
//! position get the same value. A row has a quarter for each side, and a line or loop adds its row turned by its own
//! place. The rows are added afresh for every position, with no branch to mispredict. Sums wrap, since a check for
//! overflow would keep the tests' build from using SIMD.

pub(crate) mod deflated;
pub(crate) mod first_layer;
pub(crate) mod inputs;

use bytemuck::{Pod, Zeroable};

use self::first_layer::{Grain, Quarter};
use self::inputs::{CORNER_STATES, ROWS, TURNS, inputs};
use super::{HIGHEST, MAN};
use crate::game::Men;
use crate::system::for_each_wide_cpu;

/// Sums in the first layer for each side of the board. The first half is multiplied by the second.
pub(crate) const QUARTER: usize = 128;
pub(crate) const PRODUCTS: usize = QUARTER / 2;
pub(crate) const HIDDEN: usize = 32;
/// What 1.0 is in the hidden layer.
pub(crate) const HIDDEN_ONE: i16 = 1024;
/// The output's weights and biases are in sixteenths of a hundredth of a man.
pub(crate) const OUTPUT_STEPS: i32 = 16;
/// One for each count of the two sides' men, and a few to fill a cache line.
pub(crate) const MATERIALS: usize = 176;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Weights {
    pub first: [[Quarter; TURNS]; ROWS],
    pub first_bias: [Quarter; CORNER_STATES],
    pub hidden: [[i16; HIDDEN]; PRODUCTS],
    pub hidden_bias: [[i16; HIDDEN]; MATERIALS],
    pub output: [i16; HIDDEN],
    pub output_bias: [i32; MATERIALS],
}

#[inline(always)]
pub(crate) fn material(men: Men) -> usize {
    13 * men.mover.len().min(12) as usize + men.opponent.len().min(12) as usize
}

impl Weights {
    /// The hidden layer, clipped to `0..=HIDDEN_ONE`. Only the high half of each product counts, so the sums need no more
    /// than 16 bits.
    #[inline(always)]
    pub fn hidden_layer(&self, pooled: &[i16; PRODUCTS], men: Men) -> [i16; HIDDEN] {
        let mut sums = self.hidden_bias[material(men)];
        add_high_halves(&mut sums, &self.hidden, pooled);
        for sum in &mut sums {
            *sum = HIDDEN_ONE.min(*sum).max(0);
        }
        sums
    }

    /// The score, in `OUTPUT_STEPS` to a hundredth of a man.
    #[inline(always)]
    pub fn output(&self, hidden: &[i16; HIDDEN], men: Men) -> i32 {
        let sum: i32 =
            hidden.iter().zip(&self.output).map(|(&unit, &weight)| i32::from(unit) * i32::from(weight)).sum();
        (sum / i32::from(HIDDEN_ONE) + MAN * OUTPUT_STEPS * men.lead()).saturating_add(self.output_bias[material(men)])
    }
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn add_high_halves(sums: &mut [i16; HIDDEN], weights: &[[i16; HIDDEN]; PRODUCTS], factors: &[i16; PRODUCTS]) {
    // Four sums at once, so that no addition waits for the one before. Wrapping ones would be vectorised the wrong way.
    let mut parts = [*sums, [0; HIDDEN], [0; HIDDEN], [0; HIDDEN]];
    for (weights, factors) in weights.as_chunks::<4>().0.iter().zip(factors.as_chunks::<4>().0) {
        four_times(
            #[inline(always)]
            |part| {
                for (sum, &weight) in parts[part].iter_mut().zip(&weights[part]) {
                    *sum = sum.saturating_add(((i32::from(weight) * i32::from(factors[part])) >> 16) as i16);
                }
            },
        );
    }
    for unit in 0..HIDDEN {
        let pair = |first: usize| parts[first][unit].saturating_add(parts[first + 1][unit]);
        sums[unit] = pair(0).saturating_add(pair(2));
    }
}

/// WebAssembly has no instruction for the high halves. So the even and the odd units each get 32 bits for a dot product,
/// and the low halves are thrown away at the end.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn add_high_halves(sums: &mut [i16; HIDDEN], weights: &[[i16; HIDDEN]; PRODUCTS], factors: &[i16; PRODUCTS]) {
    use std::arch::wasm32::{i16x8_add_sat, i16x8_shuffle, i32x4_dot_i16x8, u32x4_shl, u32x4_splat, v128};

    use bytemuck::cast;
    let mut odd: [v128; HIDDEN / 8] = cast(*sums);
    let mut even = odd.map(|sums| u32x4_shl(sums, 16));
    for (weights, &factor) in weights.iter().zip(factors) {
        let for_even = u32x4_splat((factor as u16).into());
        let for_odd = u32x4_shl(for_even, 16);
        for (at, &weights) in weights.as_chunks::<8>().0.iter().enumerate() {
            even[at] = i16x8_add_sat(even[at], i32x4_dot_i16x8(cast(weights), for_even));
            odd[at] = i16x8_add_sat(odd[at], i32x4_dot_i16x8(cast(weights), for_odd));
        }
    }
    for (at, sums) in sums.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        *sums = cast(i16x8_shuffle::<1, 9, 3, 11, 5, 13, 7, 15>(even[at], odd[at]));
    }
}

/// A loop that is sure to be unrolled, so that its arrays stay in registers.
#[inline(always)]
fn four_times(mut body: impl FnMut(usize)) {
    body(0);
    body(1);
    body(2);
    body(3);
}

for_each_wide_cpu!(
    pub(super) fn infer<G: Grain>(weights: &Weights, men: Men) -> i32 {
        let mut pooled = [0; PRODUCTS];
        for inputs in &inputs(men) {
            G::pool(&mut pooled, &G::first_layer(weights, inputs));
        }
        (weights.output(&weights.hidden_layer(&pooled, men), men) / OUTPUT_STEPS).clamp(-HIGHEST, HIGHEST)
    }
);
