//! How far the work has come, on stderr: a bar on a terminal, and elsewhere a plain line now and then.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::record::{GameRecord, GameResult};
use crate::system::{Escaped, say};

const LINE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(PartialEq)]
pub(super) struct Status {
    pub done: u64,
    pub remark: String,
}

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    total: u64,
    /// What is counted, in the plural.
    things: &'static str,
    /// When the last plain line was written, and what it said.
    last_line: Mutex<(Instant, Status)>,
}

impl Progress {
    pub fn new(total: u64, things: &'static str, status: Status) -> Self {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3} {wide_msg}").ok();
        let bar = style.filter(|_| io::stderr().is_terminal()).map(|style| {
            let bar = ProgressBar::new(total).with_style(style).with_position(status.done);
            bar.reset_eta();
            bar
        });
        Self { bar: bar.filter(|bar| !bar.is_hidden()), total, things, last_line: Mutex::new((Instant::now(), status)) }
    }

    pub fn show(&self, status: Status) {
        match &self.bar {
            Some(bar) => {
                bar.set_position(status.done);
                bar.set_message(status.remark);
            }
            None => self.write_line(status, LINE_INTERVAL),
        }
    }

    /// Keeps the bar out of the way of what `print` writes.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn announce_forfeit(&self, game: &GameRecord) {
        if game.reason.is_forfeit() {
            let loser = Escaped(if game.result == GameResult::WhiteWins { &game.black } else { &game.white });
            let detail = Escaped(game.detail.as_deref().unwrap_or_default());
            self.suspend(|| say(format_args!("round {}: {loser} forfeits ({}): {detail}", game.round, game.reason)));
        }
    }

    pub fn finish(&self, status: Status) {
        match &self.bar {
            Some(bar) => bar.finish_and_clear(),
            None => self.write_line(status, Duration::ZERO),
        }
    }

    fn write_line(&self, status: Status, interval: Duration) {
        let mut last = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if last.1 != status && last.0.elapsed() >= interval {
            say(format_args!("{}/{} {}: {}", status.done, self.total, self.things, status.remark));
            *last = (Instant::now(), status);
        }
    }
}
