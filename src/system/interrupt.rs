//! Ctrl-C, for jobs that want to stop at a safe point.

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A job that ends with this error makes the program exit with 130.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// From now on Ctrl-C, a request to terminate and a hang-up only make [`check_interrupt`] fail. A hang-up that was
/// ignored, as under `nohup`, stays ignored. Call it once.
pub(crate) fn catch_interrupts() -> Result<(), ctrlc::Error> {
    let was_ignored = ignore_hang_ups();
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    if was_ignored {
        ignore_hang_ups();
    }
    Ok(())
}

/// Returns whether they were ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a signal's disposition has no safe wrapper")]
fn ignore_hang_ups() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_ups() -> bool {
    false
}

pub(crate) fn check_interrupt() -> Result<(), Interrupted> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}
