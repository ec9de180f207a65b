//! The engine as a program: text in from stdin and out to stdout, in the protocol that the client opens with.

mod input;
mod output;
mod setup;
mod uci;

use std::io;

use crossbeam_channel::{never, select};

use self::output::Output;
use crate::engine::{Engine, EngineDied, Event, Search};
use crate::protocol::LineSplitter;

const NAME: &str = concat!("Qirkat ", env!("CARGO_PKG_VERSION"));

/// One protocol. No method may wait for the search.
trait Frontend {
    fn receive(&mut self, line: &[u8], out: &mut Output);

    fn end_input(&mut self, out: &mut Output);

    /// Takes an event of the running search.
    fn hear(&mut self, event: Event, out: &mut Output);

    fn running(&self) -> Option<&Search>;

    /// Whether to read on. With this false and no search running, the program ends.
    fn is_listening(&self) -> bool;
}

/// Serves one client until it leaves.
pub(crate) fn serve() -> anyhow::Result<()> {
    let chunks = input::read_stdin()?;
    let mut frontend: Box<dyn Frontend> = Box::new(uci::Uci::new(setup::Setup::new(Engine::new()?)));
    let (mut splitter, mut out) = (LineSplitter::default(), Output::new(io::stdout()));
    while frontend.is_listening() || frontend.running().is_some() {
        let input = if frontend.is_listening() { &chunks } else { &never() };
        let events = frontend.running().map_or_else(never, |search| search.events.clone());
        select! {
            recv(input) -> chunk => {
                // The last line need not have its newline.
                splitter.feed(chunk.as_deref().unwrap_or(b"\n"), |line| {
                    log::trace!("> {}", line.escape_ascii());
                    frontend.receive(line, &mut out);
                });
                if chunk.is_err() {
                    frontend.end_input(&mut out);
                }
            }
            recv(events) -> event => frontend.hear(event.map_err(|_| EngineDied)?, &mut out),
        }
        out.flush();
        out.check()?;
    }
    Ok(())
}
