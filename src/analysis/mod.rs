//! Many positions at once.

mod batch;
mod bench;
mod crew;
mod findings;
mod input;
mod other_engine;
mod puzzles;
mod reviewed_game;
mod row;

pub(crate) use batch::{Analyst, Batch, Totals};
pub(crate) use bench::bench;
pub(crate) use crew::Crew;
pub(crate) use input::{Format, Input};
pub(crate) use other_engine::OtherEngine;
pub(crate) use puzzles::{PuzzleFinder, Source};
pub(crate) use reviewed_game::{OtherJudges, ReviewProgress, ReviewedGame};
