//! A bitbase of all the tables solved so far, whose positions are quiet, laid out for the fastest look-up.
//!
//! Each canonical set of opposing men has two bits for every union of its groups, of any size, so a mover's place is
//! just one bit from each group.

use super::board::INDEXING;
use super::canonical_index::{BlockList, CanonicalIndex, WORD, zeroed};
use super::simd::Lanes;
use crate::game::Points;
use crate::tables::index::Groups;

pub(super) type Word = [u8; WORD / 4];

pub(super) struct QuietBitbase {
    /// By the number of opposing men, from one.
    pub block_lists: Vec<BlockList>,
    pub canonical_index: CanonicalIndex,
    pub words: Vec<Word>,
}

impl QuietBitbase {
    /// Room for opponents of up to `most_men`. Everything starts as a loss, which is right for a mover with no men.
    pub fn new(most_men: u32) -> Self {
        let tops =
            |opponent| Points(Groups::around(INDEXING, opponent).all().iter().map(|group| 1 << group.0.ilog2()).sum());
        let (mut canonical_index, mut block_lists, mut end) = (CanonicalIndex::new(most_men), Vec::new(), 0);
        for men in 1..=most_men {
            let block_list = BlockList::new(men, end as u32, &mut canonical_index, tops);
            end = block_list.words().end;
            block_lists.push(block_list);
        }
        Self { block_lists, canonical_index, words: zeroed(end, most_men) }
    }

    /// Finds and prefetches the places of positions where the mover has no capture.
    #[inline(always)]
    pub fn find_places<L: Lanes>(&self, movers: &[u32], opponents: &[u32], places: &mut Vec<u64>) {
        let prefetch = |place: u64| L::prefetch(self.words.as_ptr().cast::<u8>().wrapping_add((place / 4) as usize));
        self.canonical_index.find_places::<L>(opponents, movers, places, prefetch);
    }

    #[inline(always)]
    pub fn value_code(&self, place: u64) -> u32 {
        u32::from(self.words.as_flattened()[(place / 4) as usize]) >> (place % 4 * 2) & 3
    }
}
