//! The parts of the build that are particular to Surakarta, where every position has a slot.

use std::ops::Range;

use rayon::prelude::*;

use super::solver::{Exits, Predecessors, Solver};
use super::steps::turn_to_movers;
use crate::game::surakarta::{BOARD, NEIGHBOURS, SurakartaBoard, count_links};
use crate::game::{Men, Points};
use crate::system::{for_each_cpu, zeroed_in_large_pages};
use crate::tables::blocks::Blocks;
use crate::tables::index::{Board, choose, for_each_subset, rank_avoiding};
use crate::tables::material::MOST_ON_A_SIDE;
use crate::tables::{Entry, Material, Value};

pub(super) struct SurakartaSolver {
    /// By the number of opposing men, from one.
    shelves: Vec<Shelf>,
    /// Two bits for each slot of each finished table.
    solved: Vec<Vec<u8>>,
}

/// The blocks with one number of opposing men.
struct Shelf {
    opponents: Vec<Points>,
    /// The block of each least set, by its rank among all sets.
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
        let shelf = |size: u32| {
            let opponents = Board::Surakarta.least_sets(size);
            let mut block_by_rank = vec![0; choose(BOARD.len(), size) as usize];
            for (block, &opponent) in (0..).zip(&opponents) {
                block_by_rank[Board::Surakarta.rank_of_set(opponent) as usize] = block;
            }
            Shelf { opponents, block_by_rank }
        };
        let shelves = (1..men.min(MOST_ON_A_SIDE + 1)).into_par_iter().map(shelf).collect();
        Self { shelves, solved: vec![Vec::new(); Material::NUMBERS] }
    }

    #[inline(always)]
    fn first_slot(&self, material: Material, opponent: Points) -> u32 {
        let shelf = &self.shelves[material.opponent as usize - 1];
        shelf.block_by_rank[Board::Surakarta.rank_of_set(opponent) as usize] * block_size(material)
    }

    #[inline(always)]
    fn value(&self, men: Men) -> Value {
        if men.mover.is_empty() {
            return Value::Loss;
        }
        let (material, men) = (Material::of(men), Board::Surakarta.symmetries().folded(men));
        let slot = (self.first_slot(material, men.opponent) + rank_avoiding(men.mover, men.opponent)) as usize;
        Value::from_code(self.solved[material.number()][slot / 4] >> (slot % 4 * 2) & 3)
    }
}

for_each_cpu! {
    fn survey(solver: &SurakartaSolver, positions: &[Men], exits: &mut [Exits]) {
        for (&men, exits) in positions.iter().zip(exits) {
            exits.steps = count_links(men.mover, BOARD - men.all()) as u8;
            for &capture in &SurakartaBoard::new(men).captures() {
                exits.add(-solver.value(men.after(capture)));
                if exits.best() == Some(Value::Win) {
                    break;
                }
            }
        }
    }
}

for_each_cpu! {
    fn step_back(solver: &SurakartaSolver, material: Material, positions: &[Men], found: &mut Predecessors) {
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
}

for_each_cpu! {
    fn list(opponents: &[Points], movers: u32, positions: &mut Vec<Men>) {
        for &opponent in opponents {
            for_each_subset(BOARD - opponent, movers, |mover| positions.push(Men { mover, opponent }));
        }
    }
}

impl Solver for SurakartaSolver {
    type Layout = Layout;
    type Scratch = Vec<Men>;

    const EXIT_DISTANCE: u32 = 1;

    fn layout(&self, material: Material) -> Layout {
        let opponents = self.shelves[material.opponent as usize - 1].opponents.clone();
        let starts = (0..=opponents.len() as u32).map(|block| block * block_size(material)).collect();
        Layout { material, blocks: Blocks { opponents, starts } }
    }

    fn blocks(layout: &Layout) -> &Blocks {
        &layout.blocks
    }

    fn list(&self, layout: &Layout, blocks: Range<usize>, positions: &mut Vec<Men>) {
        list(&layout.blocks.opponents[blocks], layout.material.mover, positions);
    }

    fn survey(&self, positions: &[Men], exits: &mut [Exits], _: &mut Vec<Men>) {
        survey(self, positions, exits);
    }

    fn step_back(&self, layout: &Layout, positions: &[Men], found: &mut Predecessors, turned: &mut Vec<Men>) {
        turn_to_movers(Board::Surakarta, positions, turned);
        step_back(self, layout.material, turned, found);
    }

    fn remember(&mut self, material: Material, _: &Layout, entries: &[u16]) {
        let mut values: Vec<u8> = zeroed_in_large_pages(entries.len().div_ceil(4));
        values.par_iter_mut().zip(entries.par_chunks(4)).for_each(|(byte, four)| {
            *byte = four.iter().rev().fold(0, |byte, &entry| byte << 2 | Entry::from_code(entry).value() as u8);
        });
        self.solved[material.number()] = values;
    }
}
