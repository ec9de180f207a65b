//! The protocols over the engine. A front end turns lines into replies and jobs, and does no I/O of its own.
//! [`Session`] drives one on the caller's thread, and `stdio` drives one with pipes and a search thread.

#[cfg(feature = "cli")]
mod sau;
mod session;
mod setup;
#[cfg(feature = "cli")]
pub(crate) mod stdio;
mod uci;
#[cfg(feature = "cli")]
mod xboard;

pub use self::session::{Host, Session};
use crate::engine::{Event, Job};

const NAME: &str = concat!("Qirkat ", env!("CARGO_PKG_VERSION"));

/// One protocol. No method may wait for the search.
trait Frontend {
    fn receive(&mut self, line: &[u8], out: &mut dyn Output);

    #[cfg(feature = "cli")]
    fn end_input(&mut self, out: &mut dyn Output);

    /// Takes an event of the latest job.
    fn on_event(&mut self, event: Event, out: &mut dyn Output);

    /// Whether it waits for events.
    #[cfg(feature = "cli")]
    fn is_searching(&self) -> bool;

    /// Whether to read on. With this false and no search running, the conversation is over.
    fn is_listening(&self) -> bool;
}

/// Where a front end's replies and jobs go.
trait Output {
    /// Sends a line to the client. It has no newline.
    fn send(&mut self, line: &str);

    fn flush(&mut self) {}

    /// Has the job run in place of any earlier one. Returns before it begins.
    fn start(&mut self, job: Job);
}
