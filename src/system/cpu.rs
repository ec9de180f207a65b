//! Choosing the CPU's instruction set at run time, since `cargo install` builds for the oldest.

/// Compiles a free function once for each instruction set and picks one when it is called.
/// Only what is inlined into the function gains, so each recursive hot function needs this itself.
macro_rules! for_each_cpu {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"))]
        $function
    };
}
pub(crate) use for_each_cpu;
