//! Why a proof fails.

use std::io;
use std::path::PathBuf;

use indicatif::DecimalBytes;

use crate::game::Position;
use crate::system::{Interrupted, quoted_path};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProofError {
    #[error("the proof needs {} of memory and only {} is free", DecimalBytes(*needed), DecimalBytes(*free))]
    NoMemory { needed: u64, free: u64 },
    #[error("no proof within {positions} positions; allow more{}", if *may_have_tables { ", or build larger tables" } else { "" })]
    GaveUp { positions: u64, may_have_tables: bool },
    #[error("{0} does not fit in the memory allowed; give a larger --memory")]
    Cramped(&'static str),
    #[error("cannot go on from {}: {cause}", quoted_path(path))]
    BadCheckpoint { path: PathBuf, cause: String },
    #[error("cannot write to {}: {cause}", quoted_path(path))]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("the proof fails its check at {position}: {finding}")]
    Unsound { position: Box<Position>, finding: &'static str },
    #[error("another thread has the answer")]
    Dismissed,
    #[error("stopped early")]
    Interrupted(#[from] Interrupted),
}
