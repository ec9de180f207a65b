//! Exact values of positions.
