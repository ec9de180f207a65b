//! An engine that is on offer to the page.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use crate::engine_process::{Client, Fault, Launch};
use crate::web::server::TableDirectory;

/// How long an engine may take to start, to get ready, or to answer after its time is up.
pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// How long another engine may take to obey `stop`. After that it is quicker to start it afresh.
const STOP_GRACE: Duration = Duration::from_millis(300);

/// An engine that the command line allows. A page knows only its name and its place in the list.
#[derive(Clone)]
pub(crate) struct Engine {
    pub(super) name: String,
    pub(super) launch: Launch,
    pub(super) stop_grace: Duration,
    pub(super) tables: Option<Arc<TableDirectory>>,
}

impl Engine {
    pub fn ours(tables: Option<Arc<TableDirectory>>) -> io::Result<Self> {
        let launch = Launch { timeout: TIMEOUT, ..Launch::this_binary()? };
        Ok(Self { name: "Qirkat".to_owned(), launch, stop_grace: TIMEOUT, tables })
    }

    /// Starts the engine once, to learn its name and so that a wrong command fails at once.
    pub fn identify(launch: Launch) -> Result<Self, Fault> {
        let launch = Launch { timeout: TIMEOUT, ..launch };
        let client = Client::start(&launch)?;
        let given = client.identity().name.clone().filter(|name| !name.is_empty());
        client.quit();
        let name = given.unwrap_or_else(|| launch.program.file_name().unwrap_or_default().display().to_string());
        Ok(Self { name, launch, stop_grace: STOP_GRACE, tables: None })
    }
}
