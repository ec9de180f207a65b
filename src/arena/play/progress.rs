//! The running score on stderr: a bar on a terminal, and elsewhere a plain line now and then.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::scoreboard::{Scoreboard, Status};
use crate::record::{GameRecord, GameResult};
use crate::system::{Escaped, say};

const LINE_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    total: u64,
    /// When the last plain line was written, and how many games were done then.
    last_line: Mutex<(Instant, u64)>,
}

impl Progress {
    pub fn new(scoreboard: &Scoreboard) -> Self {
        let (total, done) = (scoreboard.total, scoreboard.status().done);
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3} {wide_msg}").ok();
        let bar = style.filter(|_| io::stderr().is_terminal()).map(|style| {
            let bar = ProgressBar::new(total).with_style(style).with_position(done);
            bar.reset_eta();
            bar
        });
        Self { bar: bar.filter(|bar| !bar.is_hidden()), total, last_line: Mutex::new((Instant::now(), done)) }
    }

    pub fn show(&self, status: Status) {
        match &self.bar {
            Some(bar) => {
                bar.set_position(status.done);
                bar.set_message(status.score);
            }
            None => self.write_line(status, LINE_INTERVAL),
        }
    }

    pub fn announce_forfeit(&self, game: &GameRecord) {
        if game.reason.is_forfeit() {
            let loser = Escaped(if game.result == GameResult::WhiteWins { &game.black } else { &game.white });
            let detail = Escaped(game.detail.as_deref().unwrap_or_default());
            let tell = || say(format_args!("round {}: {loser} forfeits ({}): {detail}", game.round, game.reason));
            self.bar.as_ref().map_or_else(tell, |bar| bar.suspend(tell));
        }
    }

    pub fn finish(&self, status: Status) {
        match &self.bar {
            Some(bar) => bar.finish_and_clear(),
            None => self.write_line(status, Duration::ZERO),
        }
    }

    fn write_line(&self, Status { done, score }: Status, interval: Duration) {
        let mut last = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if last.1 != done && last.0.elapsed() >= interval {
            say(format_args!("{done}/{} games: {score}", self.total));
            *last = (Instant::now(), done);
        }
    }
}
