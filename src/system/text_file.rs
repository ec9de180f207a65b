//! Turning the bytes of a file that a person saved into text.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::undecoded::{NAMED_ENCODING, Undecoded, check_decoded, marked_text};

/// The encoding with this name in the WHATWG's list, such as `latin1` or `gbk`.
pub(crate) fn find_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected the name of an encoding, such as latin1, windows-1251, gbk, big5 or shift_jis")
}

/// Sets the encoding of every file that this process decodes. Call it once, before any is read.
pub(crate) fn use_encoding(encoding: &'static Encoding) {
    if encoding != encoding_rs::UTF_8 {
        NAMED_ENCODING.get_or_init(|| encoding.name());
    }
}

/// Gives the bytes for [`marked_text`]. A byte-order mark overrules the encoding in use.
pub(crate) fn decode(bytes: impl Read) -> impl Read {
    let encoding = NAMED_ENCODING.get().and_then(|name| find_encoding(name).ok());
    DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// A whole file. What is kept of it must pass [`check_decoded`].
pub(crate) fn read_text(path: &Path, most_mib: u64) -> io::Result<String> {
    let (mut bytes, most) = (Vec::new(), most_mib << 20);
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other(format!("it is larger than {most_mib} MiB")));
    }
    Ok(text_of(&bytes))
}

/// A file's name, for use as text. One that is Unicode already is left as it is.
pub(crate) fn decode_name(name: &OsStr) -> Result<String, Undecoded> {
    let text = name.to_str().map_or_else(|| text_of(name.as_encoded_bytes()), str::to_owned);
    check_decoded(&text).map(|()| text)
}

fn text_of(bytes: &[u8]) -> String {
    let mut decoded = Vec::new();
    // Bytes in memory can always be read.
    let _ = decode(bytes).read_to_end(&mut decoded);
    marked_text(decoded)
}
