//! Engines for the page. Each WebSocket has a process of its own, which ends when the socket closes.

mod socket;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use self::socket::Connection;
pub(super) use self::socket::refuse_outdated_page;
use super::TableDirectory;
use crate::engine_process::{Client, Fault, Launch};

/// The most processes at once, over all tabs.
const MAX_RUNNING: usize = 16;
/// How long an engine may take to start, to get ready, or to answer after its time is up.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How long another engine may take to obey `stop`. After that it is quicker to start it afresh.
const STOP_GRACE: Duration = Duration::from_millis(300);

/// An engine that the command line allows. A page knows only its name and its place in the list.
#[derive(Clone)]
pub(crate) struct Engine {
    name: String,
    launch: Launch,
    stop_grace: Duration,
    tables: Option<Arc<TableDirectory>>,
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

pub(crate) struct Engines {
    offered: Vec<Engine>,
    permits: Arc<Semaphore>,
}

impl Engines {
    /// The first is the page's default.
    pub fn new(offered: Vec<Engine>) -> Self {
        Self { offered, permits: Arc::new(Semaphore::new(MAX_RUNNING)) }
    }

    /// Namesakes are numbered.
    pub(super) fn names(&self) -> Vec<String> {
        let name = |(number, engine): (usize, &Engine)| match self.offered[..number]
            .iter()
            .filter(|earlier| earlier.name == engine.name)
            .count()
        {
            0 => engine.name.clone(),
            namesakes => format!("{} ({})", engine.name, namesakes + 1),
        };
        self.offered.iter().enumerate().map(name).collect()
    }

    pub(super) fn connection(&self, number: usize) -> Option<Connection> {
        Some(Connection { engine: self.offered.get(number)?.clone(), permits: Arc::clone(&self.permits) })
    }
}
