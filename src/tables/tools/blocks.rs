//! A whole table's index in memory, for work that visits all its slots.

use std::ops::Range;

use rayon::prelude::*;

use crate::game::{Men, Points};
use crate::tables::Material;
use crate::tables::index::Groups;
use crate::tables::index::Indexing;

/// The blocks of one table, in order.
pub(super) struct Blocks {
    pub opponents: Vec<Points>,
    /// The first slot of each block, and then the number of slots.
    pub starts: Vec<u32>,
}

impl Blocks {
    pub fn of(indexing: Indexing, material: Material) -> Self {
        let opponents = indexing.canonical_sets(material.opponent);
        let size = |&opponent: &Points| Groups::around(indexing, opponent).count_unions()[material.mover as usize];
        let mut starts = vec![0u32];
        for size in opponents.par_iter().map(size).collect::<Vec<_>>() {
            starts.push(starts[starts.len() - 1].saturating_add(size));
        }
        Self { opponents, starts }
    }

    /// The position in a slot of the table with `movers` men to move.
    pub fn position(&self, indexing: Indexing, movers: u32, slot: usize) -> Men {
        let block = self.block_of(slot);
        let opponent = self.opponents[block];
        Men { mover: Groups::around(indexing, opponent).union_at(movers, slot as u32 - self.starts[block]), opponent }
    }

    pub fn opponent_in(&self, slot: usize) -> Points {
        self.opponents[self.block_of(slot)]
    }

    fn block_of(&self, slot: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= slot) - 1
    }

    pub fn slots(&self) -> usize {
        self.starts[self.opponents.len()] as usize
    }

    /// The slot of a stored position, or of its image.
    pub fn slot(&self, indexing: Indexing, men: Men) -> usize {
        let men = indexing.symmetries().canonical(men);
        let block = self.opponents.partition_point(|opponent| opponent.0 < men.opponent.0);
        (self.starts[block] + indexing.rank_in_block(men)) as usize
    }

    pub fn slots_of(&self, blocks: &Range<usize>) -> Range<usize> {
        self.starts[blocks.start] as usize..self.starts[blocks.end] as usize
    }

    /// Runs of blocks that make batches of work for a thread.
    pub fn batches(&self) -> Vec<Range<usize>> {
        const SLOTS_PER_BATCH: u32 = 1 << 16;
        let (mut batches, mut first) = (Vec::new(), 0);
        for end in 1..self.starts.len() {
            if self.starts[end] - self.starts[first] >= SLOTS_PER_BATCH || end == self.opponents.len() {
                batches.push(first..end);
                first = end;
            }
        }
        batches
    }
}
