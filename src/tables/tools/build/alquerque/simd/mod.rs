//! SIMD vectors of sixteen boards. The build spends its time packing chosen lanes together. The compiler never finds the
//! instructions for that by itself, and they make it several times faster, so they are spelled out for x86.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod rows;

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

pub(super) use rows::Rows;

pub(super) const LANES: usize = 16;

pub(super) trait Lanes:
    Copy
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<Self, Output = Self>
    + Shr<Self, Output = Self>
{
    /// Runs `work`, which must be inlined, with the instructions that these lanes need.
    fn compiled<R>(work: impl FnOnce() -> R) -> R;

    fn new(lanes: [u32; LANES]) -> Self;

    /// A bit for each lane that is not zero.
    fn nonzero(self) -> u16;

    /// A bit for each lane that is less than the same lane of `other`.
    fn below(self, other: Self) -> u16;

    /// The item of `table` that each lane numbers; anything where there is none.
    fn look_up_in(self, table: &[u32]) -> Self;

    fn prefetch(_address: *const u8) {}

    /// The place of the highest bit in each lane; anything where there is none.
    fn highest(self) -> Self;

    /// Writes a whole set of lanes: the `chosen` ones first, and anything after them.
    fn pack_into(self, chosen: u16, packed: &mut [u32]);

    /// The bits of `word` under `mask`, packed together.
    fn extract(word: u32, mask: u32) -> u32;

    /// The low bits of `word`, spread out under `mask`.
    fn deposit(word: u32, mask: u32) -> u32;

    /// How many bits each lane has.
    #[inline(always)]
    fn count(mut self) -> Self {
        for (shift, halves) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0F0F_0F0F)] {
            self = (self & Self::all(halves)) + (self >> Self::all(shift) & Self::all(halves));
        }
        self = self + (self >> Self::all(8));
        (self + (self >> Self::all(16))) & Self::all(0xFF)
    }

    #[inline(always)]
    fn all(word: u32) -> Self {
        Self::new([word; LANES])
    }

    #[inline(always)]
    fn counting_from(first: usize) -> Self {
        Self::all(first as u32) + Self::new([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    #[inline(always)]
    fn bit(self) -> Self {
        Self::all(1) << (self & Self::all(31))
    }
}

/// Work that can be done with any kind of lanes.
pub(super) trait Kernel {
    fn run<L: Lanes>(self);
}

/// The widest registers to use, where the CPU has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(test), allow(dead_code, reason = "tests compare them"))]
pub(in crate::tables::tools::build) enum SimdLevel {
    Portable,
    Avx2,
    Widest,
}

impl SimdLevel {
    pub(super) fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Widest && avx512::is_available() {
            return kernel.run::<avx512::Avx512>();
        } else if self >= Self::Avx2 && avx2::is_available() {
            return kernel.run::<avx2::Avx2>();
        }
        kernel.run::<portable::Portable>();
    }
}
