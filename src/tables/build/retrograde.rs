//! Solves a table together with its reverse, the one that its steps lead to.
//!
//! A survey finds what each position gets from its exits. Forced results then spread backward along steps, shortest
//! distance first: wins and losses, and after them the draws that a side behind on count has to force. Whatever is
//! left gets the result of endless play.

use std::ops::Range;

use rayon::prelude::*;

use super::agenda::{Agenda, Wave};
use super::cell::{Cell, State};
use super::solver::{Exits, Predecessors, Solver};
use super::steps::for_each_step;
use crate::game::Men;
use crate::system::{Interrupted, check_interrupt, zeroed_in_large_pages};
use crate::tables::family::Family;
use crate::tables::{Entry, Material, Value};

/// The positions surveyed at once: enough to keep the deep plies of exchanges busy, few enough to stay in cache.
const SURVEY_BATCH: usize = 8192;
const STEP_BACK_BATCH: usize = 1024;

struct Table<S: Solver> {
    material: Material,
    endless: Value,
    layout: S::Layout,
    shares: Vec<Range<usize>>,
    cells: Vec<Cell>,
    agenda: Agenda,
}

struct Pair<'a, S: Solver> {
    solver: &'a S,
    family: &'a Family,
    /// One table if it is its own reverse.
    tables: Vec<Table<S>>,
}

/// A thread's working lists.
struct Desk<S: Solver> {
    positions: Vec<Men>,
    found: Predecessors,
    decided: Vec<Men>,
    scratch: S::Scratch,
}

impl<S: Solver> Desk<S> {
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

/// `surveyed` hears of each run of slots as its survey, which takes most of the time, is done.
pub(super) fn solve_pair<S: Solver>(
    solver: &S,
    family: &Family,
    material: Material,
    surveyed: &(dyn Fn(u64) + Sync),
) -> Result<Vec<Solution<S>>, Interrupted> {
    let blank = |material: Material| {
        let layout = solver.layout(material);
        let (slots, shares) = (S::blocks(&layout).slots(), S::blocks(&layout).shares());
        let (cells, agenda) = (zeroed_in_large_pages(slots), Agenda::new(slots));
        Table { material, endless: family.endless(material), layout, shares, cells, agenda }
    };
    let pair = Pair { solver, family, tables: material.with_reverse().map(blank).collect() };
    pair.tables.iter().try_for_each(|table| pair.survey(table, surveyed))?;
    pair.spread(&[Value::Loss, Value::Win])?;
    if family.endless(material) != Value::Draw {
        pair.tables.iter().try_for_each(|table| pair.start_draws(table))?;
        pair.spread(&[Value::Draw])?;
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

    /// Runs `work` on all cores, with each share's positions on the desk.
    fn sweep(
        &self,
        table: &Table<S>,
        work: impl Fn(&mut Desk<S>, &[Cell]) + Sync,
        is_wanted: impl Fn(&[Cell]) -> bool + Sync,
    ) -> Result<(), Interrupted> {
        table.shares.par_iter().try_for_each_init(Desk::new, |desk, share| {
            let cells = &table.cells[S::blocks(&table.layout).slots_of(share)];
            if is_wanted(cells) {
                desk.positions.clear();
                self.solver.list(&table.layout, share.clone(), &mut desk.positions);
                work(desk, cells);
            }
            check_interrupt()
        })
    }

    fn survey(&self, table: &Table<S>, surveyed: &(dyn Fn(u64) + Sync)) -> Result<(), Interrupted> {
        // The first state, by the best exit and by whether there are steps besides.
        let outright = |rating: u8, has_steps: bool| {
            let decided = |value, distance| Entry::new(value, if value == table.endless { 0 } else { distance });
            match ((Exits { rating, steps: 0 }).best(), has_steps) {
                (None, false) => Some(decided(self.family.blocked(table.material), 0)),
                (Some(value @ Value::Win), _) | (Some(value @ Value::Loss), false) => {
                    Some(decided(value, S::EXIT_DISTANCE))
                }
                _ => None,
            }
        };
        let outright: [Option<Entry>; 8] = std::array::from_fn(|kind| outright(kind as u8 / 2, kind % 2 == 1));
        let survey_share = |desk: &mut Desk<S>, cells: &[Cell]| {
            let (batch, mut seen) = (cells.len().div_ceil(cells.len().div_ceil(SURVEY_BATCH)), 0u8);
            for (positions, cells) in desk.positions.chunks(batch).zip(cells.chunks(batch)) {
                let mut exits = vec![Exits::default(); positions.len()];
                self.solver.survey(positions, &mut exits, &mut desk.scratch);
                for (cell, exits) in cells.iter().zip(exits) {
                    let kind = usize::from(2 * exits.rating + u8::from(exits.steps > 0)) % outright.len();
                    seen |= 1 << kind;
                    cell.set_either(outright[kind], exits);
                }
            }
            let decided = (0..outright.len()).filter(|kind| seen >> kind & 1 != 0).filter_map(|kind| outright[kind]);
            decided.filter(|entry| entry.value() != table.endless).for_each(|entry| table.agenda.add_unlisted(entry));
            surveyed(cells.len() as u64);
        };
        self.sweep(table, survey_share, |cells| !cells.is_empty())
    }

    /// Decides the positions that an exit draws, and that have nothing better now that all wins are known.
    fn start_draws(&self, table: &Table<S>) -> Result<(), Interrupted> {
        let is_drawn = |cell: &Cell| {
            matches!(cell.get(), State::Open(exits)
                if exits.best() == Some(Value::Draw) && (table.endless == Value::Loss || exits.steps == 0))
        };
        let start_share = |desk: &mut Desk<S>, cells: &[Cell]| {
            let mut distances = std::collections::BTreeSet::new();
            for (&men, cell) in desk.positions.iter().zip(cells).filter(|(_, cell)| is_drawn(cell)) {
                let delay = if table.endless == Value::Win { self.longest_delay(table, men) } else { 0 };
                let distance = delay.max(S::EXIT_DISTANCE);
                cell.set(State::Decided(Entry::new(Value::Draw, distance)));
                distances.insert(distance);
            }
            distances.into_iter().for_each(|distance| table.agenda.add_unlisted(Entry::new(Value::Draw, distance)));
        };
        self.sweep(table, start_share, |cells| cells.iter().any(is_drawn))
    }

    /// The longest that the mover can put off the next capture by a step, when all its steps are decided.
    fn longest_delay(&self, table: &Table<S>, men: Men) -> u32 {
        let (board, reverse, mut longest) = (self.family.board, self.reverse_of(table), 0);
        for_each_step(board, men, |next| {
            if let State::Decided(entry) = reverse.cells[S::blocks(&reverse.layout).slot(board, next)].get() {
                longest = longest.max(entry.distance() + 1);
            }
        });
        longest
    }

    fn spread(&self, values: &[Value]) -> Result<(), Interrupted> {
        loop {
            let waiting = self.tables.iter().filter_map(|table| Some((table, table.agenda.nearest(values)?)));
            let Some((table, entry)) = waiting.min_by_key(|(_, entry)| entry.distance()) else { return Ok(()) };
            match table.agenda.take(entry) {
                Some(Wave::Listed(positions)) => {
                    positions.par_chunks(STEP_BACK_BATCH).try_for_each_init(Desk::new, |desk, positions| {
                        desk.positions.clear();
                        desk.positions.extend(positions);
                        self.tell_predecessors(table, entry, desk);
                        check_interrupt()
                    })?;
                }
                _ => {
                    let tell_share = |desk: &mut Desk<S>, cells: &[Cell]| {
                        keep(&mut desk.positions, |place| cells[place].holds(entry));
                        self.tell_predecessors(table, entry, desk);
                    };
                    self.sweep(table, tell_share, |cells| cells.iter().any(|cell| cell.holds(entry)))?;
                }
            }
        }
    }

    /// Tells the predecessors of the positions on the desk that these have `entry`.
    fn tell_predecessors(&self, table: &Table<S>, entry: Entry, desk: &mut Desk<S>) {
        let Desk { positions, found, decided, scratch } = desk;
        let earlier = self.reverse_of(table);
        let news = Entry::new(-entry.value(), entry.distance() + 1);
        let is_gain = news.value() > earlier.endless;
        let change = |state: State| match state {
            State::Open(_) if is_gain => Some(State::Decided(news)),
            State::Open(exits) if exits.steps > 1 || exits.best() > Some(news.value()) => {
                Some(State::Open(Exits { steps: exits.steps - 1, ..exits }))
            }
            State::Open(exits) => {
                let by_exit = exits.best().map_or(0, |_| S::EXIT_DISTANCE);
                Some(State::Decided(Entry::new(news.value(), news.distance().max(by_exit))))
            }
            // Blocking the opponent at once is sooner than an exit.
            State::Decided(old) => (is_gain && old.value() == news.value() && old.distance() > news.distance())
                .then_some(State::Decided(news)),
        };
        for positions in positions.chunks(STEP_BACK_BATCH) {
            found.slots.clear();
            found.positions.clear();
            self.solver.step_back(&earlier.layout, positions, found, scratch);
            // Plain loads overlap their cache misses, which atomic updates do not.
            let mut open: Vec<u32> = (0..found.slots.len() as u32).collect();
            if news.distance() >= S::EXIT_DISTANCE {
                let is_open: Vec<bool> =
                    found.slots.iter().map(|&slot| earlier.cells[slot as usize].is_open()).collect();
                keep(&mut open, |place| is_open[place]);
            }
            decided.clear();
            for place in open {
                let (cell, men) =
                    (&earlier.cells[found.slots[place as usize] as usize], found.positions[place as usize]);
                let Some(State::Decided(mut outcome)) = cell.update(change) else { continue };
                if news.value() == Value::Draw && !is_gain {
                    // Steps that lose were counted off earlier, and may take longer than this one.
                    outcome = Entry::new(Value::Draw, outcome.distance().max(self.longest_delay(earlier, men)));
                    cell.set(State::Decided(outcome));
                }
                if outcome == news { decided.push(men) } else { earlier.agenda.add(outcome, &[men]) }
            }
            earlier.agenda.add(news, decided);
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
