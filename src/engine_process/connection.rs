//! Lines to and from an engine, in bounded time and memory.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use super::fault::LONGEST_ANSWER;
use super::pipes::{Closed, Pipes};
use super::process::Process;
use super::stopwatch::{POLL_INTERVAL, Stopwatch};
use super::{Fault, Launch, SharedLog};
use crate::protocol::{LONGEST_LINE, LineSplitter};

pub(super) struct Connection {
    pub process: Process,
    pipes: Pipes,
    splitter: LineSplitter,
    lines: VecDeque<Result<String, Fault>>,
    /// Bytes since the last command, and since the last line end.
    answer_length: usize,
    line_length: usize,
    log: Option<(String, SharedLog)>,
    cancel: Arc<AtomicBool>,
}

impl Connection {
    pub fn open(launch: &Launch) -> Result<Self, Fault> {
        let (process, pipes) = Process::start(launch).map_err(|error| Fault::CannotStart {
            program: launch.program.display().to_string(),
            cause: error.to_string(),
        })?;
        Ok(Self {
            process,
            pipes,
            splitter: LineSplitter::default(),
            lines: VecDeque::new(),
            answer_length: 0,
            line_length: 0,
            log: launch.debug_log.clone(),
            cancel: Arc::clone(&launch.cancel),
        })
    }

    /// `text` is whole lines.
    pub fn send(&mut self, text: &str, timeout: Duration) -> Result<(), Fault> {
        self.answer_length = 0;
        self.write_log('<', text);
        let (mut stopwatch, mut rest) = (Stopwatch::start(), text.as_bytes());
        loop {
            rest = &rest[self.pipes.write(rest, POLL_INTERVAL).map_err(|Closed| self.process.exit_fault())?..];
            if rest.is_empty() {
                return Ok(());
            }
            self.check_cancel()?;
            if stopwatch.elapsed() > timeout {
                return Err(Fault::NotReading);
            }
        }
    }

    /// A line that has already been read.
    pub fn next_line(&mut self) -> Result<Option<String>, Fault> {
        let line = self.lines.pop_front().transpose()?;
        self.write_log('>', line.as_deref().unwrap_or_default());
        Ok(line)
    }

    /// Reads what comes within `wait` or one [`POLL_INTERVAL`], whichever is less.
    pub fn receive(&mut self, wait: Duration, awaited: &'static str) -> Result<(), Fault> {
        self.check_cancel()?;
        if self.line_length > LONGEST_LINE {
            return Err(Fault::LineTooLong);
        } else if self.answer_length > LONGEST_ANSWER {
            return Err(Fault::Flood { awaited });
        }
        // Something that the engine started can keep the pipe open. Noticing the engine's end kills that too.
        if self.read(wait.min(POLL_INTERVAL))? == 0 && self.process.has_ended() && self.read(Duration::ZERO)? == 0 {
            return Err(self.process.exit_fault());
        }
        Ok(())
    }

    fn read(&mut self, wait: Duration) -> Result<usize, Fault> {
        let bytes = self.pipes.read(wait).map_err(|Closed| self.process.exit_fault())?;
        self.answer_length += bytes.len();
        let after_line_end = bytes.iter().rev().position(|&byte| byte == b'\n');
        self.line_length = after_line_end.unwrap_or(self.line_length + bytes.len());
        self.splitter.feed(bytes, |line| {
            let text = || String::from_utf8_lossy(line).trim().to_owned();
            self.lines.push_back((line.len() <= LONGEST_LINE).then(text).ok_or(Fault::LineTooLong));
        });
        Ok(bytes.len())
    }

    fn check_cancel(&self) -> Result<(), Fault> {
        if self.cancel.load(Ordering::Relaxed) { Err(Fault::Cancelled) } else { Ok(()) }
    }

    fn write_log(&self, direction: char, text: &str) {
        let Some((label, log)) = &self.log else { return };
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
        for line in text.lines() {
            log.write(format!("{now:.3} {label} {direction} {}\n", line.replace(char::is_control, " ")).as_bytes());
        }
    }
}
