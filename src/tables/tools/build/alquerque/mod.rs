//! The parts of the build that are particular to alquerque.

mod board;
mod canonical_index;
mod exchange;
mod exchange_cache;
mod full_bitbase;
mod layout;
mod movegen;
mod quiet_bitbase;
mod simd;
mod truth_table;

use std::ops::Range;

pub(super) use self::board::INDEXING;
use self::canonical_index::{CanonicalIndex, words_for};
use self::exchange::{Ply, Solved, Spare, resolve};
use self::exchange_cache::ExchangeCache;
use self::full_bitbase::FullBitbase;
use self::layout::{Layout, WordSlots};
use self::movegen::{DIRECTIONS, asymmetric, jumpers, step, step_quietly};
use self::quiet_bitbase::{QuietBitbase, Word};
use self::simd::Rows;
pub(super) use self::simd::SimdLevel;
use self::simd::{Kernel, Lanes};
use super::solver::{Conversions, Predecessors, Solver};
use super::steps::orient_for_unmoves;
use crate::game::{Men, Points};
use crate::system::Interrupted;
use crate::tables::index::Groups;
use crate::tables::material::MAX_MEN_PER_SIDE;
use crate::tables::tools::blocks::Blocks;
use crate::tables::{Material, Value};

pub(super) struct AlquerqueSolver {
    quiet_bitbase: QuietBitbase,
    full_bitbase: FullBitbase,
    bitbase_men: u32,
    /// The men in the tables being solved.
    men: u32,
    longest_capture: bool,
    simd: SimdLevel,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// Mover, opponent and number of the positions being worked on.
    open: Rows<3>,
    stepped: Rows<3>,
    quiet: Rows<3>,
    /// The number of the position that each step into an exchange came from.
    origins: Rows<1>,
    places: Vec<u64>,
    turned: Vec<Men>,
    plies: [Ply; 2 * MAX_MEN_PER_SIDE as usize + 1],
    spare: Spare,
    cache: ExchangeCache,
}

impl AlquerqueSolver {
    /// With more men, the positions that cut exchanges short would take the whole build past 12 GB.
    pub const MAX_BITBASE_MEN: u32 = 15;

    /// For tables of up to `men` men, keeping the values of all positions of up to `bitbase_men`.
    pub fn new(men: u32, bitbase_men: u32, longest_capture: bool, simd: SimdLevel) -> Self {
        let (quiet_bitbase, full_bitbase) =
            (QuietBitbase::new((men - 1).min(MAX_MEN_PER_SIDE)), FullBitbase::with_room_for(bitbase_men));
        Self { quiet_bitbase, full_bitbase, bitbase_men, men: 0, longest_capture, simd }
    }

    /// The memory that does not depend on the tables' blocks.
    pub fn fixed_bytes(bitbase_men: u32) -> u64 {
        2 * CanonicalIndex::BYTES + (1..=bitbase_men).map(FullBitbase::bytes_for).sum::<u64>()
    }

    /// The memory that a block takes for the whole build, and what more it takes while one of its tables is solved.
    pub fn bytes_for_block(groups: &Groups) -> (u64, u64) {
        let words = u64::from(words_for(groups.all().len() as u32));
        (words * size_of::<Word>() as u64, words * size_of::<WordSlots>() as u64)
    }
}

impl Solver for AlquerqueSolver {
    type Layout = Layout;
    type Scratch = Scratch;

    /// A step, and the capture that it forces.
    const CONVERSION_DISTANCE: u32 = 2;

    fn prepare(&mut self, men: u32) -> Result<(), Interrupted> {
        while self.men < men {
            if self.men <= self.bitbase_men {
                self.full_bitbase.add_solved(&self.quiet_bitbase, self.simd)?;
            }
            self.men += 1;
            if self.men <= self.bitbase_men {
                self.full_bitbase.add_captures(self.longest_capture, self.simd)?;
            }
        }
        Ok(())
    }

    fn layout(&self, material: Material) -> Layout {
        Layout::new(&self.quiet_bitbase, material)
    }

    fn blocks(layout: &Layout) -> &Blocks {
        &layout.blocks
    }

    fn list(&self, layout: &Layout, blocks: Range<usize>, positions: &mut Vec<Men>) {
        layout.list(&self.quiet_bitbase, blocks, positions);
    }

    fn initialise(&self, positions: &[Men], conversions: &mut [Conversions], scratch: &mut Scratch) {
        scratch.open_all(positions.iter().copied());
        self.simd.run(Initialise { solver: self, conversions, scratch });
    }

    fn unmove(&self, layout: &Layout, positions: &[Men], found: &mut Predecessors, scratch: &mut Scratch) {
        scratch.open_all(positions.iter().map(|men| men.swapped()));
        self.simd.run(Unmove { quiet_bitbase: &self.quiet_bitbase, layout, found, scratch });
    }

    fn store(&mut self, _: Material, layout: &Layout, entries: &[u16]) {
        layout.store(&mut self.quiet_bitbase, entries);
    }
}

impl Scratch {
    fn open_all(&mut self, positions: impl ExactSizeIterator<Item = Men>) {
        self.open.resize(positions.len());
        let [movers, opponents, numbers] = self.open.columns_mut();
        for (row, men) in positions.enumerate() {
            (movers[row], opponents[row], numbers[row]) = (men.mover.0 as u32, men.opponent.0 as u32, row as u32);
        }
    }

    /// Gives the steps that force a capture to the first ply, and counts the others.
    #[inline(always)]
    fn sort_steps<L: Lanes>(&mut self, conversions: &mut [Conversions]) {
        self.quiet.clear();
        self.origins.clear();
        self.plies[0].positions.clear();
        for first in self.stepped.sets() {
            let (held, [stepped, replier, number]) = self.stepped.read::<L>(first);
            let forcing = held & jumpers(replier, stepped).nonzero();
            self.plies[0].positions.push(forcing, [replier, stepped]);
            self.origins.push(forcing, [number]);
            self.quiet.push(held & !forcing, [replier, stepped, number]);
        }
        self.quiet.columns()[2].iter().for_each(|&number| conversions[number as usize].steps += 1);
    }

    #[inline(always)]
    fn close_won(&mut self, conversions: &[Conversions]) {
        let ([movers, opponents, numbers], mut kept) = (self.open.columns_mut(), 0);
        for row in 0..numbers.len() {
            (movers[kept], opponents[kept], numbers[kept]) = (movers[row], opponents[row], numbers[row]);
            kept += usize::from(conversions[numbers[row] as usize].best() != Some(Value::Win));
        }
        self.open.resize(kept);
    }
}

struct Initialise<'a> {
    solver: &'a AlquerqueSolver,
    conversions: &'a mut [Conversions],
    scratch: &'a mut Scratch,
}

impl Kernel for Initialise<'_> {
    fn run<L: Lanes>(self) {
        let Self { solver, conversions, scratch } = self;
        scratch.cache.tidy();
        L::compiled(
            #[inline(always)]
            || {
                // One direction at a time, so that a position drops out soon after its first winning step.
                for direction in 0..DIRECTIONS {
                    scratch.stepped.clear();
                    step::<L>(&scratch.open, direction, &mut scratch.stepped);
                    scratch.sort_steps::<L>(conversions);
                    scratch.cache.ask(&mut scratch.plies[0].positions);
                    let solved = Solved { quiet_bitbase: &solver.quiet_bitbase, full_bitbase: &solver.full_bitbase };
                    resolve::<L>(&solved, solver.longest_capture, &mut scratch.plies, &mut scratch.spare);
                    let replies = scratch.cache.answer(scratch.plies[0].values());
                    for (&number, reply) in scratch.origins.columns()[0].iter().zip(replies) {
                        conversions[number as usize].add(-reply);
                    }
                    scratch.close_won(conversions);
                }
            },
        );
    }
}

struct Unmove<'a> {
    quiet_bitbase: &'a QuietBitbase,
    layout: &'a Layout,
    found: &'a mut Predecessors,
    scratch: &'a mut Scratch,
}

impl Kernel for Unmove<'_> {
    fn run<L: Lanes>(self) {
        let Self { quiet_bitbase, layout, found, scratch: Scratch { open, stepped, quiet, places, turned, .. } } = self;
        L::compiled(
            #[inline(always)]
            || {
                // The index transforms a position by itself, so only those with a symmetric side need care.
                let (plain, mut symmetric) = (&mut *quiet, Vec::new());
                plain.clear();
                for first in open.sets() {
                    let (held, row) = open.read::<L>(first);
                    let is_plain = asymmetric(row[0]) & asymmetric(row[1]);
                    plain.push(held & is_plain, row);
                    for lane in Points((held & !is_plain).into()) {
                        let [stepped, repliers, _] = open.columns().map(|column| column[first + lane.index()]);
                        symmetric.push(INDEXING.symmetries().canonical(men(repliers, stepped)));
                    }
                }
                orient_for_unmoves(INDEXING, &symmetric, turned);
                for men in turned.iter() {
                    plain.push(1, [men.opponent.0 as u32, men.mover.0 as u32, 0].map(L::all));
                }
                stepped.clear();
                step_quietly::<L>(plain, stepped);
                quiet.clear();
                for first in stepped.sets() {
                    let (held, row) = stepped.read::<L>(first);
                    quiet.push(held & !jumpers(row[0], row[1]).nonzero(), row);
                }
                let [movers, opponents, _] = quiet.columns();
                quiet_bitbase
                    .canonical_index
                    .find_places::<L>(opponents, movers, places, |place| layout.prefetch::<L>(place));
                found.slots.resize(places.len(), 0);
                for (slot, &place) in found.slots.iter_mut().zip(places.iter()) {
                    *slot = layout.slot(place);
                }
                found.positions.extend(movers.iter().zip(opponents).map(|(&mover, &opponent)| men(mover, opponent)));
            },
        );
    }
}

#[inline(always)]
fn men(mover: u32, opponent: u32) -> Men {
    Men { mover: Points(mover.into()), opponent: Points(opponent.into()) }
}
