//! Cuts a stream of bytes into lines, in bounded memory.

/// A longer line is refused.
pub(crate) const LONGEST_LINE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LineError {
    #[error("the line is longer than 1 MiB")]
    TooLong,
    #[error("the line is not UTF-8")]
    NotUtf8,
}

#[cfg(feature = "cli")]
#[derive(Default)]
pub(crate) struct LineSplitter {
    unfinished: Vec<u8>,
}

#[cfg(feature = "cli")]
impl LineSplitter {
    /// Visits each line that `bytes` completes, without its `\n`. Of a line that is too long,
    /// only enough is kept for [`line_text`] to refuse it.
    pub fn feed(&mut self, bytes: &[u8], mut visit: impl FnMut(&[u8])) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            let room = LONGEST_LINE + b"\r?".len() - self.unfinished.len();
            self.unfinished.extend_from_slice(&text[..text.len().min(room)]);
            if text.len() < piece.len() {
                visit(&self.unfinished);
                self.unfinished.clear();
            }
        }
    }
}

/// The text of a line, without a byte-order mark or the white space round it.
pub(crate) fn line_text(line: &[u8]) -> Result<&str, LineError> {
    if line.strip_suffix(b"\r").unwrap_or(line).len() > LONGEST_LINE {
        return Err(LineError::TooLong);
    }
    let text = str::from_utf8(line).map_err(|_| LineError::NotUtf8)?;
    Ok(text.trim_start_matches('\u{feff}').trim())
}
