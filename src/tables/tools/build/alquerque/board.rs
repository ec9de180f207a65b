//! The board that this folder solves.

use crate::tables::index::Indexing;

pub(in crate::tables::tools::build) const INDEXING: Indexing = Indexing::QuietAlquerque;
