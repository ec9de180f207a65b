//! Sixteen boards at once. AVX-512 has an instruction that packs chosen lanes together, which the compiler never
//! finds by itself and which makes the build several times faster; every other CPU gets plain arrays.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

use crate::system::for_each_cpu;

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

    /// The `chosen` lanes first, and anything after them.
    fn packed(self, chosen: u16) -> [u32; LANES];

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
pub(super) trait Job {
    fn run<L: Lanes>(self);
}

/// Which lanes to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tables::build) enum Width {
    Widest,
    #[cfg_attr(not(test), expect(dead_code, reason = "tests compare the two"))]
    Portable,
}

impl Width {
    pub(super) fn run(self, job: impl Job) {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Widest && avx512::is_available() {
            return job.run::<avx512::Avx512>();
        }
        job.run::<Portable>();
    }
}

#[derive(Clone, Copy)]
struct Portable([u32; LANES]);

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

for_each_cpu! {
    fn for_this_cpu<R, F: FnOnce() -> R>(work: F) -> R {
        work()
    }
}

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
    fn packed(self, chosen: u16) -> [u32; LANES] {
        let (mut packed, mut count) = ([0; LANES], 0);
        for lane in 0..LANES {
            packed[count % LANES] = self.0[lane];
            count += usize::from(chosen >> lane & 1);
        }
        packed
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
        let mut spread = 0;
        while mask != 0 {
            spread |= (mask & mask.wrapping_neg()) * (word & 1);
            (word, mask) = (word >> 1, mask & (mask - 1));
        }
        spread
    }
}

// SAFETY, for every block below: the intrinsics only need the CPU to have them. `Avx512` is named
// nowhere but in `Width::run`, after `is_available`. Any 64 bytes are a valid vector and a valid array.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
mod avx512 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Add, BitAnd, BitOr, BitXor, LANES, Lanes, Shl, Shr};

    #[derive(Clone, Copy)]
    pub(super) struct Avx512(__m512i);

    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx512f,avx512cd,bmi1,bmi2,popcnt")]
    fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    macro_rules! by_intrinsic {
        ($($operator:ident $method:ident $intrinsic:ident;)+) => {$(
            impl $operator for Avx512 {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(unsafe { $intrinsic(self.0, other.0) })
                }
            }
        )+};
    }

    by_intrinsic! {
        Add add _mm512_add_epi32;
        BitAnd bitand _mm512_and_epi32;
        BitOr bitor _mm512_or_epi32;
        BitXor bitxor _mm512_xor_epi32;
        Shl shl _mm512_sllv_epi32;
        Shr shr _mm512_srlv_epi32;
    }

    impl Lanes for Avx512 {
        #[inline(always)]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            unsafe { with_avx512(work) }
        }

        #[inline(always)]
        fn new(lanes: [u32; LANES]) -> Self {
            Self(unsafe { transmute::<[u32; LANES], __m512i>(lanes) })
        }

        #[inline(always)]
        fn nonzero(self) -> u16 {
            unsafe { _mm512_test_epi32_mask(self.0, self.0) }
        }

        #[inline(always)]
        fn below(self, other: Self) -> u16 {
            unsafe { _mm512_cmplt_epu32_mask(self.0, other.0) }
        }

        #[inline(always)]
        fn look_up_in(self, table: &[u32]) -> Self {
            // Only the lanes that lie in the table are read.
            let inside = self.below(Self::all(table.len().min(i32::MAX as usize) as u32));
            Self(unsafe { _mm512_mask_i32gather_epi32::<4>(Self::all(0).0, inside, self.0, table.as_ptr().cast()) })
        }

        #[inline(always)]
        fn prefetch(address: *const u8) {
            unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
        }

        #[inline(always)]
        fn highest(self) -> Self {
            Self(unsafe { _mm512_lzcnt_epi32(self.0) }) ^ Self::all(31)
        }

        #[inline(always)]
        fn packed(self, chosen: u16) -> [u32; LANES] {
            unsafe { transmute::<__m512i, [u32; LANES]>(_mm512_maskz_compress_epi32(chosen, self.0)) }
        }

        #[inline(always)]
        fn extract(word: u32, mask: u32) -> u32 {
            unsafe { _pext_u32(word, mask) }
        }

        #[inline(always)]
        fn deposit(word: u32, mask: u32) -> u32 {
            unsafe { _pdep_u32(word, mask) }
        }
    }
}
