//! A search or a perft that is ready to run, on whichever thread takes it.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::books::Books;
use crate::game::{Move, Position, perft};
use crate::search::{Report, Request, Searcher, Signals, Timer, Verdict};

/// What a job says. It ends with exactly one `Verdict` or `PerftTotal`.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    Report(Report),
    Verdict(Verdict),
    /// The name of a move and the lines that begin with it.
    PerftMove(String, u64),
    /// `None` if it was stopped.
    PerftTotal(Option<u64>),
}

pub(crate) struct Job {
    pub(super) signals: Arc<Signals>,
    pub(super) work: Work,
}

pub(super) enum Work {
    Search(Box<Request>, Books, Arc<Mutex<Searcher>>),
    Perft(Position, u32),
}

/// Signals a job. Dropping it stops the job.
#[derive(Debug)]
pub(crate) struct JobHandle(Arc<Signals>);

impl Deref for JobHandle {
    type Target = Signals;

    fn deref(&self) -> &Signals {
        &self.0
    }
}

impl Drop for JobHandle {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// A job whose work is done, with its last event, which may have to wait for `stop` or `ponderhit`.
pub(crate) struct Answer {
    job: Job,
    event: Event,
}

impl Job {
    pub fn handle(&self) -> JobHandle {
        JobHandle(Arc::clone(&self.signals))
    }

    /// Sends every event but the last.
    pub fn run(self, timer: &dyn Timer, send: &dyn Fn(Event)) -> Answer {
        let event = match &self.work {
            Work::Search(request, books, searcher) => {
                let mut report = |report| send(Event::Report(report));
                let search = || lock(searcher).search(request, &self.signals, timer, &mut report);
                let verdict = books.verdict(request).unwrap_or_else(search);
                if !self.may_answer() {
                    verdict.reports().cloned().for_each(report);
                }
                Event::Verdict(verdict)
            }
            Work::Perft(position, depth) => Event::PerftTotal(self.divide(position, *depth, timer, send)),
        };
        Answer { job: self, event }
    }

    /// Counts the lines of `depth` plies that begin with each move, and returns their sum.
    fn divide(&self, position: &Position, depth: u32, timer: &dyn Timer, send: &dyn Fn(Event)) -> Option<u64> {
        let is_stopped = || {
            timer.poll();
            self.signals.is_stopped()
        };
        let count_move = |(name, first): (String, Move)| {
            let lines = perft(&position.after(first), depth - 1, &is_stopped)?;
            send(Event::PerftMove(name, lines));
            Some(lines)
        };
        if depth == 0 { Some(1) } else { position.named_moves().into_iter().map(count_move).sum() }
    }

    fn may_answer(&self) -> bool {
        let Work::Search(request, ..) = &self.work else { return true };
        let is_pondering = request.limits.ponder && !self.signals.has_ponder_hit();
        self.signals.is_stopped() || !is_pondering && !request.limits.is_unlimited(request.game.position().turn())
    }
}

impl Answer {
    pub fn is_due(&self) -> bool {
        self.job.may_answer()
    }

    pub(super) fn wait_until_due(&self) {
        self.job.signals.wait_until(|| self.is_due());
    }

    /// `elapsed` is the time since the job began.
    pub fn into_event(self, elapsed: Duration) -> Event {
        match self.event {
            Event::Verdict(verdict) => Event::Verdict(verdict.at_time(elapsed)),
            other => other,
        }
    }
}

pub(super) fn lock(searcher: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}
