//! The circuit network's first layer, where nearly all its weights and its time are.

use bytemuck::{Pod, Zeroable, cast, cast_ref};

use super::inputs::{Inputs, TURNS};
use super::{PRODUCTS, QUARTER, Weights, four_times};

/// A byte for each sum: the first half's are the low bytes, and the second half's the high ones.
pub(crate) type Quarter = [u16; PRODUCTS];

/// Which quarter of a row, for a line or loop `turn` quarter turns round the board, is added to the sums for `side`.
#[inline(always)]
pub(crate) fn quarter_for(side: usize, turn: usize) -> usize {
    side.wrapping_sub(turn) % TURNS
}

/// How finely the first layer's weights are rounded.
pub(crate) trait Grain: Pod {
    /// What 1.0 is.
    const ONE: i16;
    /// The byte that stands for a weight of zero.
    const ZERO: u8;

    /// The sums for each side of the board, clipped to `0..=ONE`.
    fn first_layer(weights: &Weights, inputs: &Inputs) -> [Quarter; TURNS];

    /// A product, scaled so that those of all eight sides just fit 16 bits.
    fn scaled(product: u16) -> u16;

    /// Adds the products of each side's halves.
    #[inline(always)]
    fn pool(pooled: &mut [i16; PRODUCTS], sides: &[Quarter; TURNS]) {
        for unit in 0..PRODUCTS {
            let product = |side: usize| Self::scaled((sides[side][unit] & 0xFF).wrapping_mul(sides[side][unit] >> 8));
            pooled[unit] = pooled[unit].wrapping_add(
                product(0).wrapping_add(product(1)).wrapping_add(product(2)).wrapping_add(product(3)) as i16,
            );
        }
    }
}

/// Format version 4. Its sums wrap in a byte, which holds up to 4.5 either way, and a fitted network stays within that.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Coarse;

impl Grain for Coarse {
    const ONE: i16 = 28;
    const ZERO: u8 = 0;

    #[inline(always)]
    fn first_layer(weights: &Weights, inputs: &Inputs) -> [Quarter; TURNS] {
        /// As many bytes of each side as stay in 16 registers, which in WebAssembly have 128 bits.
        const TILE: usize = if cfg!(target_family = "wasm") { 32 } else { 64 };
        let tile = |quarter: &Quarter, number: usize| cast_ref::<_, [[i8; TILE]; QUARTER / TILE]>(quarter)[number];
        let mut clipped = [[0i8; QUARTER]; TURNS];
        for number in 0..QUARTER / TILE {
            let mut sums = [[0; TILE]; TURNS];
            four_times(
                #[inline(always)]
                |side| sums[side] = tile(&weights.first_bias[usize::from(inputs.corners[side])], number),
            );
            for rows in &inputs.rows {
                four_times(
                    #[inline(always)]
                    |turn| {
                        let row = &weights.first[usize::from(rows[turn])];
                        four_times(
                            #[inline(always)]
                            |side| {
                                let terms = tile(&row[quarter_for(side, turn)], number);
                                for unit in 0..TILE {
                                    sums[side][unit] = sums[side][unit].wrapping_add(terms[unit]);
                                }
                            },
                        );
                    },
                );
            }
            four_times(
                #[inline(always)]
                |side| {
                    for unit in 0..TILE {
                        clipped[side][number * TILE + unit] = sums[side][unit].max(0).min(Self::ONE as i8);
                    }
                },
            );
        }
        cast(clipped)
    }

    #[inline(always)]
    fn scaled(product: u16) -> u16 {
        product.wrapping_mul(5)
    }
}

/// Format version 2.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Fine;

impl Grain for Fine {
    const ONE: i16 = 127;
    const ZERO: u8 = 128;

    #[inline(always)]
    fn first_layer(weights: &Weights, inputs: &Inputs) -> [Quarter; TURNS] {
        let (rows, mut sides) = (inputs.rows.as_flattened(), [[0; PRODUCTS]; TURNS]);
        let zeros = (rows.len() as u16 + 1) * u16::from(Self::ZERO);
        let clipped = |sum: u16| sum.saturating_sub(zeros).min(Self::ONE as u16);
        for (side, sums) in sides.iter_mut().enumerate() {
            // Adding whole words and high bytes, and taking one from the other, is cheaper than widening every byte.
            let (mut words, mut highs) = ([0u16; PRODUCTS], [0u16; PRODUCTS]);
            let mut add = |quarter: &Quarter| {
                for unit in 0..PRODUCTS {
                    words[unit] = words[unit].wrapping_add(quarter[unit]);
                    highs[unit] = highs[unit].wrapping_add(quarter[unit] >> 8);
                }
            };
            add(&weights.first_bias[usize::from(inputs.corners[side])]);
            for (index, &row) in rows.iter().enumerate() {
                add(&weights.first[usize::from(row)][quarter_for(side, index)]);
            }
            for unit in 0..PRODUCTS {
                sums[unit] = clipped(words[unit].wrapping_sub(highs[unit] << 8)) | clipped(highs[unit]) << 8;
            }
        }
        sides
    }

    #[inline(always)]
    fn scaled(product: u16) -> u16 {
        product >> 2
    }
}
