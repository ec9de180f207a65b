//! The board in the browser: a server on loopback, and the page in `page/` that it hands out.
//!
//! The server keeps no games. Each request carries its whole [`line::Line`], so tabs cannot disturb each other.

mod assets;
mod catalogue;
mod engines;
mod guard;
mod line;
mod pgn;
mod problem;
mod results;
mod routes;
mod rulebook;
mod values;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use engines::{Engine, Engines};
pub(crate) use results::Results;
pub(crate) use values::Oracle;

use crate::system::check_interrupt;

const INTERRUPT_POLL: Duration = Duration::from_millis(100);

/// All that the command line lets a page use.
pub(crate) struct Site {
    pub engines: Engines,
    pub oracle: Oracle,
    pub results: Option<Results>,
}

impl Site {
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

async fn interruption() {
    while check_interrupt().is_ok() {
        tokio::time::sleep(INTERRUPT_POLL).await;
    }
}
