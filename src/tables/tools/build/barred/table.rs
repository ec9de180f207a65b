//! One table with bars while it is solved.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::huffs::Conversions;
use super::tally::Tally;
use crate::game::alquerque::lines::{self, NEIGHBOURS};
use crate::game::{Men, Move, Point, Points};
use crate::system::{prefetch, zeroed_in_large_pages};
use crate::tables::file::ranking::Ranking;
use crate::tables::index::{Indexing, choose};
use crate::tables::situation::Step;
use crate::tables::tools::blocks::Blocks;
use crate::tables::tools::write::BarredTable;
use crate::tables::{Entry, Material, Value};

/// Finds a slot without a search among the blocks.
pub(super) struct Index {
    pub indexing: Indexing,
    pub blocks: Blocks,
    /// By the rank of the opposing set.
    first_slots: Vec<u32>,
}

impl Index {
    pub fn of(indexing: Indexing, material: Material) -> Self {
        let blocks = Blocks::of(indexing, material);
        let mut first_slots = vec![0; choose(lines::BOARD.len(), material.opponent) as usize];
        for (&opponent, &start) in blocks.opponents.iter().zip(&blocks.starts) {
            first_slots[indexing.rank_of_set(opponent) as usize] = start;
        }
        Self { indexing, blocks, first_slots }
    }

    #[inline(always)]
    pub fn slot(&self, canonical: Men) -> usize {
        let first = self.first_slots[self.indexing.rank_of_set(canonical.opponent) as usize];
        (first + self.indexing.rank_in_block(canonical)) as usize
    }
}

/// The steps of `side`, in the order of their cells.
#[inline(always)]
pub(super) fn steps(side: Points, men: Men) -> impl Iterator<Item = Move> {
    let empty = lines::empty_points(men);
    side.into_iter()
        .flat_map(move |from| (NEIGHBOURS[from.index()] & empty).into_iter().map(move |to| Move::step(from, to)))
}

/// The bars that the opponent may have, in the order of their cells.
#[inline(always)]
pub(super) fn bars(men: Men) -> impl Iterator<Item = Step> {
    [Step::NONE].into_iter().chain(steps(men.opponent, men).map(Step::of))
}

/// What never changes once the steps that force a capture have been tallied.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub mover: u32,
    pub conversions: Tally,
    /// Whether the other steps can change the ranking. Only then are there cells.
    pub is_open: bool,
    pub first_cell: usize,
}

pub(in crate::tables::tools::build) struct Table {
    pub material: Material,
    pub(super) index: Index,
    pub blocked: Value,
    pub(super) slots: Vec<Slot>,
    /// Only under huffing: for each slot, the conversions for each of its cells, if the bar can change them.
    pub(super) by_bar: Vec<Box<[Conversions]>>,
    /// For each open slot, its ranking with no bar and then under a bar on each of the opponent's steps.
    cells: Vec<AtomicU32>,
    /// Whether a successor has changed since the slot's cells were worked out.
    pub is_stale: Vec<AtomicBool>,
}

impl Table {
    /// Every cell starts as a draw.
    pub(super) fn new(
        material: Material,
        index: Index,
        blocked: Value,
        mut slots: Vec<Slot>,
        by_bar: Vec<Box<[Conversions]>>,
    ) -> Self {
        let mut count = 0;
        for (block, &opponent) in index.blocks.opponents.iter().enumerate() {
            for slot in slots[index.blocks.slots_of(&(block..block + 1))].iter_mut().filter(|slot| slot.is_open) {
                slot.first_cell = count;
                let empty = lines::empty_points(Men { mover: Points(slot.mover.into()), opponent });
                count += 1 + lines::count_links(opponent, empty) as usize;
            }
        }
        let mut cells: Vec<AtomicU32> = zeroed_in_large_pages(count);
        cells.fill_with(|| packed(Ranking::flat(Entry::new(Value::Draw, 0))).into());
        let is_stale = slots.iter().map(|slot| slot.is_open.into()).collect();
        Self { material, index, blocked, slots, by_bar, cells, is_stale }
    }

    /// Which of a position's cells is for the bar on the opponent's step between these points.
    #[inline(always)]
    pub fn place_of_bar(men: Men, man: Point, to: Point) -> usize {
        let (empty, below) = (lines::empty_points(men), |point| Points(Points::of(point).0 - 1));
        1 + (lines::count_links(men.opponent & below(man), empty) + (NEIGHBOURS[man.index()] & empty & below(to)).len())
            as usize
    }

    #[inline(always)]
    pub fn prefetch_cell(&self, slot: usize, place: usize) {
        self.cells.get(self.slots[slot].first_cell + place).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    pub fn ranking(&self, slot: usize, place: usize) -> Ranking {
        let Slot { conversions, is_open, first_cell, .. } = self.slots[slot];
        if !is_open {
            return conversions.ranking(self.blocked);
        }
        let bits = self.cells[first_cell + place].load(Relaxed);
        let entry = |shift: u32| Entry::from_code((bits >> shift) as u16);
        Ranking { best: entry(8), second: entry(20), step: Step(bits as u8) }
    }

    /// Returns whether that changes the cell.
    #[inline(always)]
    pub fn set(&self, slot: usize, place: usize, ranking: Ranking) -> bool {
        let cell = &self.cells[self.slots[slot].first_cell + place];
        let has_changed = cell.load(Relaxed) != packed(ranking);
        cell.store(packed(ranking), Relaxed);
        has_changed
    }
}

#[inline(always)]
fn packed(ranking: Ranking) -> u32 {
    u32::from(ranking.second.code()) << 20 | u32::from(ranking.best.code()) << 8 | u32::from(ranking.step.0)
}

impl BarredTable for Table {
    fn blocks(&self) -> &Blocks {
        &self.index.blocks
    }

    fn unbarred(&self, slot: usize) -> Ranking {
        self.ranking(slot, 0)
    }

    fn for_each_exception(&self, slot: usize, mut visit: impl FnMut(Step, Ranking)) {
        if self.slots[slot].is_open {
            let men = Men { mover: Points(self.slots[slot].mover.into()), opponent: self.blocks().opponent_in(slot) };
            let unbarred = self.unbarred(slot);
            for (place, bar) in bars(men).enumerate().skip(1) {
                let ranking = self.ranking(slot, place);
                if ranking != unbarred {
                    visit(bar, ranking);
                }
            }
        }
    }
}
