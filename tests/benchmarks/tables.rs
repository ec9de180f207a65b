//! Benchmarks of the tables.

fn main() {}
