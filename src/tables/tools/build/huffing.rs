//! The parts of the build that are particular to alquerque with huffing.
//!
//! A step that misses a capture gives the opponent a choice: to huff, which leads to a finished table, or to play on.

use std::ops::Range;

use super::solver::{Conversions, Predecessors, Solver};
use super::whole::{Layout, SolvedBlock, WholeTables};
use crate::game::alquerque::lines::{self, NEIGHBOURS};
use crate::game::{Mechanics, Men, Move, MoveList, Point, Points, Side};
use crate::system::for_each_cpu;
use crate::tables::family::Family;
use crate::tables::huffing::can_move;
use crate::tables::tools::blocks::Blocks;
use crate::tables::{Material, Situation, Value};

pub(super) struct HuffingSolver {
    family: Family,
    tables: WholeTables,
}

/// What the side to move gets from a position that may have marks.
enum Prospect {
    /// Whatever its slot holds.
    Settled(Value),
    /// The better of this and what its slot holds.
    AtLeast(Value),
}

#[derive(Default)]
pub(super) struct Scratch {
    turned: Vec<Men>,
    /// The step from each predecessor.
    steps: Vec<(Point, Point)>,
}

impl HuffingSolver {
    pub fn new(family: Family, men: u32) -> Self {
        Self { family, tables: WholeTables::new(family.indexing, men) }
    }

    #[inline(always)]
    fn prospect(&self, men: Men, huffable: Points, stored: impl Fn(Men) -> Value) -> Prospect {
        let situation = Situation { huffable, ..men.into() };
        if self.family.is_walled(situation) {
            return Prospect::Settled(Value::Draw);
        }
        match self.family.best_huff(
            situation,
            #[inline(always)]
            |left| Some(stored(left.men)),
        ) {
            Some(huff) if huff == Value::Win || !huffable.is_empty() && !can_move(situation) => Prospect::Settled(huff),
            huff => Prospect::AtLeast(huff.unwrap_or(Value::Loss)),
        }
    }

    /// The block that holds the positions after the opponent of `men` huffs.
    #[inline(always)]
    fn after_huffs(&self, men: Men) -> SolvedBlock<'_> {
        let material = Material { mover: men.opponent.len(), opponent: men.mover.len() - 1 };
        self.tables.solved_block(material, men.opponent)
    }

    #[inline(always)]
    fn after_step(&self, next: Men, huffable: Points, block: &SolvedBlock) -> Prospect {
        self.prospect(
            next,
            huffable,
            #[inline(always)]
            |men| {
                if men.mover == next.mover { block.value(men) } else { self.tables.value(men) }
            },
        )
    }

    #[inline(always)]
    fn after_capture(&self, next: Men, huffable: Points) -> Value {
        if next.mover.is_empty() {
            return Value::Loss;
        }
        match self.prospect(
            next,
            huffable,
            #[inline(always)]
            |men| self.tables.value(men),
        ) {
            Prospect::Settled(value) => value,
            Prospect::AtLeast(value) => value.max(self.tables.value(next)),
        }
    }

    #[inline(always)]
    fn conversions(&self, men: Men, block: &SolvedBlock) -> Conversions {
        let (mechanics, empty, mut found) =
            (self.family.with_huffing(), lines::empty_points(men), Conversions::default());
        let (duty, mut captures) = (mechanics.duty(men, Side::White), MoveList::new());
        if duty.men.is_empty() && !self.family.walled_in {
            return Conversions { steps: lines::count_links(men.mover, empty) as u8, ..found };
        }
        mechanics.captures(&Situation::from(men).placement(), &mut captures);
        found.is_sooner = true;
        // A chain comes after its beginnings, and is likelier to win.
        for &capture in captures.iter().rev() {
            let huffable = mechanics.huffable_after(men, Side::White, duty, capture);
            found.add(-self.after_capture(men.after(capture), huffable));
            if found.best() == Some(Value::Win) {
                return found;
            }
        }
        for from in men.mover {
            for to in NEIGHBOURS[from.index()] & empty {
                match self.after_step(men.after(Move::step(from, to)), duty.men_after(from, to), block) {
                    Prospect::Settled(value) => {
                        found.add(-value);
                        found.is_sooner = false;
                    }
                    Prospect::AtLeast(_) => found.steps += 1,
                }
            }
        }
        found
    }
}

for_each_cpu!(
    fn initialise(solver: &HuffingSolver, positions: &[Men], conversions: &mut [Conversions]) {
        let mut conversions = conversions.iter_mut();
        for run in positions.chunk_by(|one, next| one.opponent == next.opponent) {
            let block = solver.after_huffs(run[0]);
            for (&men, conversions) in run.iter().zip(&mut conversions) {
                *conversions = solver.conversions(men, &block);
            }
        }
    }
);

for_each_cpu!(
    fn unmove(
        tables: &WholeTables,
        layout: &Layout,
        positions: &[Men],
        found: &mut Predecessors,
        scratch: &mut Scratch,
    ) {
        scratch.steps.clear();
        tables.unmove(
            layout.material,
            positions,
            &mut scratch.turned,
            #[inline(always)]
            |slot, men, step| {
                found.push(slot, men);
                scratch.steps.push(step);
            },
        );
    }
);

for_each_cpu!(
    fn passes_on(solver: &HuffingSolver, men: Men, (from, to): (Point, Point), value: Value) -> bool {
        let duty = solver.family.with_huffing().duty(men, Side::White);
        if duty.men.is_empty() && !solver.family.walled_in {
            return true;
        }
        let prospect =
            solver.after_step(men.after(Move::step(from, to)), duty.men_after(from, to), &solver.after_huffs(men));
        matches!(prospect, Prospect::AtLeast(least) if value >= least)
    }
);

impl Solver for HuffingSolver {
    type Layout = Layout;
    type Scratch = Scratch;

    /// A step, and the huff that follows.
    const CONVERSION_DISTANCE: u32 = 2;

    fn layout(&self, material: Material) -> Layout {
        self.tables.layout(material)
    }

    fn blocks(layout: &Layout) -> &Blocks {
        &layout.blocks
    }

    fn list(&self, layout: &Layout, blocks: Range<usize>, positions: &mut Vec<Men>) {
        self.tables.list(layout, blocks, positions);
    }

    fn initialise(&self, positions: &[Men], conversions: &mut [Conversions], _: &mut Scratch) {
        initialise(self, positions, conversions);
    }

    fn unmove(&self, layout: &Layout, positions: &[Men], found: &mut Predecessors, scratch: &mut Scratch) {
        unmove(&self.tables, layout, positions, found, scratch);
    }

    fn passes_on(&self, found: &Predecessors, place: usize, value: Value, scratch: &Scratch) -> bool {
        passes_on(self, found.positions[place], scratch.steps[place], value)
    }

    fn store(&mut self, material: Material, _: &Layout, entries: &[u16]) {
        self.tables.store(material, entries);
    }
}
