//! The hidden layer's sums. Compilers do not find the instruction that multiplies and adds pairs here, so it is named.

use super::{HIDDEN, HiddenWeights, Row};

/// For what every CPU of the target has. On Arm that is NEON, whose widening multiply-add the compiler does find.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub(super) fn baseline(products: &Row, weights: &HiddenWeights) -> [i32; HIDDEN] {
    let mut sums = [0i32; HIDDEN];
    for (&[left, right], weights) in products.0.as_chunks().0.iter().zip(weights) {
        for (sum, &[first, second]) in sums.iter_mut().zip(&weights.0) {
            *sum = sum.wrapping_add(i32::from(left) * i32::from(first) + i32::from(right) * i32::from(second));
        }
    }
    sums
}

/// Seven pairs in ten are zeros, and are skipped. Finding the rest is the work, so wider registers gain little.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn avx2(products: &Row, weights: &HiddenWeights) -> [i32; HIDDEN] {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi32, _mm256_castsi256_ps, _mm256_cmpgt_epi32, _mm256_madd_epi16, _mm256_movemask_ps,
        _mm256_set1_epi32, _mm256_setzero_si256,
    };
    const BATCH: usize = u64::BITS as usize;
    let pairs: &[[i32; BATCH]] = bytemuck::cast_slice(&products.0);
    let weights: &[[[__m256i; 2]; BATCH]] = bytemuck::cast_slice(weights);
    let mut sums = [_mm256_setzero_si256(); 2];
    for (pairs, weights) in pairs.iter().zip(weights) {
        let mut live = 0u64;
        for (number, &eight) in bytemuck::cast_slice::<i32, __m256i>(pairs).iter().enumerate() {
            let above_zero = _mm256_cmpgt_epi32(eight, _mm256_setzero_si256());
            live |= (_mm256_movemask_ps(_mm256_castsi256_ps(above_zero)) as u64) << (8 * number);
        }
        while live != 0 {
            let pair = live.trailing_zeros() as usize;
            for (sum, &weights) in sums.iter_mut().zip(&weights[pair]) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pairs[pair]), weights));
            }
            live &= live - 1;
        }
    }
    bytemuck::cast(sums)
}

/// As for AVX2, in WebAssembly's 128 bits.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub(super) fn baseline(products: &Row, weights: &HiddenWeights) -> [i32; HIDDEN] {
    use std::arch::wasm32::{i32x4_add, i32x4_bitmask, i32x4_dot_i16x8, i32x4_gt, i32x4_splat, v128};
    const BATCH: usize = u64::BITS as usize;
    let pairs: &[[i32; BATCH]] = bytemuck::cast_slice(&products.0);
    let weights: &[[[v128; 4]; BATCH]] = bytemuck::cast_slice(weights);
    let mut sums = [i32x4_splat(0); 4];
    for (pairs, weights) in pairs.iter().zip(weights) {
        let mut live = 0u64;
        for (number, &four) in bytemuck::cast_slice::<i32, v128>(pairs).iter().enumerate() {
            live |= u64::from(i32x4_bitmask(i32x4_gt(four, i32x4_splat(0)))) << (4 * number);
        }
        while live != 0 {
            let pair = live.trailing_zeros() as usize;
            for (sum, &weights) in sums.iter_mut().zip(&weights[pair]) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(i32x4_splat(pairs[pair]), weights));
            }
            live &= live - 1;
        }
    }
    bytemuck::cast(sums)
}
