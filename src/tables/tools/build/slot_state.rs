//! The state of one slot while its table is being solved.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::solver::Conversions;
use crate::tables::Entry;

const OPEN: u16 = 1 << 15;
const SOONER: u16 = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// `steps` counts those not yet known to fail.
    Open(Conversions),
    Decided(Entry),
}

#[derive(bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Cell(AtomicU16);

impl State {
    #[inline(always)]
    fn from_bits(bits: u16) -> Self {
        match bits & OPEN {
            0 => Self::Decided(Entry::from_code(bits)),
            _ => Self::Open(Conversions {
                best_code: (bits >> 8) as u8 & 3,
                steps: bits as u8,
                is_sooner: bits & SOONER != 0,
            }),
        }
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        match self {
            Self::Decided(entry) => entry.code(),
            Self::Open(Conversions { best_code, steps, is_sooner }) => {
                OPEN | (u16::from(is_sooner) * SOONER) | u16::from(best_code) << 8 | u16::from(steps)
            }
        }
    }
}

impl Cell {
    #[inline(always)]
    pub fn get(&self) -> State {
        State::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.0.load(Relaxed) & OPEN != 0
    }

    #[inline(always)]
    pub fn holds(&self, entry: Entry) -> bool {
        self.0.load(Relaxed) == entry.code()
    }

    #[inline(always)]
    pub fn set(&self, state: State) {
        self.0.store(state.bits(), Relaxed);
    }

    /// Decided if there is an entry, and otherwise open, with no branch to guess.
    #[inline(always)]
    pub fn set_either(&self, entry: Option<Entry>, conversions: Conversions) {
        let decided = entry.map_or(OPEN, Entry::code);
        self.0
            .store(std::hint::select_unpredictable(decided == OPEN, State::Open(conversions).bits(), decided), Relaxed);
    }

    /// Applies `change` atomically and returns the new state, unless it declines.
    #[inline(always)]
    pub fn update(&self, change: impl Fn(State) -> Option<State>) -> Option<State> {
        let before = self.0.fetch_update(Relaxed, Relaxed, |bits| change(State::from_bits(bits)).map(State::bits));
        change(State::from_bits(before.ok()?))
    }

    /// The code of the entry, or that of `otherwise` if the cell is still open.
    #[inline(always)]
    pub fn into_code(self, otherwise: Entry) -> u16 {
        Some(self.0.into_inner()).filter(|bits| bits & OPEN == 0).unwrap_or(otherwise.code())
    }
}
