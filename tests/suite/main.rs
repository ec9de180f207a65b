//! All the tests that need only Rust, as one binary so that they link once.

mod analyse;
mod arena;
mod books;
mod diagram;
mod engine;
mod guis;
mod layers;
mod release;
mod rules;
mod support;
mod tables;
mod train;
#[cfg(feature = "web")]
mod web;
