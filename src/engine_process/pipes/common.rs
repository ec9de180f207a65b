//! What both kinds of pipes share.

pub(super) const CHUNK: usize = 1 << 14;

/// The engine has closed its end.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::engine_process) struct Closed;
