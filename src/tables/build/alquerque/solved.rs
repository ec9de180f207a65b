//! The values of all the tables solved so far, laid out for the fastest look-up.
//!
//! Each least set of opposing men has two bits for every union of its groups, of any size, so a mover's place is
//! just one bit from each group. Places come in *words* of 64.

use std::ops::Range;

use rayon::prelude::*;

use super::lanes::Lanes;
use crate::game::Points;
use crate::game::alquerque::lines::BOARD;
use crate::system::zeroed_in_large_pages;
use crate::tables::index::{Board, Groups};
use crate::tables::symmetry::SYMMETRIES;

pub(super) const WORD_BITS: usize = 6;
pub(super) const WORD: usize = 1 << WORD_BITS;
const SYMMETRY_SHIFT: u32 = 29;
/// A set is turned in three parts of this many bits.
const PART_BITS: u32 = 10;

pub(super) type Word = [u8; WORD / 4];

/// The blocks with one number of opposing men.
pub(super) struct Shelf {
    pub opponents: Vec<Points>,
    /// The first word of each block, and then the end of the last.
    pub first_words: Vec<u32>,
}

impl Shelf {
    pub fn words(&self) -> Range<usize> {
        self.first_words[0] as usize..self.first_words[self.opponents.len()] as usize
    }
}

pub(super) struct Solved {
    /// By the number of opposing men, from one.
    pub shelves: Vec<Shelf>,
    /// For every opposing set: its block's first word, the symmetry that leads there, and a point from each group.
    signposts: Vec<u64>,
    turned_parts: Vec<[[u32; 1 << PART_BITS]; 3]>,
    pub words: Vec<Word>,
}

pub(super) fn words_for(groups: &Groups) -> u32 {
    1 << groups.all().len().saturating_sub(WORD_BITS)
}

impl Solved {
    pub const SIGNPOST_BYTES: u64 = 8 << BOARD.len();

    /// Room for opponents of up to `most_men`. Everything starts as a loss, which is right for a mover with no men.
    pub fn new(most_men: u32) -> Self {
        let symmetries = Board::Alquerque.symmetries();
        // Small builds touch little of either array, and large pages would make them pay for all of it.
        let is_large = most_men > 6;
        let mut signposts = zeroed(1 << BOARD.len(), is_large);
        let (mut shelves, mut next_word) = (Vec::new(), 0);
        for men in 1..=most_men {
            let (opponents, mut first_words) = (Board::Alquerque.least_sets(men), vec![next_word]);
            for &opponent in &opponents {
                let groups = Groups::round(Board::Alquerque, opponent);
                let tops = groups.all().iter().fold(0, |tops, group| tops | 1 << group.0.ilog2());
                // Backward, so that a least set ends up with the identity. Only the quarter turns are not their own inverses.
                for (symmetry, image) in symmetries.images(opponent).into_iter().enumerate().rev() {
                    let inverse: u64 = [0, 1, 2, 3, 4, 6, 5, 7][symmetry];
                    signposts[without_gaps(image as u32)] =
                        u64::from(next_word) << 32 | inverse << SYMMETRY_SHIFT | tops;
                }
                next_word += words_for(&groups);
                first_words.push(next_word);
            }
            shelves.push(Shelf { opponents, first_words });
        }
        let turn = |symmetry: usize, part: usize, bits: usize| {
            symmetries.images(Points((bits as u64) << (part as u32 * PART_BITS)) & BOARD)[symmetry] as u32
        };
        let turned_parts = (0..SYMMETRIES)
            .into_par_iter()
            .map(|symmetry| std::array::from_fn(|part| std::array::from_fn(|bits| turn(symmetry, part, bits))))
            .collect();
        Self { shelves, signposts, turned_parts, words: zeroed(next_word as usize, is_large) }
    }

    /// The place of each position, which `found` hears of early enough to prefetch. The first loop is short so that
    /// many of its cache misses are under way at once.
    #[inline(always)]
    pub fn find_places<L: Lanes>(&self, movers: &[u32], opponents: &[u32], places: &mut Vec<u64>, found: impl Fn(u64)) {
        places.resize(movers.len(), 0);
        let (signposts, turned_parts) = (&self.signposts[..1 << BOARD.len()], &self.turned_parts[..SYMMETRIES]);
        for (place, &opponent) in places.iter_mut().zip(opponents) {
            *place = signposts[L::extract(opponent, BOARD.0 as u32) as usize % signposts.len()];
        }
        for (place, &mover) in places.iter_mut().zip(movers) {
            let parts = &turned_parts[(*place as u32 >> SYMMETRY_SHIFT) as usize];
            let part = |part: u32| parts[part as usize][(mover >> (part * PART_BITS)) as usize % (1 << PART_BITS)];
            let in_block = L::extract(part(0) | part(1) | part(2), *place as u32 & BOARD.0 as u32);
            *place = (*place >> 32 << WORD_BITS) + u64::from(in_block);
            found(*place);
        }
    }

    #[inline(always)]
    pub fn prefetch<L: Lanes>(&self, place: u64) {
        L::prefetch(self.words.as_ptr().cast::<u8>().wrapping_add((place / 4) as usize));
    }

    #[inline(always)]
    pub fn value_code(&self, place: u64) -> u32 {
        u32::from(self.words.as_flattened()[(place / 4) as usize]) >> (place % 4 * 2) & 3
    }
}

fn zeroed<T: bytemuck::Zeroable>(length: usize, is_large: bool) -> Vec<T> {
    if is_large { zeroed_in_large_pages(length) } else { bytemuck::zeroed_vec(length) }
}

/// A set as 25 bits, with the unused sixth file left out.
fn without_gaps(set: u32) -> usize {
    (0..5).fold(0, |packed, rank| packed | (set >> (6 * rank) & 31) << (5 * rank)) as usize
}
