//! Which places of [`QuietBitbase`] belong to one table, and their slots.

use std::ops::Range;

use rayon::prelude::*;

use super::board::INDEXING;
use super::canonical_index::{BlockList, WORD, WORD_BITS};
use super::quiet_bitbase::QuietBitbase;
use super::simd::Lanes;
use crate::game::{Men, Points};
use crate::system::zeroed_in_large_pages;
use crate::tables::index::Groups;
use crate::tables::tools::blocks::Blocks;
use crate::tables::{Entry, Material};

/// The places of one word that are in the table, and the slot of the first.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct WordSlots {
    places: u64,
    first_slot: u32,
}

pub(in crate::tables::tools::build) struct Layout {
    pub(super) blocks: Blocks,
    block_list: usize,
    first_word: usize,
    words: Vec<WordSlots>,
}

impl Layout {
    pub(super) fn new(quiet_bitbase: &QuietBitbase, material: Material) -> Self {
        let list_number = material.opponent as usize - 1;
        let block_list = &quiet_bitbase.block_lists[list_number];
        let mut words: Vec<WordSlots> = zeroed_in_large_pages(block_list.words().len());
        let mut rest = &mut words[..];
        let by_block: Vec<_> = block_list
            .first_words
            .windows(2)
            .filter_map(|ends| rest.split_off_mut(..(ends[1] - ends[0]) as usize))
            .collect();
        by_block.into_par_iter().zip(&block_list.sets).for_each(|(words, &opponent)| {
            mark_places(&Groups::around(INDEXING, opponent), material.mover, words);
        });
        let mut slots = 0;
        for word in &mut words {
            word.first_slot = slots;
            slots += word.places.count_ones();
        }
        let first_word = block_list.words().start;
        let start = |&word: &u32| words.get(word as usize - first_word).map_or(slots, |word| word.first_slot);
        let blocks =
            Blocks { opponents: block_list.sets.clone(), starts: block_list.first_words.iter().map(start).collect() };
        Self { blocks, block_list: list_number, first_word, words }
    }

    #[inline(always)]
    pub(super) fn prefetch<L: Lanes>(&self, place: u64) {
        L::prefetch(self.words.as_ptr().wrapping_add((place >> WORD_BITS) as usize - self.first_word).cast());
    }

    #[inline(always)]
    pub(super) fn slot(&self, place: u64) -> u32 {
        let word = self.words[(place >> WORD_BITS) as usize - self.first_word];
        word.first_slot + (word.places & ((1 << (place % WORD as u64)) - 1)).count_ones()
    }

    pub(super) fn list(&self, quiet_bitbase: &QuietBitbase, blocks: Range<usize>, positions: &mut Vec<Men>) {
        let BlockList { sets: opponents, first_words } = &quiet_bitbase.block_lists[self.block_list];
        let mut low_unions = [Points::NONE; WORD];
        for block in blocks.filter(|&block| self.blocks.starts[block] < self.blocks.starts[block + 1]) {
            let opponent = opponents[block];
            let groups = Groups::around(INDEXING, opponent);
            let (low, high) = split(&groups);
            for (bit, &group) in low.iter().enumerate() {
                let (without, with) = low_unions.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | group);
            }
            let words =
                first_words[block] as usize - self.first_word..first_words[block + 1] as usize - self.first_word;
            for (word, high_union) in self.words[words].iter().zip(unions(high)) {
                let movers = Points(word.places).into_iter().map(|place| high_union | low_unions[place.index()]);
                movers.for_each(|mover| positions.push(Men { mover, opponent }));
            }
        }
    }

    /// Copies the values of the table's `entries` to their places.
    pub(super) fn store(&self, quiet_bitbase: &mut QuietBitbase, entries: &[u16]) {
        quiet_bitbase.words[self.first_word..].par_iter_mut().zip(&self.words).for_each(|(values, word)| {
            for (place, &entry) in Points(word.places).into_iter().zip(&entries[word.first_slot as usize..]) {
                values[place.index() / 4] |= (Entry::from_code(entry).value() as u8) << (place.index() % 4 * 2);
            }
        });
    }
}

/// The groups that pick a place in a word, and those that pick the word.
fn split(groups: &Groups) -> (&[Points], &[Points]) {
    groups.all().split_at(groups.all().len().min(WORD_BITS))
}

/// Every union of `groups`, counting in binary.
fn unions(groups: &[Points]) -> impl Iterator<Item = Points> {
    let mut carries = [Points::NONE; 32];
    let mut below = Points::NONE;
    for (carry, &group) in carries.iter_mut().zip(groups) {
        below |= group;
        *carry = below;
    }
    (0..1u32 << groups.len()).scan(Points::NONE, move |union, number| {
        Some(std::mem::replace(union, *union ^ carries[number.trailing_ones() as usize % 32]))
    })
}

fn mark_places(groups: &Groups, men: u32, words: &mut [WordSlots]) {
    let (low, high) = split(groups);
    let mut places_with = [0u64; 16];
    places_with[0] = 1;
    for (bit, group) in low.iter().enumerate() {
        let size = group.len() as usize;
        for count in (size..=men as usize).rev() {
            places_with[count] |= places_with[count - size] << (1 << bit);
        }
    }
    for (word, high_union) in words.iter_mut().zip(unions(high)) {
        word.places = men.checked_sub(high_union.len()).map_or(0, |left| places_with[left as usize]);
    }
}
