//! Which games there are, in what order, and which of them fall to a shard.

use std::fmt;
use std::str::FromStr;

use crate::arena::settings::{Schedule, Tournament};
use crate::arena::tally::Pairing;

/// One of several fixed shares of a tournament's pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    number: u32,
    pub(super) count: u32,
}

impl Shard {
    /// Whether the piece of work with this number falls to it.
    pub fn has(self, piece: u64) -> bool {
        piece % u64::from(self.count) == u64::from(self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read =
            |(number, count): (&str, &str)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("expected I/N, with I from 1 to N")
    }
}

/// As part of a directory's name.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-of-{}", self.number, self.count)
    }
}

/// One game to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::arena) struct ScheduledGame {
    pub round: u32,
    /// White's and Black's numbers.
    pub engines: [usize; 2],
}

impl Tournament {
    /// A late entrant's come last, so the others keep their places.
    pub(in crate::arena) fn pairings(&self) -> impl Iterator<Item = Pairing> {
        let opponents = |second| if self.schedule == Schedule::Gauntlet { 1 } else { second };
        (1..self.entrants.len()).flat_map(move |second| (0..opponents(second)).map(move |first| [first, second]))
    }

    /// Round by round. Neither more rounds nor a late entrant moves a pair to another shard.
    pub(super) fn pairs(&self, shard: Option<Shard>) -> impl Iterator<Item = (Pairing, u32)> {
        let Shard { number, count } = shard.unwrap_or(Shard { number: 1, count: 1 });
        (1..=self.rounds).flat_map(move |round| {
            let places = self.pairings().zip(round - 1..);
            places.filter(move |(_, place)| place % count == number - 1).map(move |(pairing, _)| (pairing, round))
        })
    }
}
