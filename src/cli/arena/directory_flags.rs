//! The flags that `run` and `tune` share: where the games go, and how that directory is used.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::arena::{RunOptions, Shard};

#[derive(clap::Args)]
pub(super) struct DirectoryFlags {
    /// The directory to play in or resume [default: one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on although an engine's files have changed
    #[arg(long)]
    allow_rebuilt: bool,
    /// Log all that is said to and by the engines in DIR/logs/wire.log
    #[arg(long)]
    debug: bool,
}

impl DirectoryFlags {
    pub fn options(self, default_name: &OsStr, shard: Option<Shard>) -> RunOptions {
        let out = self.out.unwrap_or_else(|| Path::new("results").join(default_name));
        RunOptions { out, shard, allow_rebuilt: self.allow_rebuilt, debug: self.debug, ..RunOptions::default() }
    }
}
