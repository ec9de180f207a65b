//! Pipes served by a thread each, for systems that cannot poll them.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::common::{CHUNK, Closed};

const CHUNKS_IN_FLIGHT: usize = 4;

pub(in crate::engine_process) struct Pipes {
    input: Sender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
    chunk: Vec<u8>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Self> {
        let (input, to_write) = bounded::<Vec<u8>>(CHUNKS_IN_FLIGHT);
        let (was_read, output) = bounded(CHUNKS_IN_FLIGHT);
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; CHUNK];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && was_read.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input, output, chunk: Vec::new() })
    }

    /// How many of the bytes were taken, which may be none.
    pub fn write(&mut self, bytes: &[u8], wait: Duration) -> Result<usize, Closed> {
        match self.input.send_timeout(bytes.to_vec(), wait) {
            Ok(()) => Ok(bytes.len()),
            Err(error) if error.is_timeout() => Ok(0),
            Err(_) => Err(Closed),
        }
    }

    /// Empty if nothing came.
    pub fn read(&mut self, wait: Duration) -> Result<&[u8], Closed> {
        self.chunk = match self.output.recv_timeout(wait) {
            Ok(chunk) => chunk,
            Err(error) if error.is_timeout() => Vec::new(),
            Err(_) => return Err(Closed),
        };
        Ok(&self.chunk)
    }
}
