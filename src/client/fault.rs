//! The ways in which an engine can fail its client.

use std::time::Duration;

use crate::system::Quoted;

/// Each displays as what the engine did, to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot be started: {}: {cause}", Quoted(.program))]
    CannotStart { program: String, cause: String },
    #[error("ended ({status}){}", last_words(.stderr))]
    Exited { status: String, stderr: String },
    #[error("sent no {awaited} within {} ms", .waited.as_millis())]
    Silent { awaited: &'static str, waited: Duration },
    #[error("does not read its input")]
    Deaf,
    #[error("flooded stdout with over {} MiB and no {awaited}", super::wire::LONGEST_ANSWER >> 20)]
    Flood { awaited: &'static str },
    #[error("sent a line of over 1 MiB")]
    EndlessLine,
    /// Not the engine's doing: see [`Launch::cancel`](super::Launch::cancel).
    #[error("was cancelled")]
    Cancelled,
}

fn last_words(stderr: &str) -> String {
    if stderr.is_empty() { String::new() } else { format!(" after writing {}", Quoted(stderr)) }
}
