//! What a search asks of its worker: the time, the lines that have come meanwhile, and the built-in files.

use std::time::Duration;

use engine::Host;
use engine::bindings::FILE_HOST;

use crate::mail;

/// The time between two looks for lines, and so the longest that `stop` waits.
const POLL_GAP: Duration = Duration::from_millis(5);

// The last two may set the module aside for a while, and tell whether they have filled the inbox.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now() -> f64;
    safe fn poll() -> bool;
    safe fn load(name: *const u8, length: usize) -> bool;
}

pub struct Worker {
    next_poll: Duration,
}

impl Worker {
    pub fn new() -> Self {
        // The core asks for each file once, and keeps it for good.
        FILE_HOST.get_or_init(|| |name| load(name.as_ptr(), name.len()).then(|| &*mail::take_bytes().leak()));
        Self { next_poll: Duration::ZERO }
    }
}

impl Host for Worker {
    fn now(&mut self) -> Duration {
        Duration::from_micros((now() * 1000.0) as u64)
    }

    fn write_line(&mut self, line: &str) {
        mail::send(line);
    }

    fn poll_line(&mut self) -> Option<String> {
        if self.now() < self.next_poll {
            return None;
        }
        let lines = poll().then(mail::take_text);
        self.next_poll = self.now() + POLL_GAP;
        lines
    }
}
