//! What the builders share whose tables have a slot for every position.

use std::ops::Range;

use rayon::prelude::*;

use super::steps::orient_for_unmoves;
use crate::game::{Men, Point, Points};
use crate::system::{for_each_cpu, zeroed_in_large_pages};
use crate::tables::index::{Indexing, choose};
use crate::tables::material::MAX_MEN_PER_SIDE;
use crate::tables::tools::blocks::Blocks;
use crate::tables::tools::listing::for_each_subset;
use crate::tables::{Entry, Material, Value};

pub(super) struct WholeTables {
    indexing: Indexing,
    most_men: u32,
    /// By the number of opposing men, from one.
    block_lists: Vec<BlockList>,
    /// Two bits for each position of each finished table, in the slot that it has with the sides swapped. So all that
    /// one block's captures lead to lies in a few blocks, which stay in the cache.
    solved: Vec<Vec<u8>>,
}

/// The blocks with one number of opposing men.
struct BlockList {
    opponents: Vec<Points>,
    /// The block of each canonical set, by its rank among all sets.
    block_by_rank: Vec<u32>,
}

pub(super) struct Layout {
    pub material: Material,
    pub blocks: Blocks,
}

/// The values of the finished positions where one canonical set of men is to move.
pub(super) struct SolvedBlock<'a> {
    indexing: Indexing,
    values: &'a [u8],
    first_slot: u32,
}

impl SolvedBlock<'_> {
    #[inline(always)]
    pub fn value(&self, men: Men) -> Value {
        let slot = (self.first_slot + self.indexing.rank_among_all(men.swapped())) as usize;
        Value::from_code(self.values[slot / 4] >> (slot % 4 * 2) & 3)
    }
}

#[inline(always)]
pub(super) fn block_size(indexing: Indexing, material: Material) -> u32 {
    choose(indexing.points().len() - material.opponent, material.mover)
}

impl WholeTables {
    pub fn new(indexing: Indexing, most_men: u32) -> Self {
        let block_list = |size: u32| {
            let opponents = indexing.canonical_sets(size);
            let mut block_by_rank = vec![0; choose(indexing.points().len(), size) as usize];
            for (block, &opponent) in (0..).zip(&opponents) {
                block_by_rank[indexing.rank_of_set(opponent) as usize] = block;
            }
            BlockList { opponents, block_by_rank }
        };
        let block_lists = (1..most_men.min(MAX_MEN_PER_SIDE + 1)).into_par_iter().map(block_list).collect();
        Self { indexing, most_men, block_lists, solved: vec![Vec::new(); Material::KEYS] }
    }

    #[inline(always)]
    fn first_slot(&self, material: Material, opponent: Points) -> u32 {
        let block_list = &self.block_lists[material.opponent as usize - 1];
        block_list.block_by_rank[self.indexing.rank_of_set(opponent) as usize] * block_size(self.indexing, material)
    }

    #[inline(always)]
    pub fn solved_block(&self, material: Material, mover: Points) -> SolvedBlock<'_> {
        SolvedBlock {
            indexing: self.indexing,
            values: &self.solved[material.key()],
            first_slot: self.first_slot(material.reversed(), mover),
        }
    }

    /// Of any position in a finished table.
    #[inline(always)]
    pub fn value(&self, men: Men) -> Value {
        if men.mover.is_empty() {
            return Value::Loss;
        }
        let men = self.indexing.symmetries().canonical(men.swapped()).swapped();
        self.solved_block(Material::of(men), men.mover).value(men)
    }

    pub fn layout(&self, material: Material) -> Layout {
        let opponents = self.block_lists[material.opponent as usize - 1].opponents.clone();
        let starts = (0..=opponents.len() as u32).map(|block| block * block_size(self.indexing, material)).collect();
        Layout { material, blocks: Blocks { opponents, starts } }
    }

    pub fn list(&self, layout: &Layout, blocks: Range<usize>, positions: &mut Vec<Men>) {
        list(self.indexing.points(), &layout.blocks.opponents[blocks], layout.material.mover, positions);
    }

    /// Visits the slot and the men of each position that steps to one of `positions`, and that step.
    #[inline(always)]
    pub fn unmove(
        &self,
        material: Material,
        positions: &[Men],
        turned: &mut Vec<Men>,
        mut visit: impl FnMut(u32, Men, (Point, Point)),
    ) {
        orient_for_unmoves(self.indexing, positions, turned);
        for &Men { mover: opponent, opponent: stepped } in &*turned {
            let first_slot = self.first_slot(material, opponent);
            for to in stepped {
                for from in self.indexing.layout().neighbours[to.index()] - stepped - opponent {
                    let mover = stepped ^ Points::of(to) ^ Points::of(from);
                    visit(
                        first_slot + self.indexing.rank_among_all(Men { mover, opponent }),
                        Men { mover, opponent },
                        (from, to),
                    );
                }
            }
        }
    }

    pub fn store(&mut self, material: Material, entries: &[u16]) {
        if material.men() == self.most_men {
            return;
        }
        // Four blocks fill whole bytes.
        let (swapped, bytes) = (self.layout(material.reversed()), block_size(self.indexing, material.reversed()));
        let mut values: Vec<u8> = zeroed_in_large_pages(swapped.blocks.slots().div_ceil(4));
        let runs = values.par_chunks_mut(bytes as usize).zip(swapped.blocks.opponents.par_chunks(4));
        runs.for_each(|(values, movers)| gather(self, material, movers, entries, values));
        self.solved[material.key()] = values;
    }
}

for_each_cpu!(
    fn list(points: Points, opponents: &[Points], movers: u32, positions: &mut Vec<Men>) {
        for &opponent in opponents {
            for_each_subset(points - opponent, movers, |mover| positions.push(Men { mover, opponent }));
        }
    }
);

for_each_cpu!(
    /// Packs the values of the positions where one of `movers` is to move.
    fn gather(tables: &WholeTables, material: Material, movers: &[Points], entries: &[u16], values: &mut [u8]) {
        let mut swapped = Vec::new();
        list(tables.indexing.points(), movers, material.opponent, &mut swapped);
        // All the slots are found first, so that their cache misses overlap.
        let mut slots = Vec::with_capacity(swapped.len());
        for men in swapped {
            let men = tables.indexing.symmetries().canonical(men.swapped());
            slots.push(tables.first_slot(material, men.opponent) + tables.indexing.rank_among_all(men));
        }
        for (byte, four) in values.iter_mut().zip(slots.chunks(4)) {
            let value = |slot: u32| Entry::from_code(entries[slot as usize]).value() as u8;
            *byte = four.iter().rev().fold(0, |byte, &slot| byte << 2 | value(slot));
        }
    }
);
