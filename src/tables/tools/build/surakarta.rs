//! The parts of the build that are particular to Surakarta.

use std::ops::Range;

use super::solver::{Conversions, Predecessors, Solver};
use super::whole::{Layout, WholeTables};
use crate::game::Men;
use crate::game::surakarta::{BOARD, SurakartaBoard, count_links};
use crate::system::for_each_cpu;
use crate::tables::index::Indexing;
use crate::tables::tools::blocks::Blocks;
use crate::tables::{Material, Value};

pub(super) struct SurakartaSolver(WholeTables);

impl SurakartaSolver {
    pub fn new(men: u32) -> Self {
        Self(WholeTables::new(Indexing::Surakarta, men))
    }
}

for_each_cpu!(
    fn initialise(tables: &WholeTables, positions: &[Men], conversions: &mut [Conversions]) {
        for (&men, conversions) in positions.iter().zip(conversions) {
            conversions.steps = count_links(men.mover, BOARD - men.all()) as u8;
            for &capture in &SurakartaBoard::new(men).captures() {
                conversions.add(-tables.value(men.after(capture)));
                if conversions.best() == Some(Value::Win) {
                    break;
                }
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
        turned: &mut Vec<Men>,
    ) {
        tables.unmove(layout.material, positions, turned, |slot, men, _| found.push(slot, men));
    }
);

impl Solver for SurakartaSolver {
    type Layout = Layout;
    type Scratch = Vec<Men>;

    const CONVERSION_DISTANCE: u32 = 1;

    fn layout(&self, material: Material) -> Layout {
        self.0.layout(material)
    }

    fn blocks(layout: &Layout) -> &Blocks {
        &layout.blocks
    }

    fn list(&self, layout: &Layout, blocks: Range<usize>, positions: &mut Vec<Men>) {
        self.0.list(layout, blocks, positions);
    }

    fn initialise(&self, positions: &[Men], conversions: &mut [Conversions], _: &mut Vec<Men>) {
        initialise(&self.0, positions, conversions);
    }

    fn unmove(&self, layout: &Layout, positions: &[Men], found: &mut Predecessors, turned: &mut Vec<Men>) {
        unmove(&self.0, layout, positions, found, turned);
    }

    fn store(&mut self, material: Material, _: &Layout, entries: &[u16]) {
        self.0.store(material, entries);
    }
}
