//! The size of each table, and the memory and disk that a build will take.

use std::iter::successors;

use rayon::prelude::*;

use super::alquerque::{AlquerqueSolver, INDEXING};
use super::barred;
use super::frontier::SLOTS_PER_LISTED;
use super::whole::block_size;
use crate::game::{Men, Points, Symmetry};
use crate::tables::Material;
use crate::tables::family::Family;
use crate::tables::index::Indexing;
use crate::tables::index::{Groups, Unions};
use crate::tables::material::MAX_MEN_PER_SIDE;
use crate::tables::symmetry::SYMMETRIES;
use crate::tables::tools::ToolError;

/// For the program itself and each thread's lists.
const BYTES_PER_THREAD: u64 = 64 << 20;

#[derive(Clone, Copy, Default)]
struct TableSize {
    slots: u64,
    blocks: u64,
    /// Memory that stays in use once the table is solved, and memory to find its slots meanwhile.
    kept_bytes: u64,
    layout_bytes: u64,
}

pub(super) struct Sizes {
    /// Whether the solver plays out compulsory captures, down to a bitbase.
    has_exchanges: bool,
    has_bars: bool,
    has_huffing: bool,
    men: u32,
    tables: Vec<TableSize>,
}

impl Sizes {
    pub fn measure(&Family { indexing, has_bars, .. }: &Family, men: u32) -> Result<Self, ToolError> {
        let mut tables = vec![TableSize::default(); Material::KEYS];
        match indexing {
            Indexing::QuietAlquerque => {
                for opponent in 1..men.min(MAX_MEN_PER_SIDE + 1) {
                    for (mover, size) in (0..).zip(measure_alquerque(opponent)) {
                        tables[Material { mover, opponent }.key()] = size;
                    }
                }
            }
            Indexing::WholeAlquerque | Indexing::Surakarta => {
                Material::up_to(men).for_each(|table| tables[table.key()] = measure_whole(indexing, table))
            }
        }
        match Material::up_to(men).find(|table| tables[table.key()].slots > u32::MAX.into()) {
            Some(table) => Err(ToolError::TooLarge(table)),
            None => {
                let has_exchanges = indexing == Indexing::QuietAlquerque && !has_bars;
                Ok(Self { has_exchanges, has_bars, has_huffing: indexing == Indexing::WholeAlquerque, men, tables })
            }
        }
    }

    pub fn slots(&self, material: Material) -> u64 {
        self.tables[material.key()].slots
    }

    /// The time that a slot takes, roughly and in no unit. Alquerque's exchanges grow longer with each man above those
    /// of the positions that cut them short.
    pub fn effort_per_slot(&self, men: u32, bitbase_men: u32) -> u64 {
        let above = if self.has_exchanges { men.saturating_sub(bitbase_men) } else { 0 };
        if above == 0 { 10 } else { (15.0 * 1.35f64.powi(above as i32)) as u64 }
    }

    /// A little more than the file will take.
    pub fn disk(&self, material: Material) -> u64 {
        let TableSize { slots, blocks, .. } = self.tables[material.key()];
        // Distances vary more, and so compress less, where men have room to move.
        let tenths_of_bits = match (self.has_bars, material.men()) {
            (true, ..=7) => 500,
            (true, _) => 250,
            (false, ..=7) => 40,
            (false, _) => 15,
        };
        slots * tenths_of_bits / 80 + 6 * blocks + 8192
    }

    pub fn memory(&self, bitbase_men: u32) -> u64 {
        let for_threads = BYTES_PER_THREAD * rayon::current_num_threads() as u64;
        for_threads + if self.has_bars { self.memory_with_bars() } else { self.memory_without_bars(bitbase_men) }
    }

    fn memory_with_bars(&self) -> u64 {
        let slots_of_pair = |pair: Material| pair.with_reverse().map(|material| self.slots(material)).sum::<u64>();
        let pairs = || Material::pairs_up_to(self.men).map(slots_of_pair);
        let working = barred::WORKING_BYTES + barred::HUFFING_BYTES * u64::from(self.has_huffing);
        barred::KEPT_BYTES * pairs().sum::<u64>() + working * pairs().max().unwrap_or(0)
    }

    fn memory_without_bars(&self, bitbase_men: u32) -> u64 {
        let size = |material: Material| self.tables[material.key()];
        let working = |material: Material| {
            // A cell, at most a byte of file, and three lists of decided positions.
            let for_a_slot = 2 + 1 + (3 * size_of::<Men>() / SLOTS_PER_LISTED) as u64;
            size(material).slots * for_a_slot + size(material).layout_bytes + 32 * size(material).blocks
        };
        let largest_pair = Material::pairs_up_to(self.men).map(|pair| pair.with_reverse().map(working).sum()).max();
        let kept: u64 = Material::up_to(self.men).map(|material| size(material).kept_bytes).sum();
        let fixed = if self.has_exchanges { AlquerqueSolver::fixed_bytes(bitbase_men) } else { 0 };
        fixed + kept + largest_pair.unwrap_or(0)
    }
}

/// The tables with this many opposing men, by the mover's number.
fn measure_alquerque(opponent: u32) -> [TableSize; MAX_MEN_PER_SIDE as usize + 1] {
    let add_block = |mut sizes: [TableSize; MAX_MEN_PER_SIDE as usize + 1], &set| {
        let groups = Groups::around(INDEXING, set);
        let (kept_bytes, layout_bytes) = AlquerqueSolver::bytes_for_block(&groups);
        // The tables share what is kept, so it is charged to the first.
        sizes[1].kept_bytes += kept_bytes;
        for (size, slots) in sizes.iter_mut().zip(groups.count_unions()) {
            size.slots += u64::from(slots);
            size.blocks += 1;
            size.layout_bytes += layout_bytes;
        }
        sizes
    };
    let add_sizes = |some: [TableSize; _], more: [TableSize; _]| {
        std::array::from_fn(|mover| TableSize {
            slots: some[mover].slots + more[mover].slots,
            blocks: some[mover].blocks + more[mover].blocks,
            kept_bytes: some[mover].kept_bytes + more[mover].kept_bytes,
            layout_bytes: some[mover].layout_bytes + more[mover].layout_bytes,
        })
    };
    let sets = INDEXING.canonical_sets(opponent);
    sets.par_iter().fold(Default::default, add_block).reduce(Default::default, add_sizes)
}

/// Counts the blocks by Burnside's lemma, since listing them could take minutes.
fn measure_whole(indexing: Indexing, material: Material) -> TableSize {
    let (men, size) = (material.opponent, indexing.layout().size);
    // The sets that a symmetry leaves alone are the unions of its cycles.
    let fixed_sets = |symmetry: Symmetry| {
        let (mut unions, mut left) = (Unions::new(), indexing.points());
        while let Some(first) = left.into_iter().next() {
            let cycle: Points = successors(Some(first), |&point| Some(symmetry.point(point, size))).take(4).collect();
            unions.allow(cycle.len());
            left = left - cycle;
        }
        u64::from(unions.with(men))
    };
    let (sets, blocks) =
        (fixed_sets(Symmetry::ALL[0]), Symmetry::ALL.map(fixed_sets).iter().sum::<u64>() / SYMMETRIES as u64);
    let slots = blocks * u64::from(block_size(indexing, material));
    let list_bytes = if material.mover == 1 { 4 * sets + 8 * blocks } else { 0 };
    TableSize { slots, blocks, kept_bytes: slots / 4 + list_bytes, layout_bytes: 0 }
}
