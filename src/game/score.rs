//! What a search thinks of a position.

/// A value for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate in hundredths of a man.
    Centimen(i32),
    /// A forced win under the rules, in at most this many plies.
    WinIn(u32),
    /// A forced loss under the rules, in at most this many plies.
    LossIn(u32),
}
