//! Tests of `arena`.
