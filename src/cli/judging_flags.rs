//! What `review` and `puzzles` share: their engines and their file of games.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use crate::analysis::Crew;
use crate::record::Cursor;
use crate::system::{decode, quoted_path};

#[derive(clap::Args)]
pub(super) struct CrewFlags {
    /// How many searches run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The folder of tables [default: where `qirkat tables build` puts them]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl CrewFlags {
    pub fn size(&self) -> usize {
        self.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }

    /// For its tables, beside other engines.
    pub fn crew_of_one(&self) -> Result<Crew> {
        Crew::new(Some(1), self.tables.as_deref())
    }

    pub fn crew(&self) -> Result<Crew> {
        Crew::new(self.jobs.map(usize::from), self.tables.as_deref())
    }
}

/// `-` is stdin.
pub(super) fn open_games(path: &Path) -> Result<Cursor<'static>> {
    let bytes: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        ensure!(!path.is_dir(), "{} is a directory, and not a file of games", quoted_path(path));
        Box::new(File::open(path).with_context(|| format!("cannot open {}", quoted_path(path)))?)
    };
    Ok(Cursor::new(BufReader::new(decode(bytes))))
}
