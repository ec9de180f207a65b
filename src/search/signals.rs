//! What another thread can tell a running search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Instant;

#[derive(Debug, Default)]
pub(crate) struct Signals {
    stop: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    waiting: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.wake();
    }

    /// The opponent has played the move pondered on, so the clock starts.
    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
        self.wake();
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub(super) fn ponder_hit_at(&self) -> Option<Instant> {
        self.ponder_hit.get().copied()
    }

    /// Sleeps until a stop, or until a signal makes `may_answer` true.
    pub(super) fn wait(&self, may_answer: impl Fn() -> bool) {
        let guard = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_while(guard, |()| !self.is_stopped() && !may_answer()));
    }

    fn wake(&self) {
        // Taking the lock keeps the signal from slipping between the waiter's look and its sleep.
        drop(self.waiting.lock());
        self.changed.notify_all();
    }
}
