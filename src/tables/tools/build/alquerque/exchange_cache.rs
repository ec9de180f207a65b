//! The values of the exchanges played out lately.
//!
//! Steps from about three different positions lead into each exchange. They share the opponent's men and so a block,
//! which brings them to one thread at about the same time.

use super::simd::Rows;
use crate::tables::Value;

const HASH_BITS: u32 = 16;
/// Older exchanges belong to blocks that are done, and would only crowd the cache.
const MOST_KEPT: usize = 1 << 15;

#[derive(Default)]
pub(super) struct ExchangeCache {
    /// By hash, the number of the latest position with it. It may be stale, and is always checked.
    latest: Vec<u32>,
    positions: Vec<u64>,
    values: Vec<Value>,
    /// The number of each position that was last asked about.
    asked: Vec<u32>,
}

impl ExchangeCache {
    /// Makes room, if need be, between one batch of positions and the next.
    pub fn tidy(&mut self) {
        if self.values.len() > MOST_KEPT {
            self.values.clear();
        }
    }

    /// Keeps only those of `positions` that are new, each once. Their values must then be given to `answer`.
    #[inline(always)]
    pub fn ask(&mut self, positions: &mut Rows<2>) {
        let (old, mut count) = (self.values.len(), self.values.len());
        self.latest.resize(1 << HASH_BITS, 0);
        self.positions.resize(self.positions.len().max(old + positions.len()), 0);
        self.asked.resize(positions.len(), 0);
        let (latest, known) = (&mut self.latest[..1 << HASH_BITS], &mut self.positions[..]);
        let [movers, opponents] = positions.columns();
        for ((asked, &mover), &opponent) in self.asked.iter_mut().zip(movers).zip(opponents) {
            let position = u64::from(mover) << 32 | u64::from(opponent);
            let latest = &mut latest[(position.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS)) as usize];
            let is_new = (known[*latest as usize] != position) | (*latest as usize >= count);
            *latest = std::hint::select_unpredictable(is_new, count as u32, *latest);
            (known[count], *asked) = (position, *latest);
            count += usize::from(is_new);
        }
        positions.resize(count - old);
        let [movers, opponents] = positions.columns_mut();
        for ((mover, opponent), &position) in movers.iter_mut().zip(opponents).zip(&known[old..]) {
            (*mover, *opponent) = ((position >> 32) as u32, position as u32);
        }
    }

    /// Takes the values of the new positions, and gives those of all that were asked about.
    #[inline(always)]
    pub fn answer(&mut self, new: impl Iterator<Item = Value>) -> impl Iterator<Item = Value> {
        self.values.extend(new);
        self.asked.iter().map(|&number| self.values[number as usize])
    }
}
