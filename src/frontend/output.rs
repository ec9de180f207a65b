//! Whole lines to the client.

use std::io::{self, BufWriter, Write};

/// Keeps the first write error until it is checked, so that saying something cannot fail.
pub(super) struct Output {
    writer: BufWriter<Box<dyn Write>>,
    status: io::Result<()>,
}

impl Output {
    pub fn new(writer: impl Write + 'static) -> Self {
        Self { writer: BufWriter::new(Box::new(writer)), status: Ok(()) }
    }

    /// `line` ends with its newline.
    pub fn send(&mut self, line: &str) {
        log::trace!("< {}", line.trim_end());
        if self.status.is_ok() {
            self.status = self.writer.write_all(line.as_bytes());
        }
    }

    pub fn flush(&mut self) {
        if self.status.is_ok() {
            self.status = self.writer.flush();
        }
    }

    pub fn check(&mut self) -> io::Result<()> {
        std::mem::replace(&mut self.status, Ok(()))
    }
}
