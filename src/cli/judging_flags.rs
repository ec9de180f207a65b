//! The flags for the engines of `review` and `puzzles`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use crate::analysis::Judges;
use crate::engine::jobs_or_cores;

#[derive(clap::Args)]
pub(super) struct JudgingFlags {
    /// How many searches run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The folder of tables [default: where `qirkat tables build` puts them]
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
}

impl JudgingFlags {
    pub fn jobs(&self) -> usize {
        jobs_or_cores(self.jobs.map(usize::from))
    }

    pub fn judges(&self, size: usize) -> Result<Judges> {
        Judges::new(Some(size), self.tables.as_deref())
    }
}
