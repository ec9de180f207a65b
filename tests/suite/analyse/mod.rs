//! Tests of `analyse`.
