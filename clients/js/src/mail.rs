//! Text to and from JavaScript.

use std::cell::RefCell;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn write(text: *const u8, length: usize);
}

thread_local!(static INBOX: RefCell<Vec<u8>> = RefCell::default());

/// Where JavaScript may write this many bytes.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

pub fn take_bytes() -> Vec<u8> {
    INBOX.take()
}

pub fn take_text() -> String {
    String::from_utf8_lossy(&take_bytes()).into_owned()
}

pub fn send(line: &str) {
    write(line.as_ptr(), line.len());
}
