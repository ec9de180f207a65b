//! The piece-square network, format version 1: one input for each man, on either board.
//!
//! Each side has 72 inputs, for its own men and then the other's, and 256 sums of them, clipped to 0..1. One half of the
//! sums multiplies the other. The mover's 128 products and then the opponent's feed 16 hidden sums, and those the output.
//! The last two layers have weights for each of four phases: up to 8, 11, 16 and 24 men.

mod hidden;
mod inference;
pub(crate) mod marked;

use bytemuck::{Pod, Zeroable};

pub(super) use self::inference::{Accumulator, infer};
use crate::game::Men;

/// Points are numbered six to a rank in both games.
pub(crate) const POINTS: usize = 36;
/// A side's own men, then the other's.
pub(crate) const INPUTS: usize = 2 * POINTS;
/// Sums in the first layer, for each side. They are multiplied in pairs.
pub(crate) const WIDTH: usize = 256;
pub(crate) const HIDDEN: usize = 16;
/// The layers after the first have weights for each phase of the game.
pub(crate) const PHASES: usize = 4;

/// What 1.0 is in the first layer, as a power of two.
pub(crate) const FIRST_BITS: u32 = 8;
/// What 1.0 is among the hidden layer's weights.
pub(crate) const HIDDEN_BITS: u32 = 9;

#[inline(always)]
pub(crate) fn phase(men: Men) -> usize {
    let all = men.all().len();
    usize::from(all > 8) + usize::from(all > 11) + usize::from(all > 16)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [i16; WIDTH]);

/// Each hidden unit's weights for two neighbouring products.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct PairWeights(pub [[i16; 2]; HIDDEN]);

pub(crate) type HiddenWeights = [PairWeights; WIDTH / 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub hidden: HiddenWeights,
    pub hidden_bias: [i16; HIDDEN],
    /// Hundredths of a man for each hidden unit at 1.0.
    pub output: [i16; HIDDEN],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    pub first: [Row; INPUTS],
    pub first_bias: Row,
    pub heads: [Head; PHASES],
}
