//! The hash table that all threads share without locks. A slot holds its data and its key xor that
//! data, so a slot torn by two writers matches no key.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::game::{Move, Point, high_product};

use crate::system::{CACHE_LINE, LargePages, prefetch};

const SLOTS_PER_BUCKET: usize = 4;
const WORDS_PER_BUCKET: usize = 2 * SLOTS_PER_BUCKET;
const SMALLEST_PAGE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only the move is of use.
    None,
    Lower,
    Upper,
    Exact,
}

/// Sixteen bits that spell a step, and almost always tell the captures of one position apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MoveCode(u16);

impl MoveCode {
    pub const NONE: Self = Self(0);
    const CAPTURE: u16 = 1 << 15;

    #[inline(always)]
    pub fn of(played: Move) -> Self {
        let step = (played.from().index() << 8 | played.to().index()) as u16;
        Self(if played.is_quiet() { step } else { played.signature() | Self::CAPTURE })
    }

    #[inline(always)]
    pub fn step(self) -> Option<Move> {
        let [from, to] = self.0.to_be_bytes().map(|index| Point::from_index(index.into()));
        (1..Self::CAPTURE).contains(&self.0).then(|| Move::step(from, to))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub best: MoveCode,
    pub value: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether the value settles a search with this window.
    #[inline(always)]
    pub fn cuts_off(self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Lower => self.value >= beta,
            Bound::Upper => self.value <= alpha,
            Bound::Exact => true,
        }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let (value, depth) = (u64::from(self.value as u16), u64::from(self.depth as u8));
        u64::from(self.best.0) | value << 16 | depth << 32 | (self.bound as u64) << 40 | u64::from(age) << 48
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        Self {
            best: MoveCode(data as u16),
            value: i32::from((data >> 16) as i16),
            depth: i32::from((data >> 32) as u8),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 40) as usize % 4],
        }
    }
}

pub(super) struct TranspositionTable {
    words: LargePages<AtomicU64>,
    buckets: usize,
    /// Counts searches; 0 only while the table is empty.
    age: u8,
    is_warm: bool,
}

impl TranspositionTable {
    /// `None` if the memory cannot be had.
    pub fn new(megabytes: u32) -> Option<Self> {
        let buckets = usize::try_from(u64::from(megabytes) << 20).ok()? / CACHE_LINE;
        Some(Self { words: LargePages::zeroed(buckets * WORDS_PER_BUCKET)?, buckets, age: 0, is_warm: false })
    }

    /// Touches every page of a new table.
    pub fn warm_up(&mut self) {
        if !std::mem::replace(&mut self.is_warm, true) {
            self.words.iter().step_by(SMALLEST_PAGE / size_of::<u64>()).for_each(|word| word.store(0, Relaxed));
        }
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.age) != 0 {
            self.words.iter_mut().for_each(|word| *word.get_mut() = 0);
        }
    }

    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1).max(1);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let start = high_product(key, self.buckets as u64) as usize * WORDS_PER_BUCKET;
        self.words[start..start + WORDS_PER_BUCKET].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let mut found = 0;
        for [check, data] in self.bucket(key) {
            let data = data.load(Relaxed);
            found = select_unpredictable(check.load(Relaxed) ^ data == key, data, found);
        }
        (found != 0).then(|| Entry::unpack(found))
    }

    /// Replaces the key's own slot, or else the oldest and shallowest of its bucket.
    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        const OWN: i32 = -1 << 16;
        let (bucket, mut least) = (self.bucket(key), i32::MAX);
        for (place, [check, data]) in (0..).zip(bucket) {
            let data = data.load(Relaxed);
            let worth = Entry::unpack(data).depth - 4 * i32::from(self.age.wrapping_sub(age_of(data)));
            least = least.min(select_unpredictable(check.load(Relaxed) ^ data == key, OWN, worth) << 2 | place);
        }
        let chosen = &bucket[least as usize % SLOTS_PER_BUCKET];
        let old_data = select_unpredictable(least >> 2 == OWN, chosen[1].load(Relaxed), 0);
        let old = Entry::unpack(old_data);
        if (age_of(old_data) == self.age) & (entry.bound != Bound::Exact) & (old.depth > entry.depth + 3) {
            return;
        }
        entry.best = select_unpredictable(entry.best == MoveCode::NONE, old.best, entry.best);
        let data = entry.pack(self.age);
        chosen[0].store(key ^ data, Relaxed);
        chosen[1].store(data, Relaxed);
    }

    /// How many of a thousand slots this search has written.
    pub fn permille_full(&self) -> u32 {
        let slots = self.words.as_chunks::<2>().0.iter().take(1000);
        slots.filter(|[_, data]| age_of(data.load(Relaxed)) == self.age).count() as u32
    }
}

#[inline(always)]
fn age_of(data: u64) -> u8 {
    (data >> 48) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search();
        let entry = Entry { best: MoveCode(0xBEEF), value: -31_990, depth: 130, bound: Bound::Upper };
        table.store(u64::MAX, entry);
        assert_eq!((table.probe(u64::MAX), table.probe(u64::MAX - 1)), (Some(entry), None));
        table.clear();
        assert_eq!(table.probe(u64::MAX), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search();
        for (key, depth) in [(1, 9), (2, 3), (3, 8), (4, 7), (5, 1)] {
            table.store(key, Entry { best: MoveCode(1), value: 0, depth, bound: Bound::Exact });
        }
        assert_eq!((1..=5).filter(|&key| table.probe(key).is_some()).collect::<Vec<_>>(), [1, 3, 4, 5]);
    }
}
