//! Text to and from JavaScript.

use std::cell::RefCell;
use std::time::Duration;

use engine::Host;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now() -> f64;
    safe fn reply(text: *const u8, length: usize);
    safe fn write(text: *const u8, length: usize);
    /// Whether it has filled the inbox. It may suspend the module, so that the worker can read its messages.
    safe fn poll() -> bool;
}

thread_local!(static INBOX: RefCell<Vec<u8>> = RefCell::default());

/// Where JavaScript may write a text of this many bytes.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

pub fn take_inbox() -> String {
    String::from_utf8_lossy(&INBOX.take()).into_owned()
}

pub struct JavaScript;

impl JavaScript {
    pub fn reply(json: &serde_json::Value) {
        let text = json.to_string();
        reply(text.as_ptr(), text.len());
    }
}

impl Host for JavaScript {
    fn now(&mut self) -> Duration {
        Duration::from_micros((now() * 1000.0) as u64)
    }

    fn write_line(&mut self, line: &str) {
        write(line.as_ptr(), line.len());
    }

    fn poll_line(&mut self) -> Option<String> {
        poll().then(take_inbox)
    }
}
