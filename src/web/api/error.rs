//! A request that cannot be met, in words that the page shows.

use std::fmt::Display;

use serde::Serialize;

use crate::game::{FenError, MoveError, Refusal};
use crate::option::OptionError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::web) enum ErrorKind {
    /// The JSON is not what the endpoint takes.
    Malformed,
    BadInput,
    NotFound,
    /// The fault lies in a file that the command line named.
    #[cfg(feature = "web")]
    Damage,
    Internal,
}

#[derive(Debug, Serialize, thiserror::Error)]
#[error("{error}")]
pub(in crate::web) struct ApiError {
    #[serde(skip)]
    pub kind: ErrorKind,
    error: String,
    /// For an illegal move entered on the board, the rule that it breaks.
    refusal: Option<String>,
}

impl ApiError {
    pub fn new(kind: ErrorKind, error: impl Display) -> Self {
        Self { kind, error: error.to_string(), refusal: None }
    }

    pub fn bad_input(error: impl Display) -> Self {
        Self::new(ErrorKind::BadInput, error)
    }

    #[cfg(feature = "web")]
    pub fn damage(error: impl Display) -> Self {
        Self::new(ErrorKind::Damage, error)
    }

    pub fn not_found(error: impl Display) -> Self {
        Self::new(ErrorKind::NotFound, error)
    }
}

impl From<OptionError> for ApiError {
    fn from(error: OptionError) -> Self {
        Self::bad_input(error)
    }
}

impl From<FenError> for ApiError {
    fn from(error: FenError) -> Self {
        Self::bad_input(error)
    }
}

impl From<MoveError> for ApiError {
    fn from(error: MoveError) -> Self {
        // The board takes every jump that begins a legal chain, so one that "must go on" begins only shorter ones.
        let refusal = if error.refusal == Refusal::MustGoOn { Refusal::MustTakeMost } else { error.refusal };
        Self { refusal: Some(refusal.to_string()), ..Self::bad_input(error) }
    }
}
