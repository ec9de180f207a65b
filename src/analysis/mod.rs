//! Many positions at once.

mod batch;
mod bench;
mod input;
mod row;

pub(crate) use batch::{Batch, Totals};
pub(crate) use bench::bench;
pub(crate) use input::{Format, Input};
