//! Many positions at once.

mod batch;
mod input;
mod pgn_games;
mod row;

pub(crate) use batch::{Batch, Tally};
pub(crate) use input::{Format, Input};
