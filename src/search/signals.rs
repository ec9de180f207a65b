//! What a running search can be told, from another thread or while it polls its host.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

#[derive(Debug, Default)]
pub(crate) struct Signals {
    stop: AtomicBool,
    ponder_hit: AtomicBool,
    waiting: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub fn stop(&self) {
        self.raise(&self.stop);
    }

    /// The opponent has played the move pondered on, so the clock starts.
    pub fn ponder_hit(&self) {
        self.raise(&self.ponder_hit);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn has_ponder_hit(&self) -> bool {
        self.ponder_hit.load(Ordering::Relaxed)
    }

    /// Sleeps until a signal from another thread makes `is_due` true.
    pub fn wait_until(&self, is_due: impl Fn() -> bool) {
        let guard = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_while(guard, |()| !is_due()));
    }

    fn raise(&self, flag: &AtomicBool) {
        flag.store(true, Ordering::Relaxed);
        // Taking the lock keeps the signal from slipping between the waiter's look and its sleep.
        drop(self.waiting.lock());
        self.changed.notify_all();
    }
}
