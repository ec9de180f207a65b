//! The `qirkat` program.

fn main() {}
