//! The ways in which an engine can fail its client.

use std::time::Duration;

use crate::system::Quoted;

/// The most bytes that an engine may send in answer to one command.
pub(super) const LONGEST_ANSWER: usize = 16 << 20;

/// Each displays as what the engine did, to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot be started: {}: {cause}", Quoted(.program))]
    CannotStart { program: String, cause: String },
    #[error("ended ({status}){}", last_stderr_line(.stderr))]
    Exited { status: String, stderr: String },
    #[error("sent no {awaited} within {} ms", .waited.as_millis())]
    Timeout { awaited: &'static str, waited: Duration },
    #[error("does not read its input")]
    NotReading,
    #[error("flooded stdout with over {} MiB and no {awaited}", LONGEST_ANSWER >> 20)]
    Flood { awaited: &'static str },
    #[error("sent a line of over 1 MiB")]
    LineTooLong,
    /// Not the engine's doing: see [`Launch::cancel`](super::Launch::cancel).
    #[error("was cancelled")]
    Cancelled,
}

fn last_stderr_line(stderr: &str) -> String {
    if stderr.is_empty() { String::new() } else { format!(" after writing {}", Quoted(stderr)) }
}
