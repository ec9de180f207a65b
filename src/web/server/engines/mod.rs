//! Engines for the page. Each WebSocket has a process of its own, which ends when the socket closes.

mod engine;
mod socket;
mod worker;

use std::sync::Arc;

use tokio::sync::Semaphore;

pub(crate) use self::engine::Engine;
pub(super) use self::socket::refuse_outdated_page;
use self::socket::{Connection, MAX_RUNNING};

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
