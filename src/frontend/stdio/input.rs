//! Reads stdin on a thread of its own, so that the front end can wait for it and the search at once.

use std::io::{self, BufRead};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use crate::protocol::LineSplitter;

pub(super) struct Input {
    /// Bytes as they arrive. The channel closes at the end of input, and holds so little that reading
    /// pauses when nobody receives.
    pub chunks: Receiver<Vec<u8>>,
    pub has_ended: bool,
    splitter: LineSplitter,
}

impl Input {
    pub fn of_stdin() -> io::Result<Self> {
        let (sender, chunks) = crossbeam_channel::bounded(4);
        thread::Builder::new().name("input".to_owned()).spawn(move || forward(io::stdin().lock(), &sender))?;
        Ok(Self { chunks, has_ended: false, splitter: LineSplitter::default() })
    }

    /// Visits the lines that a chunk completes. `None` is the end of input, which completes the last line.
    pub fn split(&mut self, chunk: Option<Vec<u8>>, mut visit: impl FnMut(&[u8])) {
        self.has_ended = chunk.is_none();
        self.splitter.feed(chunk.as_deref().unwrap_or(b"\n"), |line| {
            log::trace!("> {}", line.escape_ascii());
            visit(line);
        });
    }
}

fn forward(mut input: impl BufRead, sender: &Sender<Vec<u8>>) {
    loop {
        let chunk = match input.fill_buf() {
            Ok(chunk) => chunk.to_vec(),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return log::error!("stdin cannot be read: {error}"),
        };
        input.consume(chunk.len());
        if chunk.is_empty() || sender.send(chunk).is_err() {
            return;
        }
    }
}
