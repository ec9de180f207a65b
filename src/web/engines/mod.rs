//! Engines for the page. Each WebSocket has a process of its own, which ends when the socket closes.

mod messages;
mod socket;
mod worker;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

pub(super) use self::messages::for_white;
use self::socket::Loan;
use crate::client::{Client, Fault, Launch};

/// The most processes at once, over all tabs.
const MOST_RUNNING: usize = 16;
/// How long an engine may take to start, to get ready, or to answer after its time is up.
const PATIENCE: Duration = Duration::from_secs(10);

/// An engine that the command line allows. A page knows only its name and its place in the list.
#[derive(Clone)]
pub(crate) struct Engine {
    name: String,
    launch: Launch,
    tables: Option<PathBuf>,
}

impl Engine {
    pub fn ours(tables: Option<PathBuf>) -> io::Result<Self> {
        let launch = Launch { timeout: PATIENCE, ..Launch::this_binary()? };
        Ok(Self { name: "Qirkat".to_owned(), launch, tables })
    }

    /// Starts the engine once, to learn its name and so that a wrong command fails at once.
    pub fn introduce(launch: Launch) -> Result<Self, Fault> {
        let launch = Launch { timeout: PATIENCE, ..launch };
        let client = Client::start(&launch)?;
        let given = client.identity().name.clone().filter(|name| !name.is_empty());
        client.quit();
        let name = given.unwrap_or_else(|| launch.program.file_name().unwrap_or_default().display().to_string());
        Ok(Self { name, launch, tables: None })
    }
}

pub(crate) struct Engines {
    choice: Vec<Engine>,
    places: Arc<Semaphore>,
}

impl Engines {
    /// The first is the page's default.
    pub fn new(choice: Vec<Engine>) -> Self {
        Self { choice, places: Arc::new(Semaphore::new(MOST_RUNNING)) }
    }

    /// Namesakes are numbered.
    pub(super) fn names(&self) -> Vec<String> {
        let name = |(number, engine): (usize, &Engine)| match self.choice[..number]
            .iter()
            .filter(|earlier| earlier.name == engine.name)
            .count()
        {
            0 => engine.name.clone(),
            namesakes => format!("{} ({})", engine.name, namesakes + 1),
        };
        self.choice.iter().enumerate().map(name).collect()
    }

    pub(super) fn loan(&self, number: usize) -> Option<Loan> {
        Some(Loan { engine: self.choice.get(number)?.clone(), places: Arc::clone(&self.places) })
    }
}
