//! The parts of the build that are particular to Surakarta, where every position has a slot.

use std::ops::Range;

use rayon::prelude::*;

use super::solver::{Conversions, Predecessors, Solver};
use super::steps::orient_for_unmoves;
use crate::game::surakarta::{BOARD, NEIGHBOURS, SurakartaBoard, count_links};
use crate::game::{BoardKind, Men, Points};
use crate::system::{for_each_cpu, zeroed_in_large_pages};
use crate::tables::index::{choose, rank_avoiding};
use crate::tables::material::MAX_MEN_PER_SIDE;
use crate::tables::tools::blocks::Blocks;
use crate::tables::tools::listing::for_each_subset;
use crate::tables::{Entry, Material, Value};

const KIND: BoardKind = BoardKind::Surakarta;

pub(super) struct SurakartaSolver {
    /// By the number of opposing men, from one.
    block_lists: Vec<BlockList>,
    /// Two bits for each slot of each finished table.
    solved: Vec<Vec<u8>>,
}

/// The blocks with one number of opposing men.
struct BlockList {
    opponents: Vec<Points>,
    /// The block of each canonical set, by its rank among all sets.
    block_by_rank: Vec<u32>,
}

pub(super) struct Layout {
    material: Material,
    blocks: Blocks,
}

#[inline(always)]
pub(super) fn block_size(material: Material) -> u32 {
    choose(BOARD.len() - material.opponent, material.mover)
}

impl SurakartaSolver {
    pub fn new(men: u32) -> Self {
        let block_list = |size: u32| {
            let opponents = KIND.canonical_sets(size);
            let mut block_by_rank = vec![0; choose(BOARD.len(), size) as usize];
            for (block, &opponent) in (0..).zip(&opponents) {
                block_by_rank[KIND.rank_of_set(opponent) as usize] = block;
            }
            BlockList { opponents, block_by_rank }
        };
        let block_lists = (1..men.min(MAX_MEN_PER_SIDE + 1)).into_par_iter().map(block_list).collect();
        Self { block_lists, solved: vec![Vec::new(); Material::KEYS] }
    }

    #[inline(always)]
    fn first_slot(&self, material: Material, opponent: Points) -> u32 {
        let block_list = &self.block_lists[material.opponent as usize - 1];
        block_list.block_by_rank[KIND.rank_of_set(opponent) as usize] * block_size(material)
    }

    #[inline(always)]
    fn value(&self, men: Men) -> Value {
        if men.mover.is_empty() {
            return Value::Loss;
        }
        let (material, men) = (Material::of(men), KIND.symmetries().canonical(men));
        let slot = (self.first_slot(material, men.opponent) + rank_avoiding(men.mover, men.opponent)) as usize;
        Value::from_code(self.solved[material.key()][slot / 4] >> (slot % 4 * 2) & 3)
    }
}

for_each_cpu!(
    fn initialise(solver: &SurakartaSolver, positions: &[Men], conversions: &mut [Conversions]) {
        for (&men, conversions) in positions.iter().zip(conversions) {
            conversions.steps = count_links(men.mover, BOARD - men.all()) as u8;
            for &capture in &SurakartaBoard::new(men).captures() {
                conversions.add(-solver.value(men.after(capture)));
                if conversions.best() == Some(Value::Win) {
                    break;
                }
            }
        }
    }
);

for_each_cpu!(
    fn unmove(solver: &SurakartaSolver, material: Material, positions: &[Men], found: &mut Predecessors) {
        for &Men { mover: opponent, opponent: stepped } in positions {
            let first_slot = solver.first_slot(material, opponent);
            for to in stepped {
                for from in NEIGHBOURS[to.index()] - stepped - opponent {
                    let mover = stepped ^ Points::of(to) ^ Points::of(from);
                    found.slots.push(first_slot + rank_avoiding(mover, opponent));
                    found.positions.push(Men { mover, opponent });
                }
            }
        }
    }
);

for_each_cpu!(
    fn list(opponents: &[Points], movers: u32, positions: &mut Vec<Men>) {
        for &opponent in opponents {
            for_each_subset(BOARD - opponent, movers, |mover| positions.push(Men { mover, opponent }));
        }
    }
);

impl Solver for SurakartaSolver {
    type Layout = Layout;
    type Scratch = Vec<Men>;

    const CONVERSION_DISTANCE: u32 = 1;

    fn layout(&self, material: Material) -> Layout {
        let opponents = self.block_lists[material.opponent as usize - 1].opponents.clone();
        let starts = (0..=opponents.len() as u32).map(|block| block * block_size(material)).collect();
        Layout { material, blocks: Blocks { opponents, starts } }
    }

    fn blocks(layout: &Layout) -> &Blocks {
        &layout.blocks
    }

    fn list(&self, layout: &Layout, blocks: Range<usize>, positions: &mut Vec<Men>) {
        list(&layout.blocks.opponents[blocks], layout.material.mover, positions);
    }

    fn initialise(&self, positions: &[Men], conversions: &mut [Conversions], _: &mut Vec<Men>) {
        initialise(self, positions, conversions);
    }

    fn unmove(&self, layout: &Layout, positions: &[Men], found: &mut Predecessors, turned: &mut Vec<Men>) {
        orient_for_unmoves(KIND, positions, turned);
        unmove(self, layout.material, turned, found);
    }

    fn store(&mut self, material: Material, _: &Layout, entries: &[u16]) {
        let mut values: Vec<u8> = zeroed_in_large_pages(entries.len().div_ceil(4));
        values.par_iter_mut().zip(entries.par_chunks(4)).for_each(|(byte, four)| {
            *byte = four.iter().rev().fold(0, |byte, &entry| byte << 2 | Entry::from_code(entry).value() as u8);
        });
        self.solved[material.key()] = values;
    }
}
