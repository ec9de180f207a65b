//! The prover's hash table, which has a fixed size and forgets what was cheapest to find. Threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use super::status::{ProofNumbers, Solution, Status};
use crate::game::mix;
use crate::system::{LargePages, prefetch};

/// Two hashes of a position. With one alone, billions of positions would now and then be confused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub place: u64,
    pub check: u64,
}

const WORK: u64 = 0x3F;
const IS_SOLVED: u64 = 0x40;
const IS_USED: u64 = 0x80;
const CHECK: u64 = !0xFF;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    /// The key's check, two flags, and the binary logarithm of the positions searched from here.
    label: u64,
    /// The two proof numbers, or the flags and the distances of a solution.
    contents: [u32; 2],
}

impl Record {
    fn new(key: Key, status: Status, work: u64) -> Self {
        let (flags, contents) = match status {
            Status::Open(numbers) => (IS_USED, [numbers.proof.to_bits(), numbers.disproof.to_bits()]),
            Status::Solved(Solution { mover_succeeds, is_firm, distance, longest_distance }) => {
                let result = u32::from(mover_succeeds) | u32::from(is_firm) << 1;
                (IS_USED | IS_SOLVED, [result, u32::from(distance) | u32::from(longest_distance) << 16])
            }
        };
        Self { label: key.check & CHECK | flags | work, contents }
    }

    pub fn is_used(self) -> bool {
        self.label & IS_USED != 0
    }

    #[inline(always)]
    fn is_for(self, key: Key) -> bool {
        self.label & (CHECK | IS_USED) == key.check & CHECK | IS_USED
    }

    #[inline(always)]
    pub fn status(self) -> Status {
        let [first, second] = self.contents;
        if self.label & IS_SOLVED == 0 {
            return Status::Open(ProofNumbers { proof: f32::from_bits(first), disproof: f32::from_bits(second) });
        }
        let (distance, longest_distance) = (second as u16, (second >> 16) as u16);
        Status::Solved(Solution { mover_succeeds: first & 1 != 0, is_firm: first & 2 != 0, distance, longest_distance })
    }

    /// About how many positions were searched from here.
    pub fn work(self) -> u64 {
        1 << (self.label & WORK)
    }

    /// A solution is worth more than numbers that took the same work.
    fn worth(self) -> u64 {
        u64::from(self.is_used()) + (self.label & WORK) + 2 * u64::from(self.label & IS_SOLVED != 0)
    }
}

/// Holds a record with its contents mixed into its check, so that one torn by two writers matches no key.
#[derive(Zeroable)]
pub(super) struct Slot([AtomicU64; 2]);

impl Slot {
    #[inline(always)]
    pub fn get(&self) -> Record {
        let [label, contents] = self.0.each_ref().map(|word| word.load(Relaxed));
        Record { label: label ^ mix(contents) & CHECK, contents: bytemuck::cast(contents) }
    }

    pub fn set(&self, record: Record) {
        let contents = bytemuck::cast(record.contents);
        self.0[0].store(record.label ^ mix(contents) & CHECK, Relaxed);
        self.0[1].store(contents, Relaxed);
    }
}

/// One cache line. It fills from the front.
pub(super) type Bucket = [Slot; 4];

pub(super) struct Store {
    pub buckets: LargePages<Bucket>,
}

impl Store {
    /// `None` if the memory cannot be had.
    pub fn with_buckets(count: u64) -> Option<Self> {
        Some(Self { buckets: LargePages::zeroed(usize::try_from(count.max(1)).ok()?)? })
    }

    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        ((u128::from(key.place) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.buckets[self.place(key)]);
    }

    #[inline(always)]
    pub fn find(&self, key: Key) -> Option<Record> {
        self.buckets[self.place(key)].iter().map(Slot::get).find(|record| record.is_for(key))
    }

    /// Notes a status that took `positions` more to find. A firm solution is never given up for something less.
    pub fn note(&self, key: Key, status: Status, positions: u64) {
        let slots = self.buckets[self.place(key)].iter().map(|slot| (slot, slot.get()));
        let Some((slot, record)) = slots.min_by_key(|(_, record)| (!record.is_for(key), record.worth())) else {
            return;
        };
        let earlier = Some(record).filter(|record| record.is_for(key));
        if !earlier.and_then(|record| record.status().solution()).is_some_and(|solution| solution.is_firm) {
            let work = positions.saturating_add(earlier.map_or(0, Record::work));
            slot.set(Record::new(key, status, work.max(1).ilog2().into()));
        }
    }
}
