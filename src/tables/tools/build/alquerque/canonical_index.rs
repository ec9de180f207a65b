//! Leads from any set of points to the block of its canonical image, in one look-up.
//!
//! A block has a *place* for each subset of some chosen points, and places come in *words* of 64.

use super::board::INDEXING;
use super::simd::Lanes;
use crate::game::Points;
use crate::game::alquerque::lines::BOARD;
use crate::system::zeroed_in_large_pages;
use crate::tables::symmetry::SYMMETRIES;

pub(super) const WORD_BITS: usize = 6;
pub(super) const WORD: usize = 1 << WORD_BITS;
const SETS: usize = 1 << BOARD.len();
const SYMMETRY_SHIFT: u32 = 29;
/// A set is transformed in three parts of this many bits.
const PART_BITS: u32 = 10;
const LOW_SETS: usize = 1 << 12;

/// The words of a block with this many chosen points.
pub(super) fn words_for(chosen: u32) -> u32 {
    1 << chosen.saturating_sub(WORD_BITS as u32)
}

/// Small builds touch little of their arrays, and large pages would make them pay for all of it.
pub(super) fn zeroed<T: bytemuck::Zeroable>(length: usize, most_men: u32) -> Vec<T> {
    if most_men > 7 { zeroed_in_large_pages(length) } else { bytemuck::zeroed_vec(length) }
}

/// Where the block of a set starts, its chosen points, and the symmetry that makes the set canonical.
#[derive(Clone, Copy)]
pub(super) struct BlockRef(u64);

impl BlockRef {
    #[inline(always)]
    pub fn first_word(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The chosen points, as they lie in the canonical image.
    #[inline(always)]
    pub fn chosen(self) -> u32 {
        self.0 as u32 & BOARD.0 as u32
    }
}

pub(super) struct CanonicalIndex {
    entries: Vec<u64>,
    /// Sorts the low points of a set by their number, so that sets of one size share cache lines.
    low_order: Box<[u16; LOW_SETS]>,
    transformed_parts: Vec<[[u32; 1 << PART_BITS]; 3]>,
}

impl CanonicalIndex {
    pub const BYTES: u64 = (SETS * size_of::<u64>()) as u64;

    pub fn new(most_men: u32) -> Self {
        let transform = |symmetry: usize, part: usize, bits: usize| {
            let set = Points((bits as u64) << (part as u32 * PART_BITS)) & BOARD;
            INDEXING.symmetries().images(set)[symmetry] as u32
        };
        let parts = |symmetry| std::array::from_fn(|part| std::array::from_fn(|bits| transform(symmetry, part, bits)));
        let (mut by_size, mut low_order) = (Vec::from_iter(0..LOW_SETS), Box::new([0; LOW_SETS]));
        by_size.sort_by_key(|set| set.count_ones());
        (0..).zip(by_size).for_each(|(place, set)| low_order[set] = place);
        Self { entries: zeroed(SETS, most_men), low_order, transformed_parts: (0..SYMMETRIES).map(parts).collect() }
    }

    /// Points every image of `least` to its block.
    pub fn add(&mut self, least: Points, chosen: Points, first_word: u32) {
        for (symmetry, image) in INDEXING.symmetries().images(least).into_iter().enumerate().rev() {
            // Only the quarter turns are not their own inverses. The identity comes last, and so has the last word.
            let inverse: u64 = [0, 1, 2, 3, 4, 6, 5, 7][symmetry];
            let place =
                self.place_of((0..5).fold(0, |packed, rank| packed | (image as u32 >> (6 * rank) & 31) << (5 * rank)));
            self.entries[place] = u64::from(first_word) << 32 | inverse << SYMMETRY_SHIFT | chosen.0;
        }
    }

    /// `packed` is a set without the unused sixth file.
    #[inline(always)]
    fn place_of(&self, packed: u32) -> usize {
        let low = packed as usize % LOW_SETS;
        packed as usize - low + usize::from(self.low_order[low])
    }

    #[inline(always)]
    pub fn of<L: Lanes>(&self, set: u32) -> BlockRef {
        BlockRef(self.entries[self.place_of(L::extract(set, BOARD.0 as u32))])
    }

    /// `set` under the symmetry that leads to the block of `target`.
    #[inline(always)]
    pub fn transform(&self, target: BlockRef, set: u32) -> u32 {
        let parts = &self.transformed_parts[(target.0 as u32 >> SYMMETRY_SHIFT) as usize];
        let part = |part: u32| parts[part as usize][(set >> (part * PART_BITS)) as usize % (1 << PART_BITS)];
        part(0) | part(1) | part(2)
    }

    /// The place of each of `subsets` in the block of the matching one of `sets`. `found` gets it early enough to
    /// prefetch. The first loop is short so that many of its cache misses are under way at once.
    #[inline(always)]
    pub fn find_places<L: Lanes>(&self, sets: &[u32], subsets: &[u32], places: &mut Vec<u64>, found: impl Fn(u64)) {
        places.resize(sets.len(), 0);
        for (place, &set) in places.iter_mut().zip(sets) {
            *place = self.of::<L>(set).0;
        }
        for (place, &subset) in places.iter_mut().zip(subsets) {
            let target = BlockRef(*place);
            let in_block = L::extract(self.transform(target, subset), target.chosen());
            *place = (target.first_word() * WORD) as u64 + u64::from(in_block);
            found(*place);
        }
    }
}

/// The blocks for the canonical sets of one size.
pub(super) struct BlockList {
    pub sets: Vec<Points>,
    /// The first word of each block, and then the end of the last.
    pub first_words: Vec<u32>,
}

impl BlockList {
    /// Lays out the blocks from `first_word` on, and adds them to the index.
    pub fn new(
        size: u32,
        first_word: u32,
        canonical_index: &mut CanonicalIndex,
        choose: impl Fn(Points) -> Points,
    ) -> Self {
        let (sets, mut first_words, mut next_word) = (INDEXING.canonical_sets(size), vec![first_word], first_word);
        for &set in &sets {
            let chosen = choose(set);
            canonical_index.add(set, chosen, next_word);
            next_word += words_for(chosen.len());
            first_words.push(next_word);
        }
        Self { sets, first_words }
    }

    pub fn words(&self) -> std::ops::Range<usize> {
        self.first_words[0] as usize..self.first_words[self.sets.len()] as usize
    }
}
