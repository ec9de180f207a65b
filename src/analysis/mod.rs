//! Many positions at once.

mod batch;
mod bench;
mod crew;
mod input;
mod puzzles;
mod reviewed_game;
mod row;

pub(crate) use batch::{Batch, Totals};
pub(crate) use bench::bench;
pub(crate) use crew::Crew;
pub(crate) use input::{Format, Input};
pub(crate) use puzzles::{PuzzleFinder, Source};
pub(crate) use reviewed_game::{ReviewProgress, ReviewedGame};
