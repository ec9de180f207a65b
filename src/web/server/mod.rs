//! `qirkat serve`: the back end of the page as a server on loopback, with engine processes and files.

mod assets;
mod engines;
mod error;
mod guard;
mod routes;
mod table_directory;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use engines::{Engine, Engines};
pub(crate) use table_directory::TableDirectory;

use super::api::Backend;
pub(crate) use super::api::NamedBook;
use super::tournament::Results;
use crate::game::Rules;
use crate::system::check_interrupt;
use crate::tables::{TableError, Tables};

const INTERRUPT_POLL: Duration = Duration::from_millis(100);

/// All that the command line lets a page use.
pub(crate) struct Server {
    pub engines: Engines,
    pub tables: Option<Arc<TableDirectory>>,
    pub book: Option<NamedBook>,
    pub results: Option<Results>,
}

impl Server {
    /// Answers requests until the program is interrupted.
    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |stream| {
                // Only a matter of speed.
                let _ = stream.set_nodelay(true);
            });
            tokio::select! {
                served = axum::serve(listener, routes::router(Arc::new(self))).into_future() => served,
                () = interruption() => Ok(()),
            }
        })
    }
}

impl Backend for Server {
    fn engine_names(&self) -> Vec<String> {
        self.engines.names()
    }

    fn has_tournament(&self) -> bool {
        self.results.is_some()
    }

    fn tables(&self, rules: &Rules) -> Result<Arc<Tables>, TableError> {
        self.tables.as_ref().map_or_else(|| Tables::available(None, rules).map(Arc::new), |folder| folder.open(rules))
    }

    fn given_book(&self) -> Option<&NamedBook> {
        self.book.as_ref()
    }
}

async fn interruption() {
    while check_interrupt().is_ok() {
        tokio::time::sleep(INTERRUPT_POLL).await;
    }
}
