//! The parts of the build that are particular to alquerque.

mod exchange;
mod lanes;
mod layout;
mod moves;
mod rows;
mod solved;

use std::ops::Range;

use self::exchange::{Ply, Spare, resolve};
pub(super) use self::lanes::Width;
use self::lanes::{Job, Lanes};
use self::layout::{Layout, WordSlots};
use self::moves::{DIRECTIONS, jumpers, step};
use self::rows::Rows;
use self::solved::{Solved, Word, words_for};
use super::solver::{Exits, Predecessors, Solver};
use crate::game::{Men, Points};
use crate::tables::blocks::Blocks;
use crate::tables::index::Groups;
use crate::tables::material::MOST_ON_A_SIDE;
use crate::tables::{Material, Value};

pub(super) struct AlquerqueSolver {
    solved: Solved,
    longest_capture: bool,
    width: Width,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// Mover, opponent and number of the positions being worked on.
    open: Rows<3>,
    stepped: Rows<3>,
    quiet: Rows<3>,
    /// The number of the position that each of the first ply's came from.
    origins: Rows<1>,
    places: Vec<u64>,
    plies: [Ply; 2 * MOST_ON_A_SIDE as usize + 1],
    spare: Spare,
}

impl AlquerqueSolver {
    pub const FIXED_BYTES: u64 = Solved::SIGNPOST_BYTES;

    pub fn new(men: u32, longest_capture: bool, width: Width) -> Self {
        Self { solved: Solved::new((men - 1).min(MOST_ON_A_SIDE)), longest_capture, width }
    }

    /// The memory that a block takes for the whole build, and what more it takes while one of its tables is solved.
    pub fn bytes_for_block(groups: &Groups) -> (u64, u64) {
        let words = u64::from(words_for(groups));
        (words * size_of::<Word>() as u64, words * size_of::<WordSlots>() as u64)
    }
}

impl Solver for AlquerqueSolver {
    type Layout = Layout;
    type Scratch = Scratch;

    /// A step, and the capture that it forces.
    const EXIT_DISTANCE: u32 = 2;

    fn layout(&self, material: Material) -> Layout {
        Layout::new(&self.solved, material)
    }

    fn blocks(layout: &Layout) -> &Blocks {
        &layout.blocks
    }

    fn list(&self, layout: &Layout, blocks: Range<usize>, positions: &mut Vec<Men>) {
        layout.list(&self.solved, blocks, positions);
    }

    fn survey(&self, positions: &[Men], exits: &mut [Exits], scratch: &mut Scratch) {
        scratch.open_all(positions.iter().copied());
        self.width.run(Survey { solver: self, exits, scratch });
    }

    fn step_back(&self, layout: &Layout, positions: &[Men], found: &mut Predecessors, scratch: &mut Scratch) {
        scratch.open_all(positions.iter().map(|men| men.swapped()));
        self.width.run(StepBack { solved: &self.solved, layout, found, scratch });
    }

    fn remember(&mut self, _: Material, layout: &Layout, entries: &[u16]) {
        layout.remember(&mut self.solved, entries);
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
    fn sort_steps<L: Lanes>(&mut self, exits: &mut [Exits]) {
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
        self.quiet.columns()[2].iter().for_each(|&number| exits[number as usize].steps += 1);
    }

    #[inline(always)]
    fn close_won(&mut self, exits: &[Exits]) {
        let ([movers, opponents, numbers], mut kept) = (self.open.columns_mut(), 0);
        for row in 0..numbers.len() {
            (movers[kept], opponents[kept], numbers[kept]) = (movers[row], opponents[row], numbers[row]);
            kept += usize::from(exits[numbers[row] as usize].best() != Some(Value::Win));
        }
        self.open.resize(kept);
    }
}

struct Survey<'a> {
    solver: &'a AlquerqueSolver,
    exits: &'a mut [Exits],
    scratch: &'a mut Scratch,
}

impl Job for Survey<'_> {
    fn run<L: Lanes>(self) {
        let Self { solver, exits, scratch } = self;
        L::compiled(
            #[inline(always)]
            || {
                // One direction at a time, so that a position drops out soon after its first winning step.
                for direction in 0..DIRECTIONS {
                    scratch.stepped.clear();
                    step::<L>(&scratch.open, direction, &mut scratch.stepped);
                    scratch.sort_steps::<L>(exits);
                    resolve::<L>(&solver.solved, solver.longest_capture, &mut scratch.plies, &mut scratch.spare);
                    for (&number, reply) in scratch.origins.columns()[0].iter().zip(scratch.plies[0].values()) {
                        exits[number as usize].add(-reply);
                    }
                    scratch.close_won(exits);
                }
            },
        );
    }
}

struct StepBack<'a> {
    solved: &'a Solved,
    layout: &'a Layout,
    found: &'a mut Predecessors,
    scratch: &'a mut Scratch,
}

impl Job for StepBack<'_> {
    fn run<L: Lanes>(self) {
        let Self { solved, layout, found, scratch: Scratch { open, stepped, quiet, places, .. } } = self;
        L::compiled(
            #[inline(always)]
            || {
                quiet.clear();
                for direction in 0..DIRECTIONS {
                    stepped.clear();
                    step::<L>(open, direction, stepped);
                    for first in stepped.sets() {
                        let (held, row) = stepped.read::<L>(first);
                        quiet.push(held & !jumpers(row[0], row[1]).nonzero(), row);
                    }
                }
                let [movers, opponents, _] = quiet.columns();
                solved.find_places::<L>(movers, opponents, places, |place| layout.prefetch::<L>(place));
                found.slots.resize(places.len(), 0);
                for (slot, &place) in found.slots.iter_mut().zip(places.iter()) {
                    *slot = layout.slot(place);
                }
                let men = |(&mover, &opponent): (&u32, &u32)| Men {
                    mover: Points(mover.into()),
                    opponent: Points(opponent.into()),
                };
                found.positions.extend(movers.iter().zip(opponents).map(men));
            },
        );
    }
}
