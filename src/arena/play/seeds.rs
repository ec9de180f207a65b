//! A `Seed` for each engine in each game, which is the same whenever and wherever that game is played.

use crate::engine_process::Identity;
use crate::game::{Side, mix};

pub(super) const OPTION: &str = "Seed";

/// Names and not numbers go into it, so that a late entrant changes nobody else's.
pub(super) fn draw(tournament_seed: u64, round: u32, names: [&str; 2], side: Side) -> u64 {
    let [white, black] = names.map(|name| u64::from(crc32fast::hash(name.as_bytes())));
    scramble([tournament_seed, round.into(), white, black, side as u64])
}

pub(super) fn scramble(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(1, |mixed, part| mix(mix(mixed ^ part).wrapping_add(1)))
}

/// `drawn` within the range that the engine declares, if it has the option.
pub(super) fn fitted(drawn: u64, identity: &Identity) -> Option<i64> {
    let option = identity.option(OPTION).filter(|option| option.kind == "spin")?;
    let least = i128::from(option.min.unwrap_or(0));
    let choices = i128::from(option.max.unwrap_or(i32::MAX.into())) - least + 1;
    (choices > 0).then(|| (least + i128::from(drawn) % choices) as i64)
}
