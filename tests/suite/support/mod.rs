//! Helpers that several groups of tests share.

pub mod data;
pub mod engine;
pub mod random;
