//! How one run uses its directory, whatever the tournament.

use std::path::PathBuf;

use super::schedule::Shard;

#[derive(Clone, Default)]
pub(crate) struct RunOptions {
    pub out: PathBuf,
    pub shard: Option<Shard>,
    pub allow_rebuilt: bool,
    /// Play without the engines that cannot start.
    pub keep_going: bool,
    /// The engines whose games are set aside and played again.
    pub replay: Vec<String>,
    /// Log all that is said to and by the engines.
    pub debug: bool,
}
