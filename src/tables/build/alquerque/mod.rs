//! The parts of the build that are particular to alquerque.

mod complete;
mod exchange;
mod lanes;
mod layout;
mod memo;
mod moves;
mod rows;
mod signposts;
mod solved;
mod truth_table;

use std::ops::Range;

use self::complete::Complete;
use self::exchange::{Ply, Spare, resolve};
pub(super) use self::lanes::Width;
use self::lanes::{Job, Lanes};
use self::layout::{Layout, WordSlots};
use self::memo::Memo;
use self::moves::{DIRECTIONS, asymmetric, jumpers, step, step_calmly};
use self::rows::Rows;
use self::signposts::{Signposts, words_for};
use self::solved::{Solved, Word};
use super::solver::{Exits, Predecessors, Solver};
use super::steps::turn_to_movers;
use crate::game::{Men, Points};
use crate::system::Interrupted;
use crate::tables::blocks::Blocks;
use crate::tables::index::{Board, Groups};
use crate::tables::material::MOST_ON_A_SIDE;
use crate::tables::{Material, Value};

pub(super) struct AlquerqueSolver {
    solved: Solved,
    complete: Complete,
    most_complete: u32,
    /// The men in the tables being solved.
    men: u32,
    longest_capture: bool,
    width: Width,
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
    plies: [Ply; 2 * MOST_ON_A_SIDE as usize + 1],
    spare: Spare,
    memo: Memo,
}

impl AlquerqueSolver {
    /// With more men, the positions that cut exchanges short would take the whole build past 12 GB.
    pub const MOST_COMPLETE: u32 = 15;

    /// For tables of up to `men` men, keeping the values of all positions of up to `most_complete`.
    pub fn new(men: u32, most_complete: u32, longest_capture: bool, width: Width) -> Self {
        let (solved, complete) = (Solved::new((men - 1).min(MOST_ON_A_SIDE)), Complete::with_room_for(most_complete));
        Self { solved, complete, most_complete, men: 0, longest_capture, width }
    }

    /// The memory that does not depend on the tables' blocks.
    pub fn fixed_bytes(most_complete: u32) -> u64 {
        2 * Signposts::BYTES + (1..=most_complete).map(Complete::bytes_for).sum::<u64>()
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
    const EXIT_DISTANCE: u32 = 2;

    fn prepare(&mut self, men: u32) -> Result<(), Interrupted> {
        while self.men < men {
            if self.men <= self.most_complete {
                self.complete.add_solved(&self.solved, self.width)?;
            }
            self.men += 1;
            if self.men <= self.most_complete {
                self.complete.add_captures(self.longest_capture, self.width)?;
            }
        }
        Ok(())
    }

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
        scratch.memo.tidy();
        L::compiled(
            #[inline(always)]
            || {
                // One direction at a time, so that a position drops out soon after its first winning step.
                for direction in 0..DIRECTIONS {
                    scratch.stepped.clear();
                    step::<L>(&scratch.open, direction, &mut scratch.stepped);
                    scratch.sort_steps::<L>(exits);
                    scratch.memo.ask(&mut scratch.plies[0].positions);
                    resolve::<L>(solver, &mut scratch.plies, &mut scratch.spare);
                    let replies = scratch.memo.answer(scratch.plies[0].values());
                    for (&number, reply) in scratch.origins.columns()[0].iter().zip(replies) {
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
        let Self { solved, layout, found, scratch: Scratch { open, stepped, quiet, places, turned, .. } } = self;
        L::compiled(
            #[inline(always)]
            || {
                // Signposts turn a position by themselves, so only those with a symmetric side need care.
                let (plain, mut symmetric) = (&mut *quiet, Vec::new());
                plain.clear();
                for first in open.sets() {
                    let (held, row) = open.read::<L>(first);
                    let is_plain = asymmetric(row[0]) & asymmetric(row[1]);
                    plain.push(held & is_plain, row);
                    for lane in Points((held & !is_plain).into()) {
                        let [stepped, repliers, _] = open.columns().map(|column| column[first + lane.index()]);
                        symmetric.push(Board::Alquerque.symmetries().folded(men(repliers, stepped)));
                    }
                }
                turn_to_movers(Board::Alquerque, &symmetric, turned);
                for men in turned.iter() {
                    plain.push(1, [men.opponent.0 as u32, men.mover.0 as u32, 0].map(L::all));
                }
                stepped.clear();
                step_calmly::<L>(plain, stepped);
                quiet.clear();
                for first in stepped.sets() {
                    let (held, row) = stepped.read::<L>(first);
                    quiet.push(held & !jumpers(row[0], row[1]).nonzero(), row);
                }
                let [movers, opponents, _] = quiet.columns();
                solved.signposts.find_places::<L>(opponents, movers, places, |place| layout.prefetch::<L>(place));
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
