//! The positions of one table that are decided but whose predecessors have not yet heard.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::game::Men;
use crate::tables::{Entry, Value};

/// A list holds at most one in this many of the table's positions. Beyond that a sweep is as fast and needs no memory.
pub(super) const LISTED_SHARE: usize = 16;

/// The positions that have one entry.
pub(super) enum Wave {
    Listed(Vec<Men>),
    /// They must be found by sweeping the table.
    Unlisted,
}

pub(super) struct Agenda {
    longest_list: usize,
    waves: Mutex<BTreeMap<u16, Wave>>,
}

impl Agenda {
    pub fn new(slots: usize) -> Self {
        Self { longest_list: slots / LISTED_SHARE, waves: Mutex::default() }
    }

    fn waves(&self) -> MutexGuard<'_, BTreeMap<u16, Wave>> {
        self.waves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, entry: Entry, positions: &[Men]) {
        if positions.is_empty() {
            return;
        }
        match self.waves().entry(entry.code()).or_insert(Wave::Listed(Vec::new())) {
            Wave::Listed(list) if list.len() + positions.len() <= self.longest_list => list.extend(positions),
            wave => *wave = Wave::Unlisted,
        }
    }

    pub fn add_unlisted(&self, entry: Entry) {
        self.waves().insert(entry.code(), Wave::Unlisted);
    }

    /// The waiting entry of shortest distance whose value is one of `values`.
    pub fn nearest(&self, values: &[Value]) -> Option<Entry> {
        self.waves().keys().map(|&code| Entry::from_code(code)).find(|entry| values.contains(&entry.value()))
    }

    pub fn take(&self, entry: Entry) -> Option<Wave> {
        self.waves().remove(&entry.code())
    }
}
