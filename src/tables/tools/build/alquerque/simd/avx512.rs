//! Lanes in one AVX-512 register.

// SAFETY, for every block below: the intrinsics only need the CPU to have them. `Avx512` is named nowhere but in
// `SimdLevel::run`, after `is_available`.
#![expect(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

use super::{LANES, Lanes};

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
        Self(bytemuck::cast(lanes))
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
    fn pack_into(self, chosen: u16, packed: &mut [u32]) {
        let lanes: [u32; LANES] = bytemuck::cast(unsafe { _mm512_maskz_compress_epi32(chosen, self.0) });
        packed[..LANES].copy_from_slice(&lanes);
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
