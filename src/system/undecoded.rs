//! Bytes that are not text. They are marked as they are read, and are an error only in what is kept.

use std::fmt;
use std::sync::OnceLock;

/// Stands for bytes that do not fit their encoding. It is not U+FFFD, which a sound file may hold.
pub(crate) const UNDECODED: char = '\u{ffff}';

/// The encoding of the user's files, if they have named another than UTF-8.
pub(super) static NAMED_ENCODING: OnceLock<&str> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Undecoded;

impl fmt::Display for Undecoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encoding = NAMED_ENCODING.get().unwrap_or(&"UTF-8");
        write!(f, "this is not {encoding} text; save it as UTF-8, or name its encoding, as in --encoding latin1")
    }
}

/// Decoded bytes as text, with [`UNDECODED`] for those that did not fit.
pub(crate) fn marked_text(decoded: Vec<u8>) -> String {
    let mark = |text: &str| text.replace(char::REPLACEMENT_CHARACTER, UNDECODED.encode_utf8(&mut [0; 4]));
    match String::from_utf8(decoded) {
        Ok(text) if NAMED_ENCODING.get().is_none() => text,
        Ok(text) => mark(&text),
        Err(error) => mark(&String::from_utf8_lossy(error.as_bytes())),
    }
}

pub(crate) fn check_decoded(text: &str) -> Result<(), Undecoded> {
    if text.contains(UNDECODED) { Err(Undecoded) } else { Ok(()) }
}
