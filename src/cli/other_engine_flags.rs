//! The flags with which `analyse` and `review` take another engine.

use std::time::Duration;

use super::{UsageError, launch_of};
use crate::arena::TournamentConfig;
use crate::engine_process::Launch;
use crate::protocol::Dialect;

pub(super) const GROUP: &str = "other_engine";

#[derive(clap::Args)]
pub(super) struct OtherEngineFlags {
    /// Search with this UCI engine, and not with Qirkat
    #[arg(long, value_name = "COMMAND", group = GROUP)]
    engine: Option<String>,
    /// The same for an engine that speaks UGI
    #[arg(long, value_name = "COMMAND", group = GROUP)]
    ugi_engine: Option<String>,
    /// How long that engine may take to answer, beyond any --movetime
    #[arg(long, value_name = "SECONDS", requires = GROUP, default_value = "30")]
    #[arg(value_parser = TournamentConfig::read_timeout)]
    timeout: f64,
}

impl OtherEngineFlags {
    /// As it was given.
    pub fn command(&self) -> Option<&str> {
        self.engine.as_deref().or(self.ugi_engine.as_deref())
    }

    pub fn launch(&self) -> Result<Option<Launch>, UsageError> {
        let commands = [(&self.engine, Dialect::Uci), (&self.ugi_engine, Dialect::Ugi)];
        let launch = commands.into_iter().find_map(|(command, dialect)| Some(launch_of(command.as_ref()?, dialect)));
        Ok(launch.transpose()?.map(|launch| Launch { timeout: Duration::from_secs_f64(self.timeout), ..launch }))
    }
}
