//! The evaluations that one thread has made lately. Each depth meets most of the last one's positions again.

use crate::system::prefetch;

/// Few enough to stay near the core; four times as many gained nothing.
const SLOTS: usize = 1 << 14;
const VALUE_MASK: u64 = u16::MAX as u64;

/// A slot has a key's high bits and then the value. The key's low bits choose the slot.
pub(super) struct EvalCache(Box<[u64; SLOTS]>);

impl EvalCache {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.0[key as usize % SLOTS]);
    }

    /// `evaluate` must depend on nothing but the position with this key, and fit an `i16`.
    #[inline(always)]
    pub fn probe_or(&mut self, key: u64, evaluate: impl FnOnce() -> i32) -> i32 {
        let slot = &mut self.0[key as usize % SLOTS];
        if (*slot ^ key) > VALUE_MASK {
            *slot = (key & !VALUE_MASK) | u64::from(evaluate() as u16);
        }
        i32::from(*slot as i16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_kept_until_another_position_takes_its_slot() {
        let (mut eval_cache, key, rival) = (EvalCache::new(), 7 << 40 | 5, 6 << 40 | 5);
        assert_eq!(eval_cache.probe_or(key, || -4000), -4000);
        assert_eq!(eval_cache.probe_or(key, || 1), -4000);
        assert_eq!(eval_cache.probe_or(rival, || 2), 2);
        assert_eq!(eval_cache.probe_or(key, || 3), 3);
    }
}
