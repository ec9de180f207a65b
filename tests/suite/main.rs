//! All the tests that need only Rust, as one binary so that they link once.

mod rules;
mod support;
