//! The functions of `include/qirkat.h`, which says what they do.
//!
//! All the engine's work is done on its own thread, so a panic there reaches the caller only as `QIRKAT_ENDED`.

mod connection;

use std::ffi::{CStr, c_char, c_int};
use std::panic::catch_unwind;
use std::ptr;
use std::time::Duration;

use self::connection::{Connection, Ended};

const NULL: c_int = -1;
const TOO_SMALL: c_int = -2;
const ENDED: c_int = -3;

#[unsafe(no_mangle)]
extern "C" fn qirkat_open() -> Option<Box<Connection>> {
    catch_unwind(Connection::open).ok()?.ok().map(Box::new)
}

/// # Safety
/// `line` is null or ends with a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn qirkat_send(engine: Option<&Connection>, line: *const c_char) -> c_int {
    let Some(engine) = engine.filter(|_| !line.is_null()) else { return NULL };
    // SAFETY: the caller promises the zero.
    let line = unsafe { CStr::from_ptr(line) };
    engine.send(line.to_string_lossy().into_owned()).map_or(ENDED, |()| 0)
}

/// # Safety
/// `line` is null or has room for `size` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn qirkat_receive(
    engine: Option<&Connection>,
    line: *mut c_char,
    size: usize,
    timeout_ms: c_int,
) -> c_int {
    let Some(engine) = engine.filter(|_| !line.is_null()) else { return NULL };
    let timeout = u64::try_from(timeout_ms).map_or(Duration::MAX, Duration::from_millis);
    match engine.receive(timeout, |text| text.len() < size) {
        Ok(Some(text)) if text.len() >= size => TOO_SMALL,
        Ok(Some(text)) => {
            // SAFETY: the text and its zero take no more than `size` bytes.
            unsafe {
                ptr::copy_nonoverlapping(text.as_ptr().cast(), line, text.len());
                line.add(text.len()).write(0);
            }
            text.len() as c_int
        }
        Ok(None) => 0,
        Err(Ended) => ENDED,
    }
}

#[unsafe(no_mangle)]
extern "C" fn qirkat_close(engine: Option<Box<Connection>>) {
    drop(engine);
}
