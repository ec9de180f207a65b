//! A request that cannot be met, in words that the page shows.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::game::{FenError, MoveError, OptionError, Refusal};

#[derive(Debug, Serialize, thiserror::Error)]
#[error("{error}")]
pub(super) struct Problem {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    /// For an illegal move entered on the board, the rule that it breaks.
    refusal: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, error: impl Display) -> Self {
        Self { status, error: error.to_string(), refusal: None }
    }

    pub fn bad_input(error: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }

    /// The fault lies in a file that the command line named.
    pub fn damage(error: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, error)
    }

    pub fn not_found(error: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, error)
    }
}

impl From<OptionError> for Problem {
    fn from(error: OptionError) -> Self {
        Self::bad_input(error)
    }
}

impl From<FenError> for Problem {
    fn from(error: FenError) -> Self {
        Self::bad_input(error)
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        // The board takes every jump that begins a legal chain, so one that "must go on" begins only shorter ones.
        let refusal = if error.refusal == Refusal::MustGoOn { Refusal::MustTakeMost } else { error.refusal };
        Self { refusal: Some(refusal.to_string()), ..Self::bad_input(error) }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
