//! Benchmarks of the arena.

fn main() {}
