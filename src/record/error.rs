//! Why a game or a position could not be read.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct RecordError {
    pub line: u64,
    pub cause: String,
}

impl RecordError {
    pub(super) fn new(line: u64, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}
