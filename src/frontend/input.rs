//! Reads stdin on a thread of its own, so that the front end can wait for it and the search at once.

use std::io::{self, BufRead};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

/// Bytes as they arrive. The channel closes at the end of input, and holds so little that reading
/// pauses when nobody receives.
pub(super) fn read_stdin() -> io::Result<Receiver<Vec<u8>>> {
    let (sender, chunks) = crossbeam_channel::bounded(4);
    thread::Builder::new().name("input".to_owned()).spawn(move || forward(io::stdin().lock(), &sender))?;
    Ok(chunks)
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
