//! Many positions at once.

mod batch;
mod bench;
mod files;
mod findings;
mod input;
mod judges;
mod other_engine;
mod output;
mod puzzles;
mod reviewed_game;
mod row;

pub(crate) use batch::{Analyst, Batch, Totals};
pub(crate) use bench::bench;
pub(crate) use files::{Files, FoundGame};
pub(crate) use input::{Format, Input};
pub(crate) use judges::Judges;
pub(crate) use other_engine::OtherEngine;
pub(crate) use output::Output;
pub(crate) use puzzles::{PuzzleFinder, Source};
pub(crate) use reviewed_game::{OtherJudges, ReviewProgress};
pub(crate) use row::{Row, Subject, json_line};
