//! Runs an engine's jobs on a thread of their own, by the system's clock.

use std::io;

use super::{EngineState, Event, Job};
use crate::search::{Stopwatch, TaskThread, Timer};

pub(crate) struct SearchThread(TaskThread);

impl SearchThread {
    pub fn spawn(engine: &EngineState) -> io::Result<Self> {
        let (thread, _) = TaskThread::spawn("search")?;
        thread.run(engine.warming_up());
        Ok(Self(thread))
    }

    /// Returns at once. `send` is dropped after the last event, or without it if the thread dies.
    pub fn run(&self, job: Job, send: impl Fn(Event) + Send + 'static) {
        let stopwatch = Stopwatch::start();
        self.0.run(move || {
            let answer = job.run(&stopwatch, &send);
            answer.wait_until_due();
            send(answer.into_event(stopwatch.elapsed()));
        });
    }
}
