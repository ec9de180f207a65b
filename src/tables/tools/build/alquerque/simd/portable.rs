//! Lanes in a plain array, for any CPU.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

use super::{LANES, Lanes};
use crate::system::for_each_cpu;

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; LANES]);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $each:expr;)+) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = $each(self.0[lane], other.0[lane]);
                }
                self
            }
        }
    )+};
}

lane_by_lane! {
    Add add u32::wrapping_add;
    BitAnd bitand u32::bitand;
    BitOr bitor u32::bitor;
    BitXor bitxor u32::bitxor;
    Shl shl u32::unbounded_shl;
    Shr shr u32::unbounded_shr;
}

for_each_cpu!(
    fn for_this_cpu<R, F: FnOnce() -> R>(work: F) -> R {
        work()
    }
);

impl Lanes for Portable {
    #[inline(always)]
    fn compiled<R>(work: impl FnOnce() -> R) -> R {
        for_this_cpu(work)
    }

    #[inline(always)]
    fn new(lanes: [u32; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn nonzero(self) -> u16 {
        (0..LANES).fold(0, |found, lane| found | u32::from(self.0[lane] != 0) << lane) as u16
    }

    #[inline(always)]
    fn below(self, other: Self) -> u16 {
        (0..LANES).fold(0, |found, lane| found | u32::from(self.0[lane] < other.0[lane]) << lane) as u16
    }

    #[inline(always)]
    fn look_up_in(mut self, table: &[u32]) -> Self {
        for lane in &mut self.0 {
            *lane = table.get(*lane as usize).copied().unwrap_or(0);
        }
        self
    }

    #[inline(always)]
    fn highest(mut self) -> Self {
        // A float's exponent, which unlike a count of zeros is a vector instruction everywhere. Dropping each bit
        // below another keeps it from rounding up.
        for lane in &mut self.0 {
            *lane = (((*lane & !(*lane >> 1)) as i32 as f32).to_bits() >> 23).wrapping_sub(127);
        }
        self
    }

    #[inline(always)]
    fn pack_into(self, chosen: u16, packed: &mut [u32]) {
        let (packed, mut count) = (&mut packed[..LANES], 0);
        for lane in 0..LANES {
            packed[count % LANES] = self.0[lane];
            count += usize::from(chosen >> lane & 1);
        }
    }

    #[inline(always)]
    fn extract(word: u32, mask: u32) -> u32 {
        let (mut packed, mut left) = (0, word & mask);
        while left != 0 {
            packed |= 1 << (mask & (left - 1) & !left).count_ones();
            left &= left - 1;
        }
        packed
    }

    #[inline(always)]
    fn deposit(mut word: u32, mut mask: u32) -> u32 {
        let mut propagate = 0;
        while mask != 0 {
            propagate |= (mask & mask.wrapping_neg()) * (word & 1);
            (word, mask) = (word >> 1, mask & (mask - 1));
        }
        propagate
    }
}
