//! Choosing the CPU's instruction set at run time, since `cargo install` builds for the oldest.

/// Compiles a free function once for each instruction set and picks one when it is called.
/// Only what is inlined into the function gains, so each recursive hot function needs this itself.
///
/// Call it with parentheses, because `cargo fmt` does not enter a macro's braces.
macro_rules! for_each_cpu {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"))]
        $function
    };
}
pub(crate) use for_each_cpu;

/// The same with AVX-512 too, for loops over long rows of numbers. Benchmarks leave that out with `--cfg without_avx512`.
macro_rules! for_each_wide_cpu {
    ($function:item) => {
        #[cfg(not(without_avx512))]
        #[multiversion::multiversion(targets(
            "x86_64+avx512bw+avx512vl+avx2+bmi1+bmi2+fma+lzcnt+popcnt",
            "x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"
        ))]
        // V8 runs a search faster when such a loop is a function of its own.
        #[cfg_attr(target_family = "wasm", inline(never))]
        $function
        #[cfg(without_avx512)]
        $crate::system::for_each_cpu!($function);
    };
}
pub(crate) use for_each_wide_cpu;

pub(crate) const CACHE_LINE: usize = 64;

/// Starts loading `memory` into the cache, so that a later probe of a large table need not wait for it.
#[inline(always)]
pub(crate) fn prefetch<T>(memory: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the instruction has no safe wrapper")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(memory).cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = memory;
}
