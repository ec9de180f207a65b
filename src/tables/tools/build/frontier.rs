//! The positions of one table that are decided but whose predecessors are not yet updated.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::game::Men;
use crate::tables::{Entry, Value};

/// A list holds at most one in this many of the table's positions. Beyond that a sweep is as fast and needs no memory.
pub(super) const SLOTS_PER_LISTED: usize = 16;

/// The positions that have one entry: a level of the breadth-first search.
pub(super) enum Level {
    Listed(Vec<Men>),
    /// They must be found by sweeping the table.
    Unlisted,
}

pub(super) struct Frontier {
    longest_list: usize,
    levels: Mutex<BTreeMap<u16, Level>>,
}

impl Frontier {
    pub fn new(slots: usize) -> Self {
        Self { longest_list: slots / SLOTS_PER_LISTED, levels: Mutex::default() }
    }

    fn levels(&self) -> MutexGuard<'_, BTreeMap<u16, Level>> {
        self.levels.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, entry: Entry, positions: &[Men]) {
        if positions.is_empty() {
            return;
        }
        match self.levels().entry(entry.code()).or_insert(Level::Listed(Vec::new())) {
            Level::Listed(list) if list.len() + positions.len() <= self.longest_list => list.extend(positions),
            level => *level = Level::Unlisted,
        }
    }

    pub fn add_unlisted(&self, entry: Entry) {
        self.levels().insert(entry.code(), Level::Unlisted);
    }

    /// The waiting entry of shortest distance whose value is one of `values`.
    pub fn nearest(&self, values: &[Value]) -> Option<Entry> {
        self.levels().keys().map(|&code| Entry::from_code(code)).find(|entry| values.contains(&entry.value()))
    }

    pub fn take(&self, entry: Entry) -> Option<Level> {
        self.levels().remove(&entry.code())
    }
}
