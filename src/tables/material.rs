//! How many men each side has. There is one table for each such pair of numbers.

use std::fmt;

use crate::game::Men;

pub(super) const MAX_MEN_PER_SIDE: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Material {
    pub mover: u32,
    pub opponent: u32,
}

impl Material {
    /// One more than the largest [`key`](Self::key).
    pub(super) const KEYS: usize = (MAX_MEN_PER_SIDE as usize + 1).pow(2);

    #[inline(always)]
    pub(super) fn of(men: Men) -> Self {
        Self { mover: men.mover.len(), opponent: men.opponent.len() }
    }

    /// Every table of up to `men` men, each after those that its captures lead to, and next to its reverse.
    pub(super) fn up_to(men: u32) -> impl Iterator<Item = Self> {
        Self::pairs_up_to(men).flat_map(Self::with_reverse)
    }

    /// As [`up_to`](Self::up_to), but only where the mover has at least as many men.
    pub(super) fn pairs_up_to(men: u32) -> impl Iterator<Item = Self> {
        (2..=men.min(2 * MAX_MEN_PER_SIDE)).flat_map(|all| {
            (all.div_ceil(2)..all.min(MAX_MEN_PER_SIDE + 1)).map(move |mover| Self { mover, opponent: all - mover })
        })
    }

    /// This table and, if it is another, the one that its steps lead to.
    pub(super) fn with_reverse(self) -> impl Iterator<Item = Self> {
        [self, self.reversed()].into_iter().take(if self.balance() == 0 { 1 } else { 2 })
    }

    pub(super) fn reversed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// Whether play can lead from this table to `other`, or they are the same.
    pub(super) fn leads_to(self, other: Self) -> bool {
        other.with_reverse().any(|other| other.mover <= self.mover && other.opponent <= self.opponent)
    }

    #[inline(always)]
    pub(super) fn key(self) -> usize {
        (self.mover * (MAX_MEN_PER_SIDE + 1) + self.opponent) as usize
    }

    pub(super) fn men(self) -> u32 {
        self.mover + self.opponent
    }

    /// How many men the mover is ahead.
    #[inline(always)]
    pub(super) fn balance(self) -> i32 {
        self.mover as i32 - self.opponent as i32
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.mover, self.opponent)
    }
}
