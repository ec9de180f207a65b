//! The hidden layer's sums, which are most of a network's work. Compilers do not find the instruction
//! that multiplies and adds pairs here, so it is named for each width of register.

use super::network::{HIDDEN, HiddenWeights, Row};

#[inline(always)]
pub(super) fn portable(products: &Row, weights: &HiddenWeights) -> [i32; HIDDEN] {
    let mut sums = [0i32; HIDDEN];
    for (&[left, right], weights) in products.0.as_chunks().0.iter().zip(weights) {
        for (sum, &[first, second]) in sums.iter_mut().zip(&weights.0) {
            *sum = sum.wrapping_add(i32::from(left) * i32::from(first) + i32::from(right) * i32::from(second));
        }
    }
    sums
}

/// Several running sums, since each addition must wait for the last one to its own.
#[cfg(target_arch = "x86_64")]
macro_rules! with_registers {
    ($name:ident, $features:literal, [$vector:ident; $count:literal], $splat:ident, $multiply_pairs:ident, $add:ident) => {
        #[target_feature(enable = $features)]
        #[inline]
        pub(super) fn $name(products: &Row, weights: &HiddenWeights) -> [i32; HIDDEN] {
            use std::arch::x86_64::{$add, $multiply_pairs, $splat, $vector};
            let pairs: &[[i32; 4]] = bytemuck::cast_slice(&products.0);
            let weights: &[[[$vector; $count]; 4]] = bytemuck::cast_slice(weights);
            let mut sums = [[$splat(0); $count]; 4];
            for (pairs, weights) in pairs.iter().zip(weights) {
                for stream in 0..4 {
                    for part in 0..$count {
                        let terms = $multiply_pairs($splat(pairs[stream]), weights[stream][part]);
                        sums[stream][part] = $add(sums[stream][part], terms);
                    }
                }
            }
            for part in 0..$count {
                sums[0][part] = $add($add(sums[0][part], sums[1][part]), $add(sums[2][part], sums[3][part]));
            }
            bytemuck::cast(sums[0])
        }
    };
}

#[cfg(target_arch = "x86_64")]
with_registers!(avx2, "avx2", [__m256i; 2], _mm256_set1_epi32, _mm256_madd_epi16, _mm256_add_epi32);
#[cfg(target_arch = "x86_64")]
with_registers!(avx512, "avx512bw", [__m512i; 1], _mm512_set1_epi32, _mm512_madd_epi16, _mm512_add_epi32);
