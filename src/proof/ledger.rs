//! What a proof keeps from one question to the next, and the limits that it works within.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::checkpoint;
use super::error::ProofError;
use super::store::{Bucket, Key, Store};
use crate::game::Rules;
use crate::system::{Memory, check_interrupt};

const POSITIONS_BETWEEN_LOOKS: u64 = 1 << 12;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(600);
/// One part in this many of the memory is kept back from the hash table, for walks and checks.
const PARTS: u64 = 4;

pub(crate) struct Budget {
    /// In bytes, apart from the tables.
    pub memory: u64,
    /// How many positions may be searched.
    pub positions: u64,
    /// The file to go on from, and to save the work in.
    pub checkpoint: Option<PathBuf>,
}

pub(super) struct Ledger<'a> {
    pub store: Store,
    /// How many have been searched, each as often as it was.
    pub positions: u64,
    rules: Rules,
    budget: Budget,
    last_saved: Instant,
    advanced: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Ledger<'a> {
    pub fn open(rules: &Rules, budget: Budget, advanced: &'a (dyn Fn(u64) + Sync)) -> Result<Self, ProofError> {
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
        let mut ledger = Self { store, positions: 0, rules: *rules, budget, last_saved: Instant::now(), advanced };
        // A file that cannot be written should not come to light only after hours of work.
        if ledger.budget.checkpoint.as_ref().is_some_and(|path| !path.exists()) {
            ledger.save()?;
        }
        Ok(ledger)
    }

    #[inline(always)]
    pub fn count_position(&mut self) -> Result<(), ProofError> {
        if self.positions >= self.budget.positions {
            return Err(ProofError::GaveUp(self.budget.positions));
        }
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_BETWEEN_LOOKS) { self.look_round() } else { Ok(()) }
    }

    #[cold]
    fn look_round(&mut self) -> Result<(), ProofError> {
        (self.advanced)(self.positions);
        check_interrupt()?;
        if self.last_saved.elapsed() > BETWEEN_CHECKPOINTS { self.save() } else { Ok(()) }
    }

    /// The memory that the hash table leaves.
    pub fn spare_bytes(&self) -> u64 {
        self.budget.memory.saturating_sub(size_of_val(&*self.store.buckets) as u64)
    }

    /// Refuses a walk that has met so many positions and holds so many more bytes, if that is too much.
    pub fn check_walk(&self, met: usize, bytes: usize) -> Result<(), ProofError> {
        let fits = ((2 * met * size_of::<Key>() + bytes) as u64) < self.spare_bytes();
        if fits { Ok(()) } else { Err(ProofError::Cramped("a way to hold a position for ever")) }
    }

    pub fn save(&mut self) -> Result<(), ProofError> {
        if let Some(path) = &self.budget.checkpoint {
            checkpoint::write(path, &self.rules, &self.store)
                .map_err(|cause| ProofError::Unwritable { path: path.clone(), cause })?;
        }
        self.last_saved = Instant::now();
        Ok(())
    }
}
