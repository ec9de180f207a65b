//! The real binary, talked to over its pipes. A wait that lasts a minute is a hang, and fails.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

pub const QIRKAT: &str = env!("CARGO_BIN_EXE_qirkat");
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Process {
    child: Child,
    pub stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    pub fn engine() -> Self {
        Self::start(&mut Command::new(QIRKAT))
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { stdin: child.stdin.take(), child, lines }
    }

    #[allow(dead_code, reason = "the benchmarks share this file")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends the text and a newline in one write.
    pub fn send(&mut self, text: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{text}\n").as_bytes()).unwrap();
    }

    /// `None` once stdout is closed.
    pub fn line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the program hangs");
        line.ok()
    }

    /// The lines up to and with the first that starts with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(self.line().unwrap_or_else(|| panic!("no {start:?} after {lines:?}")));
        }
        lines
    }

    pub fn ask(&mut self, text: &str, last_starts: &str) -> Vec<String> {
        self.send(text);
        self.until(last_starts)
    }

    /// Ends the input and returns the remaining lines. The exit code must be 0.
    pub fn finish(mut self) -> Vec<String> {
        self.stdin = None;
        let lines = std::iter::from_fn(|| self.line()).collect();
        assert_eq!(self.child.wait().unwrap().code(), Some(0), "after {lines:?}");
        lines
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

/// Everything that the engine says to this input.
pub fn replies(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = Process::engine();
    let (mut stdin, input) = (engine.stdin.take().unwrap(), input.as_ref().to_vec());
    // After `quit` the engine need not read the rest.
    thread::spawn(move || drop(stdin.write_all(&input)));
    engine.finish()
}

/// The replies without the search's reports.
pub fn answers(input: impl AsRef<[u8]>) -> Vec<String> {
    replies(input).into_iter().filter(|line| !line.starts_with("info depth")).collect()
}

/// The words that follow `key` in a line.
pub fn after<'a>(line: &'a str, key: &str) -> Vec<&'a str> {
    line.split(' ').skip_while(|&word| word != key).skip(1).collect()
}

pub fn set_options(settings: &[(&str, &str)]) -> String {
    settings.iter().map(|(name, value)| format!("setoption name {name} value {value}\n")).collect()
}
