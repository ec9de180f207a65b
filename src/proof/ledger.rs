//! What a proof's threads share and keep from one question to the next, and the limits that it works within.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::checkpoint;
use super::error::ProofError;
use super::status::ProofNumbers;
use super::store::{Bucket, Key, Store};
use crate::game::Rules;
use crate::system::{Memory, check_interrupt};
use crate::tables::Tables;

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(600);
/// One part in this many of the memory is kept back from the hash table, for walks and checks.
const PARTS: u64 = 4;

pub(crate) struct Budget {
    /// In bytes, apart from the tables.
    pub memory: u64,
    /// How many positions may be searched.
    pub positions: u64,
    /// With more than one, the same proof comes out differently each time.
    pub threads: usize,
    /// The file to go on from, and to save the work in.
    pub checkpoint: Option<PathBuf>,
}

/// Is told now and then how many positions have been searched, and the numbers of the question in hand.
pub(crate) type Watcher<'a> = &'a (dyn Fn(u64, ProofNumbers) + Sync);

pub(super) struct Ledger<'a> {
    pub store: Store,
    /// How many have been searched, each as often as it was.
    positions: AtomicU64,
    /// How many threads are at work on the positions with each hash.
    workers: Box<[AtomicU8; 1 << 16]>,
    rules: Rules,
    pub budget: Budget,
    last_saved: Mutex<Instant>,
    watcher: Watcher<'a>,
}

impl<'a> Ledger<'a> {
    pub fn open(rules: &Rules, budget: Budget, watcher: Watcher<'a>) -> Result<Self, ProofError> {
        let no_room = |free| ProofError::NoMemory { needed: budget.memory, free };
        if let Some(free) = Memory::now().map(|now| now.available).filter(|&free| free < budget.memory) {
            return Err(no_room(free));
        }
        let buckets = budget.memory / PARTS * (PARTS - 1) / size_of::<Bucket>() as u64;
        let store = match budget.checkpoint.as_ref().filter(|path| path.exists()) {
            Some(path) => checkpoint::read(path, rules, buckets.max(1))
                .map_err(|cause| ProofError::BadCheckpoint { path: path.clone(), cause: cause.to_string() })?,
            None => Store::with_buckets(buckets).ok_or(no_room(0))?,
        };
        let (positions, workers, last_saved) = (0.into(), bytemuck::zeroed_box(), Instant::now().into());
        let ledger = Self { store, positions, workers, rules: *rules, budget, last_saved, watcher };
        // A file that cannot be written should not come to light only after hours of work.
        if ledger.budget.checkpoint.as_ref().is_some_and(|path| !path.exists()) {
            ledger.save()?;
        }
        Ok(ledger)
    }

    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed).min(self.budget.positions)
    }

    #[inline(always)]
    pub fn count_position(&self) -> Result<(), ProofError> {
        let is_allowed = self.positions.fetch_add(1, Relaxed) < self.budget.positions;
        if is_allowed {
            Ok(())
        } else {
            Err(ProofError::GaveUp {
                positions: self.budget.positions,
                may_have_tables: Tables::can_be_built(&self.rules),
            })
        }
    }

    #[inline(always)]
    pub fn workers_at(&self, key: Key) -> &AtomicU8 {
        &self.workers[key.place as usize % self.workers.len()]
    }

    /// For the first thread to call now and then.
    pub fn report(&self, numbers: ProofNumbers) -> Result<(), ProofError> {
        (self.watcher)(self.positions(), numbers);
        check_interrupt()?;
        let unsaved = self.last_saved.lock().unwrap_or_else(PoisonError::into_inner).elapsed();
        if unsaved > BETWEEN_CHECKPOINTS { self.save() } else { Ok(()) }
    }

    /// The memory that the hash table leaves.
    pub fn spare_bytes(&self) -> u64 {
        self.budget.memory.saturating_sub(size_of_val(&*self.store.buckets) as u64)
    }

    /// Refuses a walk that has met so many positions and holds so many more bytes, if that is too much.
    pub fn check_walk(&self, met: usize, bytes: usize) -> Result<(), ProofError> {
        let fits = ((2 * met * size_of::<Key>() + bytes) as u64) < self.spare_bytes() / self.budget.threads as u64;
        if fits { Ok(()) } else { Err(ProofError::Cramped("a way to hold a position for ever")) }
    }

    pub fn save(&self) -> Result<(), ProofError> {
        if let Some(path) = &self.budget.checkpoint {
            checkpoint::write(path, &self.rules, &self.store)
                .map_err(|cause| ProofError::Unwritable { path: path.clone(), cause })?;
        }
        *self.last_saved.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        Ok(())
    }
}
