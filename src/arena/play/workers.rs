//! The threads that play, and stopping all of them when one fails or Ctrl-C is pressed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::ensure;
use crossbeam_channel::{RecvTimeoutError, unbounded};

use crate::arena::settings::{Entrant, Tournament};
use crate::engine_process::Fault;
use crate::system::{check_interrupt, warn};

pub(super) const WATCH_INTERVAL: Duration = Duration::from_millis(50);

pub(in crate::arena) struct Workers {
    /// For each worker, the core that its games are pinned to.
    cores: Vec<Option<usize>>,
    cancel: Arc<AtomicBool>,
}

impl Workers {
    pub fn new(tournament: &Tournament) -> anyhow::Result<Self> {
        let wanted = tournament.concurrency;
        let mut cores = vec![None; wanted];
        if tournament.pin {
            cores = allowed_cores()?.into_iter().take(wanted).map(Some).collect();
            ensure!(cores.len() == wanted, "pin needs a core for each of {wanted} games, and has {}", cores.len());
        }
        warn_of_too_few_cores(tournament);
        Ok(Self { cores, cancel: Arc::default() })
    }

    pub fn cancel_flag(&self) -> &Arc<AtomicBool> {
        &self.cancel
    }

    /// Ends every wait for an engine.
    pub fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// Runs `work` on every worker, and `watch` now and then on this thread. The first error ends them all.
    pub fn run(
        &self,
        work: impl Fn(Option<usize>) -> anyhow::Result<()> + Sync,
        mut watch: impl FnMut() -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut outcome = Ok(());
        let mut note = |result: anyhow::Result<()>| {
            if let Err(error) = result {
                self.cancel();
                if outcome.is_ok() && error.downcast_ref() != Some(&Fault::Cancelled) {
                    outcome = Err(error);
                }
            }
        };
        thread::scope(|scope| {
            let (report, reports) = unbounded();
            for &core in &self.cores {
                let (report, work) = (report.clone(), &work);
                let started = thread::Builder::new().spawn_scoped(scope, move || {
                    core.into_iter().for_each(stay_on);
                    report.send(work(core))
                });
                note(started.map(drop).map_err(Into::into));
            }
            drop(report);
            loop {
                match reports.recv_timeout(WATCH_INTERVAL) {
                    Ok(result) => note(result),
                    Err(RecvTimeoutError::Timeout) => {
                        note(check_interrupt().map_err(Into::into).and_then(|()| watch()))
                    }
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        outcome
    }
}

/// Engines that wait for a core lose time on their clocks, so the results would say little.
fn warn_of_too_few_cores(tournament: &Tournament) {
    let entrants = &tournament.entrants;
    let is_timed =
        |Entrant { settings, .. }: &Entrant| settings.limit.time.is_some() || settings.limit.movetime.is_some();
    let threads = |entrant: &Entrant| entrant.option("Threads").and_then(|count| count.parse().ok()).unwrap_or(1_u32);
    // One engine is to move, and the other may be pondering.
    let busy = |mover: &Entrant, other: &Entrant| {
        u64::from(threads(mover)) + if other.settings.ponder { threads(other).into() } else { 0 }
    };
    // An engine that is being tuned has no pairing, and plays itself.
    let pairings = tournament.pairings().chain((entrants.len() == 1).then_some([0, 0]));
    let in_a_game = pairings.flat_map(|[one, other]| [[one, other], [other, one]]);
    let most = in_a_game.map(|[mover, other]| busy(&entrants[mover], &entrants[other])).max().unwrap_or(1);
    let (games, needed) = (tournament.concurrency, most * tournament.concurrency as u64);
    if let Ok(cores) = thread::available_parallelism()
        && needed > cores.get() as u64
        && entrants.iter().any(is_timed)
    {
        warn(format_args!(
            "this run needs {needed} cores (concurrency {games}, and {most} for each game's threads and pondering) but has \
            {cores}, so engines will lose time on their clocks"
        ));
    }
}

/// For what a watch does less often than it is called.
pub(in crate::arena) struct Ticker {
    interval: Duration,
    last: Instant,
}

impl Ticker {
    pub fn new(interval: Duration) -> Self {
        Self { interval, last: Instant::now() }
    }

    pub fn if_due(&mut self, act: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
        if self.last.elapsed() > self.interval {
            act()?;
            self.last = Instant::now();
        }
        Ok(())
    }
}

#[cfg(target_os = "linux")]
fn allowed_cores() -> std::io::Result<Vec<usize>> {
    let allowed = rustix::thread::sched_getaffinity(None)?;
    Ok((0..rustix::thread::CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect())
}

#[cfg(not(target_os = "linux"))]
fn allowed_cores() -> std::io::Result<Vec<usize>> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// A referee on its engines' core is woken sooner than one on a core that has gone idle. A failure only loses that.
#[cfg(target_os = "linux")]
fn stay_on(core: usize) {
    let mut only = rustix::thread::CpuSet::new();
    only.set(core);
    let _ = rustix::thread::sched_setaffinity(None, &only);
}

#[cfg(not(target_os = "linux"))]
fn stay_on(_: usize) {}
