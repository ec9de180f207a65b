//! Sends a front end's lines to stdout and its jobs to the search thread.

use std::io::{self, BufWriter, Stdout, Write};

use crossbeam_channel::{Receiver, never, unbounded};

use crate::engine::{Event, Job, SearchThread};
use crate::frontend::Output;

/// Keeps the first write error until it is checked, so that saying something cannot fail.
pub(super) struct ProcessOutput {
    writer: BufWriter<Stdout>,
    status: io::Result<()>,
    thread: SearchThread,
    /// The events of the latest job.
    pub events: Receiver<Event>,
}

impl ProcessOutput {
    pub fn new(thread: SearchThread) -> Self {
        Self { writer: BufWriter::new(io::stdout()), status: Ok(()), thread, events: never() }
    }

    pub fn check(&mut self) -> io::Result<()> {
        std::mem::replace(&mut self.status, Ok(()))
    }
}

impl Output for ProcessOutput {
    fn send(&mut self, line: &str) {
        log::trace!("< {line}");
        if self.status.is_ok() {
            self.status = self.writer.write_all(format!("{line}\n").as_bytes());
        }
    }

    fn flush(&mut self) {
        if self.status.is_ok() {
            self.status = self.writer.flush();
        }
    }

    fn start(&mut self, job: Job) {
        let (sender, events) = unbounded();
        self.events = events;
        // A send fails only when a later job has taken this one's place.
        self.thread.run(job, move |event| drop(sender.send(event)));
    }
}
