//! Lazy SMP: every thread searches the same root, and the helpers speak to the leader through the transposition table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::sync::{Arc, PoisonError, RwLock};

use super::clock::{Clock, Stopwatch, Timer};
use super::iterative_deepening::IterativeDeepening;
use super::root::RootMove;
use super::root_candidates::Candidate;
use super::searchable::Searchable;
use super::transposition_table::TranspositionTable;
use super::worker::{Shared, ThreadData, Worker};
use super::{HelperPool, Report, Request, Signals, Verdict};

/// One search. It owns all that it needs, since the helpers outlive any borrow.
pub(super) struct ParallelSearch {
    request: Request,
    candidates: Vec<Candidate>,
    hash: Arc<RwLock<TranspositionTable>>,
    signals: Arc<Signals>,
    nodes: AtomicU64,
    table_hits: AtomicU64,
    finished: AtomicBool,
}

impl ParallelSearch {
    pub fn new(
        request: &Request,
        candidates: Vec<Candidate>,
        hash: &Arc<RwLock<TranspositionTable>>,
        signals: &Arc<Signals>,
    ) -> Arc<Self> {
        let mut request = request.clone();
        // A helper that held the last reference to its own pool would wait for itself to end.
        request.settings.helpers = HelperPool::default();
        Arc::new(Self {
            request,
            table_hits: AtomicU64::new(candidates.iter().filter(|one| one.known.is_some()).count() as u64),
            candidates,
            hash: Arc::clone(hash),
            signals: Arc::clone(signals),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        })
    }

    /// Leads on the caller's thread. `thread_data` has the leader's first; the rest is lent to the helpers.
    pub fn search<M: Searchable>(
        self: &Arc<Self>,
        mechanics: M,
        helpers: &HelperPool,
        thread_data: &mut Vec<ThreadData>,
        timer: &dyn Timer,
        report: &mut dyn FnMut(Report),
    ) -> Verdict {
        let (done, finished_helpers) = channel();
        for (number, (thread, mut data)) in (1..).zip(helpers.threads().zip(thread_data.drain(1..))) {
            let (search, done, stopwatch) = (Arc::clone(self), done.clone(), Stopwatch::start_at(timer.elapsed()));
            thread.run(move || {
                let best = search.take_part(mechanics, &mut data, &stopwatch, |helper| helper.help(number));
                drop(search);
                drop(done.send((number, data, best)));
            });
        }
        drop(done);
        let dismissal = RaiseOnDrop(&self.finished);
        let mut returned = Vec::new();
        let verdict = self.take_part(mechanics, &mut thread_data[0], timer, |mut leader| {
            leader.lead(report);
            drop(dismissal);
            returned.extend(finished_helpers);
            returned.sort_by_key(|&(number, ..)| number);
            leader.verdict(&returned.iter().map(|(.., best)| best).collect::<Vec<&RootMove>>())
        });
        thread_data.extend(returned.into_iter().map(|(_, data, _)| data));
        verdict
    }

    /// Sets up one thread's search, and hands it to `work`.
    fn take_part<M: Searchable, T>(
        &self,
        mechanics: M,
        data: &mut ThreadData,
        timer: &dyn Timer,
        work: impl FnOnce(IterativeDeepening<'_, M>) -> T,
    ) -> T {
        let hash = self.hash.read().unwrap_or_else(PoisonError::into_inner);
        let shared = Shared {
            hash: &hash,
            clock: Clock::new(&self.request, &self.signals, timer),
            node_limit: self.request.limits.nodes.unwrap_or(u64::MAX),
            nodes: &self.nodes,
            table_hits: &self.table_hits,
            finished: &self.finished,
        };
        let worker = Worker::new(mechanics, &self.request, &shared, data);
        work(IterativeDeepening::new(worker, &self.request, &self.candidates))
    }
}

/// Ends the helpers' search even if the leader's host panics.
struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
