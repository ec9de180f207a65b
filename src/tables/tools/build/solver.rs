//! What retrograde analysis needs of a game. Everything works on lists of positions, to overlap cache misses.

use std::ops::Range;

use crate::game::Men;
use crate::system::Interrupted;
use crate::tables::tools::blocks::Blocks;
use crate::tables::{Material, Value};

/// A position's moves, summed up. A *conversion* is a move whose value follows from the tables with fewer men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Conversions {
    /// One more than the code of the best conversion's value, or 0 with no conversion.
    pub best_code: u8,
    /// How many moves are not conversions. They need not all be counted once a conversion wins.
    pub steps: u8,
    /// The conversions that count take a ply less than the solver's usual distance.
    pub is_sooner: bool,
}

impl Conversions {
    #[inline(always)]
    pub fn add(&mut self, conversion: Value) {
        let best_code = conversion as u8 + 1;
        self.best_code = std::hint::select_unpredictable(best_code > self.best_code, best_code, self.best_code);
    }

    #[inline(always)]
    pub fn best(self) -> Option<Value> {
        self.best_code.checked_sub(1).map(Value::from_code)
    }
}

/// Stored positions and their slots.
#[derive(Default)]
pub(super) struct Predecessors {
    pub slots: Vec<u32>,
    pub positions: Vec<Men>,
}

impl Predecessors {
    #[inline(always)]
    pub fn push(&mut self, slot: u32, men: Men) {
        self.slots.push(slot);
        self.positions.push(men);
    }
}

pub(super) trait Solver: Sync {
    /// How to find the slots of one table.
    type Layout: Send + Sync;
    /// A thread's working lists.
    type Scratch: Default;

    /// The plies from a position up to and including the capture of one of its conversions.
    const CONVERSION_DISTANCE: u32;

    /// Gets ready for tables of `men` men, when all with fewer are stored.
    fn prepare(&mut self, _men: u32) -> Result<(), Interrupted> {
        Ok(())
    }

    fn layout(&self, material: Material) -> Self::Layout;

    fn blocks(layout: &Self::Layout) -> &Blocks;

    /// Appends the positions of `blocks`, in the order of their slots.
    fn list(&self, layout: &Self::Layout, blocks: Range<usize>, positions: &mut Vec<Men>);

    /// Fills in the blank `conversions` of each position.
    fn initialise(&self, positions: &[Men], conversions: &mut [Conversions], scratch: &mut Self::Scratch);

    /// Fills the empty `found` with the positions of `layout` that step to one of `positions`, once for each such
    /// step. Both lists may give a position as any image whose canonical form has its slot.
    fn unmove(&self, layout: &Self::Layout, positions: &[Men], found: &mut Predecessors, scratch: &mut Self::Scratch);

    /// Whether the step from the predecessor at this place leaves the opponent with the `value` of its slot.
    #[inline(always)]
    fn passes_on(&self, _: &Predecessors, _place: usize, _value: Value, _: &Self::Scratch) -> bool {
        true
    }

    /// Keeps the values of a finished table for the conversions of larger ones.
    fn store(&mut self, material: Material, layout: &Self::Layout, entries: &[u16]);
}
