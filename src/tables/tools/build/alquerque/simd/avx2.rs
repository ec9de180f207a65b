//! Lanes in two AVX2 registers.

// SAFETY, for every block below: the intrinsics only need the CPU to have them. `Avx2` is named nowhere but in
// `SimdLevel::run`, after `is_available`.
#![expect(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

use super::{LANES, Lanes};

const HALF: usize = LANES / 2;

/// For each choice among the lanes of one register, those lanes' numbers.
static CHOSEN_FIRST: [[u32; HALF]; 1 << HALF] = {
    let mut orders = [[0; HALF]; 1 << HALF];
    let mut cell = 0;
    while cell < HALF << HALF {
        let (chosen, lane) = (cell / HALF, cell % HALF);
        orders[chosen][(chosen % (1 << lane)).count_ones() as usize] = lane as u32;
        cell += 1;
    }
    orders
};

#[derive(Clone, Copy)]
pub(super) struct Avx2([__m256i; 2]);

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

macro_rules! both_halves {
    ($intrinsic:expr, $($lanes:expr),+) => {
        unsafe { Avx2([$intrinsic($($lanes.0[0]),+), $intrinsic($($lanes.0[1]),+)]) }
    };
}

macro_rules! by_intrinsic {
    ($($operator:ident $method:ident $intrinsic:ident;)+) => {$(
        impl $operator for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                both_halves!($intrinsic, self, other)
            }
        }
    )+};
}

by_intrinsic! {
    Add add _mm256_add_epi32;
    BitAnd bitand _mm256_and_si256;
    BitOr bitor _mm256_or_si256;
    BitXor bitxor _mm256_xor_si256;
    Shl shl _mm256_sllv_epi32;
    Shr shr _mm256_srlv_epi32;
}

impl Avx2 {
    /// A bit for each lane that differs from the same lane of `other`.
    #[inline(always)]
    fn differs(self, other: Self) -> u16 {
        let [low, high] = both_halves!(_mm256_cmpeq_epi32, self, other).0;
        !unsafe { _mm256_movemask_ps(bytemuck::cast(low)) | _mm256_movemask_ps(bytemuck::cast(high)) << HALF } as u16
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        both_halves!(_mm256_min_epu32, self, other)
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn compiled<R>(work: impl FnOnce() -> R) -> R {
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn new(lanes: [u32; LANES]) -> Self {
        Self(bytemuck::cast(lanes))
    }

    #[inline(always)]
    fn nonzero(self) -> u16 {
        self.differs(Self::all(0))
    }

    #[inline(always)]
    fn below(self, other: Self) -> u16 {
        self.least(other).differs(other)
    }

    #[inline(always)]
    fn look_up_in(self, table: &[u32]) -> Self {
        let Some(last) = table.len().min(i32::MAX as usize).checked_sub(1) else { return self };
        // Every lane is brought inside the table before it is read.
        let ([low, high], items) = (self.least(Self::all(last as u32)).0, table.as_ptr().cast());
        Self(unsafe { [_mm256_i32gather_epi32::<4>(items, low), _mm256_i32gather_epi32::<4>(items, high)] })
    }

    #[inline(always)]
    fn prefetch(address: *const u8) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }

    #[inline(always)]
    fn highest(self) -> Self {
        // A float's exponent. Dropping each bit below another keeps it from rounding up.
        let [low, high] = (self ^ self & self >> Self::all(1)).0;
        let floats = Self(bytemuck::cast(unsafe { [_mm256_cvtepi32_ps(low), _mm256_cvtepi32_ps(high)] }));
        (floats >> Self::all(23)) + Self::all(127u32.wrapping_neg())
    }

    #[inline(always)]
    fn pack_into(self, chosen: u16, packed: &mut [u32]) {
        let [low, high] = chosen.to_le_bytes();
        let order = Self(bytemuck::cast([CHOSEN_FIRST[usize::from(low)], CHOSEN_FIRST[usize::from(high)]]));
        let halves: [[u32; HALF]; 2] = bytemuck::cast(both_halves!(_mm256_permutevar8x32_epi32, self, order).0);
        let packed = &mut packed[..LANES];
        packed[..HALF].copy_from_slice(&halves[0]);
        packed[low.count_ones() as usize..][..HALF].copy_from_slice(&halves[1]);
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
