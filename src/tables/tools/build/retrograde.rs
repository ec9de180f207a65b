//! Solves a table together with its reverse, the one that its steps lead to.
//!
//! The initialisation finds what each position gets from its conversions. Forced results then propagate backward along steps, shortest
//! distance first: wins and losses, and after them the draws that a side behind on count has to force. Whatever is
//! left gets the result of endless play.

use std::ops::Range;

use rayon::prelude::*;

use super::frontier::{Frontier, Level};
use super::slot_state::{Cell, State};
use super::solver::{Conversions, Predecessors, Solver};
use super::steps::for_each_step;
use crate::game::Men;
use crate::system::{Interrupted, check_interrupt, zeroed_in_large_pages};
use crate::tables::family::Family;
use crate::tables::{Entry, Material, Value};

/// The positions initialised at once: enough to keep the deep plies of exchanges busy, few enough to stay in cache.
const INITIALISE_BATCH: usize = 8192;
const UNMOVE_BATCH: usize = 1024;

struct Table<S: Solver> {
    material: Material,
    endless: Value,
    layout: S::Layout,
    batches: Vec<Range<usize>>,
    cells: Vec<Cell>,
    frontier: Frontier,
}

struct Pair<'a, S: Solver> {
    solver: &'a S,
    family: &'a Family,
    /// One table if it is its own reverse.
    tables: Vec<Table<S>>,
}

/// A thread's working lists.
struct ThreadData<S: Solver> {
    positions: Vec<Men>,
    found: Predecessors,
    decided: Vec<Men>,
    scratch: S::Scratch,
}

impl<S: Solver> ThreadData<S> {
    fn new() -> Self {
        let (found, scratch) = Default::default();
        Self { positions: Vec::new(), found, decided: Vec::new(), scratch }
    }
}

/// A solved table: the code of an [`Entry`] for each slot.
pub(super) struct Solution<S: Solver> {
    pub material: Material,
    pub layout: S::Layout,
    pub entries: Vec<u16>,
}

/// `initialised` is called for each batch of slots when its initialisation, which takes most of the time, is done.
pub(super) fn solve_pair<S: Solver>(
    solver: &S,
    family: &Family,
    material: Material,
    initialised: &(dyn Fn(u64) + Sync),
) -> Result<Vec<Solution<S>>, Interrupted> {
    let blank = |material: Material| {
        let layout = solver.layout(material);
        let (slots, batches) = (S::blocks(&layout).slots(), S::blocks(&layout).batches());
        let (cells, frontier) = (zeroed_in_large_pages(slots), Frontier::new(slots));
        Table { material, endless: family.endless(material), layout, batches, cells, frontier }
    };
    let pair = Pair { solver, family, tables: material.with_reverse().map(blank).collect() };
    pair.tables.iter().try_for_each(|table| pair.initialise(table, initialised))?;
    pair.propagate(&[Value::Loss, Value::Win])?;
    if family.endless(material) != Value::Draw {
        pair.tables.iter().try_for_each(|table| pair.start_draws(table))?;
        pair.propagate(&[Value::Draw])?;
    }
    let finish = |Table { material, endless, layout, cells, .. }: Table<S>| {
        let entries = cells.into_iter().map(|cell| cell.into_code(Entry::new(endless, 0))).collect();
        Solution { material, layout, entries }
    };
    Ok(pair.tables.into_iter().map(finish).collect())
}

impl<S: Solver> Pair<'_, S> {
    fn reverse_of(&self, table: &Table<S>) -> &Table<S> {
        &self.tables[usize::from(self.tables[0].material != table.material.reversed())]
    }

    /// Runs `work` on all cores, with each batch's positions in the thread's list.
    fn sweep(
        &self,
        table: &Table<S>,
        work: impl Fn(&mut ThreadData<S>, &[Cell]) + Sync,
        is_wanted: impl Fn(&[Cell]) -> bool + Sync,
    ) -> Result<(), Interrupted> {
        table.batches.par_iter().try_for_each_init(ThreadData::new, |thread, batch| {
            let cells = &table.cells[S::blocks(&table.layout).slots_of(batch)];
            if is_wanted(cells) {
                thread.positions.clear();
                self.solver.list(&table.layout, batch.clone(), &mut thread.positions);
                work(thread, cells);
            }
            check_interrupt()
        })
    }

    fn initialise(&self, table: &Table<S>, initialised: &(dyn Fn(u64) + Sync)) -> Result<(), Interrupted> {
        // The first state, by the best conversion and by whether there are steps besides.
        let immediate = |best_code: u8, has_steps: bool, is_sooner: bool| {
            let decided = |value, distance| Entry::new(value, if value == table.endless { 0 } else { distance });
            match ((Conversions { best_code, steps: 0, is_sooner }).best(), has_steps) {
                (None, false) => Some(decided(self.family.blocked(table.material), 0)),
                (Some(value @ Value::Win), _) | (Some(value @ Value::Loss), false) => {
                    Some(decided(value, S::CONVERSION_DISTANCE - u32::from(is_sooner)))
                }
                _ => None,
            }
        };
        let immediate: [Option<Entry>; 16] =
            std::array::from_fn(|kind| immediate(kind as u8 / 4, kind & 2 != 0, kind & 1 != 0));
        let initialise_batch = |thread: &mut ThreadData<S>, cells: &[Cell]| {
            let (batch, mut seen) = (cells.len().div_ceil(cells.len().div_ceil(INITIALISE_BATCH)), 0u16);
            for (positions, cells) in thread.positions.chunks(batch).zip(cells.chunks(batch)) {
                let mut conversions = vec![Conversions::default(); positions.len()];
                self.solver.initialise(positions, &mut conversions, &mut thread.scratch);
                for (cell, conversions) in cells.iter().zip(conversions) {
                    let kind = usize::from(
                        4 * conversions.best_code
                            + 2 * u8::from(conversions.steps > 0)
                            + u8::from(conversions.is_sooner),
                    ) % immediate.len();
                    seen |= 1 << kind;
                    cell.set_either(immediate[kind], conversions);
                }
            }
            let decided = (0..immediate.len()).filter(|kind| seen >> kind & 1 != 0).filter_map(|kind| immediate[kind]);
            decided.filter(|entry| entry.value() != table.endless).for_each(|entry| table.frontier.add_unlisted(entry));
            initialised(cells.len() as u64);
        };
        self.sweep(table, initialise_batch, |cells| !cells.is_empty())
    }

    /// Decides the positions that a conversion draws, and that have nothing better now that all wins are known.
    fn start_draws(&self, table: &Table<S>) -> Result<(), Interrupted> {
        let is_drawn = |cell: &Cell| {
            matches!(cell.get(), State::Open(conversions)
                if conversions.best() == Some(Value::Draw) && (table.endless == Value::Loss || conversions.steps == 0))
        };
        let start_batch = |thread: &mut ThreadData<S>, cells: &[Cell]| {
            let mut distances = std::collections::BTreeSet::new();
            for (&men, cell) in thread.positions.iter().zip(cells).filter(|(_, cell)| is_drawn(cell)) {
                let delay = if table.endless == Value::Win { self.longest_delay(table, men) } else { 0 };
                let distance = delay.max(S::CONVERSION_DISTANCE);
                cell.set(State::Decided(Entry::new(Value::Draw, distance)));
                distances.insert(distance);
            }
            distances.into_iter().for_each(|distance| table.frontier.add_unlisted(Entry::new(Value::Draw, distance)));
        };
        self.sweep(table, start_batch, |cells| cells.iter().any(is_drawn))
    }

    /// The longest that the mover can put off the next capture by a step, when all its steps are decided.
    fn longest_delay(&self, table: &Table<S>, men: Men) -> u32 {
        let (indexing, reverse, mut longest) = (self.family.indexing, self.reverse_of(table), 0);
        for_each_step(indexing, men, |next| {
            if let State::Decided(entry) = reverse.cells[S::blocks(&reverse.layout).slot(indexing, next)].get() {
                longest = longest.max(entry.distance() + 1);
            }
        });
        longest
    }

    fn propagate(&self, values: &[Value]) -> Result<(), Interrupted> {
        loop {
            let waiting = self.tables.iter().filter_map(|table| Some((table, table.frontier.nearest(values)?)));
            let Some((table, entry)) = waiting.min_by_key(|(_, entry)| entry.distance()) else { return Ok(()) };
            match table.frontier.take(entry) {
                Some(Level::Listed(positions)) => {
                    positions.par_chunks(UNMOVE_BATCH).try_for_each_init(ThreadData::new, |thread, positions| {
                        thread.positions.clear();
                        thread.positions.extend(positions);
                        self.update_predecessors(table, entry, thread);
                        check_interrupt()
                    })?;
                }
                _ => {
                    let update_batch = |thread: &mut ThreadData<S>, cells: &[Cell]| {
                        keep(&mut thread.positions, |place| cells[place].holds(entry));
                        self.update_predecessors(table, entry, thread);
                    };
                    self.sweep(table, update_batch, |cells| cells.iter().any(|cell| cell.holds(entry)))?;
                }
            }
        }
    }

    /// Updates the predecessors of the thread's positions, which all have `entry`.
    fn update_predecessors(&self, table: &Table<S>, entry: Entry, thread: &mut ThreadData<S>) {
        let ThreadData { positions, found, decided, scratch } = thread;
        let earlier = self.reverse_of(table);
        let update = Entry::new(-entry.value(), entry.distance() + 1);
        let is_gain = update.value() > earlier.endless;
        let change = |state: State| match state {
            State::Open(_) if is_gain => Some(State::Decided(update)),
            State::Open(conversions) if conversions.steps > 1 || conversions.best() > Some(update.value()) => {
                Some(State::Open(Conversions { steps: conversions.steps - 1, ..conversions }))
            }
            State::Open(conversions) => {
                let by_conversion =
                    conversions.best().map_or(0, |_| S::CONVERSION_DISTANCE - u32::from(conversions.is_sooner));
                Some(State::Decided(Entry::new(update.value(), update.distance().max(by_conversion))))
            }
            // Blocking the opponent at once is sooner than a conversion.
            State::Decided(old) => (is_gain && old.value() == update.value() && old.distance() > update.distance())
                .then_some(State::Decided(update)),
        };
        for positions in positions.chunks(UNMOVE_BATCH) {
            found.slots.clear();
            found.positions.clear();
            self.solver.unmove(&earlier.layout, positions, found, scratch);
            // Plain loads overlap their cache misses, which atomic updates do not.
            let mut open: Vec<u32> = (0..found.slots.len() as u32).collect();
            if update.distance() >= S::CONVERSION_DISTANCE {
                let is_open: Vec<bool> =
                    found.slots.iter().map(|&slot| earlier.cells[slot as usize].is_open()).collect();
                keep(&mut open, |place| is_open[place]);
            }
            decided.clear();
            for place in
                open.into_iter().filter(|&place| self.solver.passes_on(found, place as usize, entry.value(), scratch))
            {
                let (cell, men) =
                    (&earlier.cells[found.slots[place as usize] as usize], found.positions[place as usize]);
                let Some(State::Decided(mut outcome)) = cell.update(change) else { continue };
                if update.value() == Value::Draw && !is_gain {
                    // Steps that lose were counted off earlier, and may take longer than this one.
                    outcome = Entry::new(Value::Draw, outcome.distance().max(self.longest_delay(earlier, men)));
                    cell.set(State::Decided(outcome));
                }
                if outcome == update { decided.push(men) } else { earlier.frontier.add(outcome, &[men]) }
            }
            earlier.frontier.add(update, decided);
        }
    }
}

/// Like `retain`, by place, and with no branch to guess.
#[inline(always)]
fn keep<T: Copy>(list: &mut Vec<T>, is_kept: impl Fn(usize) -> bool) {
    let (items, mut kept) = (&mut list[..], 0);
    for place in 0..items.len() {
        items[kept] = items[place];
        kept += usize::from(is_kept(place));
    }
    list.truncate(kept);
}
