//! Turning the bytes of a file that a person saved into text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Gives valid UTF-8, decoded as a browser decodes a file: UTF-8 unless a byte-order mark says UTF-16, and U+FFFD
/// for any byte that does not fit.
pub(crate) fn decode(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}

/// A whole file, by [`decode`].
pub(crate) fn read_text(path: &Path, most_mib: u64) -> io::Result<String> {
    let (mut bytes, most) = (Vec::new(), most_mib << 20);
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other(format!("it is larger than {most_mib} MiB")));
    }
    io::read_to_string(decode(bytes.as_slice()))
}
