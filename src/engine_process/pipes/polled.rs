//! Pipes that the calling thread polls itself, which saves two thread switches on every move.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::common::{CHUNK, Closed};

pub(in crate::engine_process) struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
    chunk: Vec<u8>,
}

fn becomes_ready(pipe: &impl AsFd, event: PollFlags, wait: Duration) -> bool {
    poll(&mut [PollFd::new(pipe, event)], Timespec::try_from(wait).ok().as_ref()).is_ok_and(|ready| ready > 0)
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Self { input, output, chunk: vec![0; CHUNK] })
    }

    /// How many of the bytes were taken, which may be none.
    pub fn write(&mut self, bytes: &[u8], wait: Duration) -> Result<usize, Closed> {
        match self.input.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                becomes_ready(&self.input, PollFlags::OUT, wait);
                Ok(0)
            }
            written => written.map_err(|_| Closed),
        }
    }

    /// Empty if nothing came.
    pub fn read(&mut self, wait: Duration) -> Result<&[u8], Closed> {
        if !becomes_ready(&self.output, PollFlags::IN, wait) {
            return Ok(&[]);
        }
        match self.output.read(&mut self.chunk) {
            Ok(length @ 1..) => Ok(&self.chunk[..length]),
            _ => Err(Closed),
        }
    }
}
