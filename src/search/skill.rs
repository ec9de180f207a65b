//! Weaker play: a shallow search, then a choice blurred by seeded noise.

use super::root::RootMove;
use crate::game::{Position, mix};

pub(crate) const FULL_SKILL: u32 = 20;

/// The largest error in judging a move at level 0, in hundredths of a man. It shrinks by a sixth with each level.
const LARGEST_ERROR: i64 = 400;
/// In alquerque a losing move looks far worse than the others, so it takes an error this large to play one.
const ALQUERQUE_LAPSE: i64 = 1200;
/// For each move to choose from, since the luckiest two of many moves lie close together. A man then hardly counts.
const BEGINNERS_ERROR: i64 = 800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Skill {
    pub level: u32,
    pub seed: u32,
    /// Plays below level 0, whatever the level.
    pub is_beginner: bool,
}

impl Skill {
    pub fn is_full(self) -> bool {
        self.level() >= FULL_SKILL
    }

    fn level(self) -> u32 {
        if self.is_beginner { 0 } else { self.level }
    }

    pub(super) fn deepest(self) -> u32 {
        if self.is_full() { u32::MAX } else { 1 + self.level() * 2 / 5 }
    }

    /// What chance depends on: the seed and the position.
    pub(super) fn occasion(self, position: &Position) -> u64 {
        mix(position.men().key() ^ u64::from(self.seed) << 32 ^ u64::from(position.move_number()))
    }

    /// Brings the chosen one of `candidates` to the front. The same seed and position give the same choice.
    pub(super) fn choose(self, position: &Position, candidates: &mut [RootMove]) {
        let occasion = self.occasion(position);
        // Small errors alone never lose a game of alquerque, where every move either holds or loses outright.
        let lapses = mix(occasion) % 1000 < u64::from(FULL_SKILL - self.level()).pow(2);
        let error = match (self.is_beginner, lapses) {
            (true, _) => BEGINNERS_ERROR * candidates.len() as i64,
            (_, true) if position.rules().variant.has_jumps() => ALQUERQUE_LAPSE,
            (_, true) => LARGEST_ERROR,
            _ => (0..self.level()).fold(LARGEST_ERROR, |error, _| error * 5 / 6),
        };
        let blurred = |candidate: &RootMove| {
            let noise = mix(occasion ^ u64::from(candidate.first.signature())) % 1024;
            i64::from(candidate.value) * 1024 + error * noise as i64
        };
        let searched = (0..candidates.len()).filter(|&index| candidates[index].depth > 0);
        if let Some(chosen) = searched.max_by_key(|&index| blurred(&candidates[index])) {
            candidates[..=chosen].rotate_right(1);
        }
    }
}
