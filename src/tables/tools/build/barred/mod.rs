//! Solves alquerque under `NoReturn=next-turn`, where a value depends on each side's last step.
//!
//! A step that forces a capture is a *conversion*. The capture ends the opponent's bar, so its value is found once, from
//! the smaller tables. The other steps are followed by value iteration: every ranking starts as a draw, and is worked out
//! again whenever one that it rests on changes.

mod huffs;
mod table;
mod tally;

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use arrayvec::ArrayVec;
use rayon::prelude::*;

use self::huffs::Conversions;
use self::table::{Index, Slot, Table, steps};
use self::tally::Tally;
use super::alquerque::INDEXING;
use crate::game::alquerque::{Alquerque, lines};
use crate::game::{Blocked, Mechanics, Men, MoveList, Points};
use crate::system::{check_interrupt, for_each_cpu, prefetch};
use crate::tables::error::FileError;
use crate::tables::family::Family;
use crate::tables::file::TableFile;
use crate::tables::file::ranking::Ranking;
use crate::tables::index::Groups;
use crate::tables::situation::Step;
use crate::tables::symmetry::least;
use crate::tables::tools::ToolError;
use crate::tables::tools::write::BarredTable;
use crate::tables::{Entry, Material, Situation, Tables, Value};

/// The lines of the board, counted from point to point.
const MOST_STEPS: usize = 56;

/// The memory for each slot while its table is solved, with as many cells as slots have on average, and afterwards.
pub(super) const WORKING_BYTES: u64 = size_of::<Slot>() as u64 + 1 + 12 * 4 + 8;
/// What huffing adds to that, with conversions for the cells of a fifth of the slots.
pub(super) const HUFFING_BYTES: u64 = 32 + 4 * size_of::<Conversions>() as u64;
pub(super) const KEPT_BYTES: u64 = size_of::<Ranking>() as u64;

pub(super) struct BarredSolver {
    family: Family,
    /// For each solved table, the rankings with no bar of the opponent's, which is how a compulsory capture leaves them.
    solved: Vec<Option<(Index, Vec<Ranking>)>>,
}

impl BarredSolver {
    pub fn new(family: Family) -> Self {
        Self { family, solved: (0..Material::KEYS).map(|_| None).collect() }
    }

    /// Solves a table and its reverse, and hands each to `finish`. Only huffing needs the files that are `finished`.
    pub fn solve(
        &mut self,
        pair: Material,
        finished: &Tables,
        initialised: &(dyn Fn(u64) + Sync),
        mut finish: impl FnMut(Material, &Table) -> Result<(), ToolError>,
    ) -> Result<(), ToolError> {
        let tables = pair.with_reverse().map(|material| self.initialise(material, finished, initialised));
        let tables: Vec<Table> = tables.collect::<Result<_, _>>()?;
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (table, reverse) in tables.iter().zip(tables.iter().rev()) {
                let sweep_batch = |blocks| check_interrupt().map(|()| sweep(table, reverse, blocks));
                let batches = table.blocks().batches().into_par_iter();
                has_changed |= batches.map(sweep_batch).try_reduce(|| false, |some, more| Ok(some | more))?;
            }
        }
        for table in tables {
            finish(table.material, &table)?;
            if !self.family.has_huffing() {
                let rankings = (0..table.slots.len()).into_par_iter().map(|slot| table.unbarred(slot)).collect();
                self.solved[table.material.key()] = Some((table.index, rankings));
            }
        }
        Ok(())
    }

    /// Takes a table from an earlier build.
    pub fn load(&mut self, material: Material, file: &TableFile) -> Result<(), FileError> {
        let index = Index::of(INDEXING, material);
        let rankings = (0..index.blocks.slots()).into_par_iter().map(|slot| file.ranking(slot, Step::NONE));
        self.solved[material.key()] = Some((index, rankings.collect::<Result<_, _>>()?));
        Ok(())
    }

    fn initialise(
        &self,
        material: Material,
        finished: &Tables,
        initialised: &(dyn Fn(u64) + Sync),
    ) -> Result<Table, ToolError> {
        let index = Index::of(self.family.indexing, material);
        let blank = Slot { mover: 0, conversions: Tally::EMPTY, is_open: false, first_cell: 0 };
        let mut slots = vec![blank; index.blocks.slots()];
        let mut rest = &mut slots[..];
        let sizes = index.blocks.starts.windows(2).map(|ends| (ends[1] - ends[0]) as usize);
        let by_block: Vec<&mut [Slot]> = sizes.filter_map(|size| rest.split_off_mut(..size)).collect();
        let fill_block = |(slots, &opponent): (&mut [Slot], &Points)| {
            let groups = Groups::around(index.indexing, opponent);
            let mut by_bar = Vec::new();
            for (rank, slot) in (0..).zip(&mut *slots) {
                let men = Men { mover: groups.union_at(material.mover, rank), opponent };
                slot.mover = men.mover.0 as u32;
                if self.family.has_huffing() {
                    by_bar.push(fill_with_huffing(finished, men, slot)?);
                } else {
                    tally_conversions(self, men, slot);
                }
            }
            initialised(slots.len() as u64);
            check_interrupt()?;
            Ok(by_bar)
        };
        let by_bar = by_block.into_par_iter().zip(&index.blocks.opponents).map(fill_block);
        let by_bar = by_bar.collect::<Result<Vec<_>, ToolError>>()?.into_iter().flatten().collect();
        Ok(Table::new(material, index, self.family.blocked(material), slots, by_bar))
    }
}

fn fill_with_huffing(finished: &Tables, men: Men, slot: &mut Slot) -> Result<Box<[Conversions]>, ToolError> {
    let has_captures = !lines::jumpers(men).is_empty();
    let by_bar = if has_captures { huffs::conversions(finished, men)? } else { Box::default() };
    slot.is_open = !has_captures || !by_bar.is_empty();
    if !slot.is_open {
        slot.conversions.add_capture(Value::Loss);
    }
    Ok(by_bar)
}

for_each_cpu!(
    fn tally_conversions(solver: &BarredSolver, men: Men, slot: &mut Slot) {
        // Only a step that blocks the opponent can win sooner than a conversion.
        let conversions_are_soonest = solver.family.blocked == Blocked::Draw;
        for step in steps(men.mover, men) {
            let next = Situation::from(men).after(step, true);
            if INDEXING.stores(next.men) {
                slot.is_open = true;
                continue;
            }
            slot.conversions.add(Step::of(step), Entry::new(best_capture(solver, next), 1));
            if conversions_are_soonest && slot.conversions.has_two_wins() {
                slot.is_open = false;
                break;
            }
        }
    }
);

for_each_cpu!(
    /// The value of a position whose mover must capture.
    fn best_capture(solver: &BarredSolver, situation: Situation) -> Value {
        let (mut captures, mut best) = (MoveList::new(), Value::Loss);
        Alquerque { longest_capture: solver.family.longest_capture }.captures(&situation.men, &mut captures);
        for &capture in &captures {
            let next = situation.after(capture, true);
            let reply = match &solver.solved[Material::of(next.men).key()] {
                // Only a side with no men has no table.
                None => Value::Loss,
                Some(_) if !INDEXING.stores(next.men) => best_capture(solver, next),
                Some((index, rankings)) => {
                    let (symmetry, men) = INDEXING.symmetries().fold(next.men);
                    rankings[index.slot(men)].given(next.own_bar.image(symmetry)).value()
                }
            };
            best = best.max(-reply);
            if best == Value::Win {
                break;
            }
        }
        best
    }
);

for_each_cpu!(
    /// Works out the stale slots of some blocks again. Returns whether there were any.
    fn sweep(table: &Table, reverse: &Table, blocks: Range<usize>) -> bool {
        let mut had_stale = false;
        for block in blocks {
            for slot in table.blocks().slots_of(&(block..block + 1)) {
                let is_stale = &table.is_stale[slot];
                if is_stale.load(Relaxed) && is_stale.swap(false, Acquire) && table.slots[slot].is_open {
                    let mover = Points(table.slots[slot].mover.into());
                    update(table, reverse, slot, Men { mover, opponent: table.blocks().opponents[block] });
                    had_stale = true;
                }
            }
        }
        had_stale
    }
);

#[inline(always)]
fn update(table: &Table, reverse: &Table, slot: usize, men: Men) {
    let replies = replies(reverse, men);
    let by_bar = table.by_bar.get(slot).map_or(&[][..], |by_bar| by_bar);
    let ranking_under = |place: usize, bar: Step| {
        let mut found = by_bar.get(place).copied().unwrap_or(Conversions::of_tally(table.slots[slot].conversions));
        replies.iter().enumerate().for_each(|(number, &(step, reply))| found.add(number, step, reply.given(bar)));
        found.tally.ranking(table.blocked)
    };
    let unbarred = ranking_under(0, Step::NONE);
    table.set(slot, 0, unbarred);
    for (place, step_back) in (1..).zip(steps(men.opponent, men)) {
        let bar = Step::of(step_back);
        let matters = !by_bar.is_empty() || replies.iter().any(|(_, reply)| reply.step == bar);
        if table.set(slot, place, if matters { ranking_under(place, bar) } else { unbarred }) {
            mark_stale(reverse, men.swapped().after(step_back).swapped());
        }
    }
}

/// Each step that forces no capture, and the ranking that it leaves the opponent.
#[inline(always)]
fn replies(reverse: &Table, men: Men) -> ArrayVec<(Step, Ranking), MOST_STEPS> {
    // Each loop asks for the memory that the next one reads.
    let mut cells: ArrayVec<(Step, usize, usize, usize), MOST_STEPS> = ArrayVec::new();
    for step in steps(men.mover, men).filter(|&step| reverse.index.indexing.stores(men.after(step))) {
        let (symmetry, next) = INDEXING.symmetries().fold(men.after(step));
        let bar = Step::between(step.to(), step.from()).image(symmetry).ends();
        let (slot, place) = (reverse.index.slot(next), bar.map_or(0, |(man, to)| Table::place_of_bar(next, man, to)));
        prefetch(&reverse.slots[slot]);
        cells.push((Step::of(step), symmetry, slot, place));
    }
    cells.iter().for_each(|&(_, _, slot, place)| reverse.prefetch_cell(slot, place));
    let reply = |&(step, symmetry, slot, place): &(Step, usize, usize, usize)| {
        let ranking = reverse.ranking(slot, place);
        (step, Ranking { step: ranking.step.original(symmetry), ..ranking })
    };
    cells.iter().map(reply).collect()
}

/// Marks every slot of a position: it has several if its opposing men are symmetric.
#[inline(always)]
fn mark_stale(table: &Table, men: Men) {
    if table.index.indexing.stores(men) {
        let [movers, opponents] = [men.mover, men.opponent].map(|side| INDEXING.symmetries().images(side));
        let (_, canonical) = least(opponents);
        for (mover, _) in movers.into_iter().zip(opponents).filter(|&(_, opponent)| opponent == canonical) {
            let slot = table.index.slot(Men { mover: Points(mover), opponent: Points(canonical) });
            table.is_stale[slot].store(true, Release);
        }
    }
}
