//! What a person types. It is read on a thread of its own, so that it is heard while the engine thinks.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use crate::game::WrittenMove;
use crate::protocol::{LONGEST_LINE, line_text};

/// Reading pauses while so many lines wait.
const MOST_TYPED_AHEAD: usize = 16;

pub(crate) struct Keyboard {
    lines: Receiver<io::Result<Vec<u8>>>,
    typed_ahead: VecDeque<io::Result<Vec<u8>>>,
}

impl Keyboard {
    pub fn of_stdin() -> io::Result<Self> {
        let (sender, lines) = sync_channel(0);
        let read = move || {
            let mut input = io::stdin().lock();
            std::iter::from_fn(|| read_line(&mut input).transpose()).try_for_each(|line| sender.send(line))
        };
        thread::Builder::new().name("keyboard".to_owned()).spawn(read)?;
        Ok(Self { lines, typed_ahead: VecDeque::new() })
    }

    /// Waits for a line. `None` at the end of input.
    pub(super) fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.typed_ahead.pop_front().or_else(|| self.lines.recv().ok()).transpose()
    }

    /// Whether the search that is running should end: `now` has been typed, or an `undo` that waits for its move. Every
    /// other line waits its turn, and whatever follows a move is meant for a later search.
    pub(super) fn asks_to_move(&mut self) -> bool {
        let room = MOST_TYPED_AHEAD.saturating_sub(self.typed_ahead.len());
        self.typed_ahead.extend(self.lines.try_iter().take(room));
        let text = |line: &io::Result<Vec<u8>>| Some(line_text(line.as_ref().ok()?).ok()?.to_ascii_lowercase());
        for (place, line) in self.typed_ahead.iter().enumerate() {
            match text(line).unwrap_or_default().as_str() {
                "now" => return self.typed_ahead.remove(place).is_some(),
                "undo" => return true,
                other if other == "new" || WrittenMove::parse(other).is_some() => break,
                _ => {}
            }
        }
        false
    }
}

/// The rest of a line that is too long is dropped.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then_some(line))
}
