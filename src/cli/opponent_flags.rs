//! The flags that set up the engine as a person's opponent.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::game::{Position, Rules};
use crate::protocol::level_options;
use crate::tables::Tables;
use crate::tables::tools::default_directory;
use crate::terminal::LEVELS;

#[derive(clap::Args)]
pub(super) struct OpponentFlags {
    /// From -1, for a child, and 0, a beginner, to 20, full strength [default: 20]
    #[arg(long, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i32).range(i64::from(*LEVELS.start())..=i64::from(*LEVELS.end())))]
    pub level: Option<i32>,
    /// Decides the mistakes below level 20 [default: a new one each time]
    #[arg(long, value_parser = clap::value_parser!(u32).range(0..=i64::from(i32::MAX)))]
    pub seed: Option<u32>,
    /// The folder of tables [default: where `qirkat tables build` puts them]
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// A book for the engine to play from
    #[arg(long, value_name = "BOOK")]
    book: Option<PathBuf>,
}

impl OpponentFlags {
    pub fn level(&self) -> i32 {
        self.level.unwrap_or(*LEVELS.end())
    }

    /// Without the flag, a new one at each call.
    pub fn seed(&self) -> u32 {
        self.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos())
    }

    /// The engine's options, by name and value.
    pub fn options(&self, rules: &Rules) -> anyhow::Result<Vec<(&'static str, String)>> {
        let mut options = Vec::from(level_options(self.level()));
        options.push(("Seed", self.seed().to_string()));
        let has_tables = |folder: &PathBuf| !Tables::open(folder, rules).is_err_and(|error| error.is_absent());
        let folder = self.tables.clone().or_else(|| default_directory().filter(has_tables));
        options.extend(folder.map(|folder| ("TablePath", folder.to_string_lossy().into_owned())));
        if let Some(path) = &self.book {
            super::book::read(path, &Position::start(*rules), true)?;
            options.push(("BookFile", path.to_string_lossy().into_owned()));
        }
        Ok(options)
    }
}
