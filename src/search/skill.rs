//! Weaker play: a shallow search, then a choice blurred by seeded noise.

use crate::game::{Move, Position, mix};

pub(crate) const FULL_SKILL: u32 = 20;

/// The largest error in judging a move at level 0, in hundredths of a man. It shrinks by a sixth with each level above,
/// and grows by a tenth with each that a handicap leads below.
const LARGEST_ERROR: i64 = 400;
/// For each move to choose from, since the luckiest two of many moves lie close together. A man then hardly counts.
const BEGINNERS_ERROR: i64 = 800;

/// What makes a level about as strong on one board as on another.
#[derive(Clone, Copy)]
pub(super) struct Weakness {
    /// Each level searches and errs as if it were so many levels lower.
    pub handicap: i32,
    /// The error of a lapse, in hundredths of a man.
    pub lapse: i64,
}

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

    /// It may be below 0.
    fn handicapped_level(self, weakness: Weakness) -> i32 {
        self.level() as i32 - weakness.handicap
    }

    pub(super) fn deepest(self, weakness: Weakness) -> u32 {
        if self.is_full() { u32::MAX } else { 1 + self.handicapped_level(weakness).max(0) as u32 * 2 / 5 }
    }

    /// What chance depends on: the seed and the position.
    pub fn occasion(self, position: &Position) -> u64 {
        mix(position.men().key() ^ u64::from(self.seed) << 32 ^ u64::from(position.move_number()))
    }

    /// The place of the chosen one of `candidates`, which are moves with their values if they have been searched. The
    /// same seed and position give the same choice.
    pub(super) fn choose(
        self,
        weakness: Weakness,
        position: &Position,
        candidates: impl ExactSizeIterator<Item = (Move, Option<i32>)>,
    ) -> Option<usize> {
        let (occasion, level) = (self.occasion(position), self.handicapped_level(weakness));
        // Small errors alone never lose a game of alquerque, where every move either holds or loses outright.
        let lapses = mix(occasion) % 1000 < (FULL_SKILL as i32 - level).pow(2) as u64;
        let at_level_0 = (level..0).fold(LARGEST_ERROR, |error, _| error * 11 / 10);
        let usual = (0..level).fold(at_level_0, |error, _| error * 5 / 6);
        let error = match (self.is_beginner, lapses) {
            (true, _) => BEGINNERS_ERROR * candidates.len() as i64,
            (_, true) => weakness.lapse.max(usual),
            _ => usual,
        };
        let blurred = |(place, (played, value)): (usize, (Move, Option<i32>))| {
            let noise = mix(occasion ^ u64::from(played.signature())) % 1024;
            Some((i64::from(value?) * 1024 + error * noise as i64, place))
        };
        Some(candidates.enumerate().filter_map(blurred).max()?.1)
    }
}
