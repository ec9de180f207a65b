//! A place in a stream of text, which is read line by line in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::RecordError;
use crate::system::marked_text;

/// The most bytes in a line, and in a game.
pub(super) const LONGEST_TEXT: usize = 1 << 20;
/// The bytes that are kept from each end of a longer line, which tell whether a game begins or ends there.
const KEPT_END: usize = 64;

#[derive(Default)]
struct Line {
    /// Only its two ends, if the line is too long.
    text: String,
    is_too_long: bool,
    number: u64,
    /// The bytes of input up to the end of this line.
    end: u64,
}

/// Reads no further than it is asked to, since whoever writes the stream may be waiting for an answer.
pub(crate) struct Cursor<'a> {
    input: Box<dyn BufRead + Send + 'a>,
    error: Option<io::Error>,
    is_exhausted: bool,
    is_after_cr: bool,
    lines_read: u64,
    bytes_read: u64,
    line: Line,
    column: usize,
    ahead: VecDeque<Line>,
}

/// White space, and what an editor may leave unseen: a byte-order mark, a zero-width space, DOS's end of file.
pub(super) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

impl<'a> Cursor<'a> {
    /// `input` is UTF-8. A line ends with LF, CRLF or CR.
    pub fn new(input: impl BufRead + Send + 'a) -> Self {
        Self {
            input: Box::new(input),
            error: None,
            is_exhausted: false,
            is_after_cr: false,
            lines_read: 0,
            bytes_read: 0,
            line: Line::default(),
            column: 0,
            ahead: VecDeque::new(),
        }
    }

    /// The bytes of input up to the end of the present line.
    #[cfg(feature = "cli")]
    pub fn offset(&self) -> u64 {
        self.line.end
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// The error, if the text ended because it could not be read.
    pub fn finish(self) -> io::Result<()> {
        self.error.map_or(Ok(()), Err)
    }

    pub(super) fn line_number(&self) -> u64 {
        self.line.number
    }

    /// An error on the present line.
    pub(super) fn error(&self, cause: impl ToString) -> RecordError {
        RecordError::new(self.line.number, cause)
    }

    /// What is left of the present line.
    pub(super) fn rest(&self) -> &str {
        &self.line.text[self.column..]
    }

    pub(super) fn column(&self) -> usize {
        self.column
    }

    pub(super) fn set_column(&mut self, column: usize) {
        self.column = column;
    }

    /// Moves on until `length` bytes of the line are left.
    pub(super) fn leave(&mut self, length: usize) {
        self.column = self.line.text.len() - length;
    }

    pub(super) fn skip_spaces(&mut self) {
        self.leave(self.rest().trim_start_matches(is_space).len());
    }

    pub(super) fn is_first_on_line(&self) -> bool {
        self.line.text[..self.column].chars().rev().all(is_space)
    }

    /// Whether only white space stands between here and `symbol`, or the start of the line.
    pub(super) fn follows(&self, symbol: char) -> bool {
        self.line.text[..self.column].chars().rfind(|&earlier| !is_space(earlier)).is_none_or(|last| last == symbol)
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.line.is_too_long
    }

    /// Moves past a line that is too long, with its error.
    pub(super) fn check_length(&mut self) -> Result<(), RecordError> {
        if std::mem::take(&mut self.line.is_too_long) {
            self.leave(0);
            Err(self.error("the line is longer than 1 MiB"))
        } else {
            Ok(())
        }
    }

    /// Moves to the start of the next line. Returns false at the end of the text.
    pub(super) fn next_line(&mut self) -> bool {
        self.leave(0);
        let Some(line) = self.ahead.pop_front().or_else(|| self.read_line()) else { return false };
        (self.line, self.column) = (line, 0);
        true
    }

    /// Moves past white space and comments that begin with `#` or `;`. Returns false at the end of the text.
    pub(super) fn skip_to_content(&mut self) -> bool {
        loop {
            self.skip_spaces();
            if self.line.is_too_long || !(self.rest().is_empty() || self.rest().starts_with(['#', ';'])) {
                return true;
            } else if !self.next_line() {
                return false;
            }
        }
    }

    /// A later line; 0 is the next.
    pub(super) fn peek_line(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index {
            let line = self.read_line()?;
            self.ahead.push_back(line);
        }
        Some(&self.ahead[index].text)
    }

    /// Puts `text` in the place of the rest of this line and the `count` lines that follow.
    pub(super) fn join_lines(&mut self, count: usize, text: &str) {
        if let Some(last) = self.ahead.drain(..count).next_back() {
            self.line.end = last.end;
        }
        self.line.text.replace_range(self.column.., text);
    }

    fn read_line(&mut self) -> Option<Line> {
        let (mut bytes, mut is_complete, mut is_too_long) = (Vec::new(), false, false);
        while !is_complete && !self.is_exhausted {
            let chunk = match self.input.fill_buf() {
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    (self.error, self.is_exhausted) = (Some(error), true);
                    return None;
                }
            };
            self.is_exhausted = chunk.is_empty();
            let start = usize::from(self.is_after_cr && chunk.starts_with(b"\n"));
            let line_break = (start..chunk.len()).find(|&index| matches!(chunk[index], b'\n' | b'\r'));
            bytes.extend_from_slice(&chunk[start..line_break.unwrap_or(chunk.len())]);
            is_too_long |= bytes.len() > LONGEST_TEXT;
            if is_too_long {
                bytes.drain(KEPT_END..bytes.len() - KEPT_END);
            }
            self.is_after_cr = line_break.is_some_and(|index| chunk[index] == b'\r');
            is_complete = line_break.is_some();
            let used = line_break.map_or(chunk.len(), |index| index + 1);
            self.input.consume(used);
            self.bytes_read += used as u64;
        }
        if !is_complete && bytes.is_empty() {
            return None;
        }
        self.lines_read += 1;
        let mut text = marked_text(bytes);
        // Files joined by `cat` keep their byte-order marks, which are in no column.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Some(Line { text, is_too_long, number: self.lines_read, end: self.bytes_read })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        let text = "\u{feff}é\r\n\r\nb\rc\n\n\u{feff}d";
        for capacity in 1..=text.len() {
            let mut cursor = Cursor::new(io::BufReader::with_capacity(capacity, text.as_bytes()));
            let lines: Vec<_> = std::iter::from_fn(|| cursor.next_line().then(|| cursor.rest().to_owned())).collect();
            assert_eq!(lines, ["é", "", "b", "c", "", "d"]);
            assert_eq!((cursor.line_number(), cursor.offset()), (6, text.len() as u64));
        }
    }
}
