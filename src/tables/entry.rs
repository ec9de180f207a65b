//! What a table says about one position.

use std::fmt;
use std::ops::Neg;

use serde::{Serialize, Serializer};

use crate::game::Game;

/// Win, draw or loss: the result of best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    Loss,
    Draw,
    Win,
}

impl Value {
    pub(super) const ALL: [Self; 3] = [Self::Loss, Self::Draw, Self::Win];

    pub fn from_sign(sign: i32) -> Self {
        Self::ALL[(sign.signum() + 1) as usize]
    }

    /// For the side to move, if the game is over.
    pub fn of_ended(game: &Game) -> Option<Self> {
        let is_mover = |winner| if winner == game.position().turn() { Self::Win } else { Self::Loss };
        Some(game.outcome()?.winner.map_or(Self::Draw, is_mover))
    }

    /// The reverse of `value as u8`.
    #[inline(always)]
    pub(super) fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Loss,
            1 => Self::Draw,
            _ => Self::Win,
        }
    }

    /// The next better value.
    pub(super) fn above(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// 1, 0 or -1.
    pub fn sign(self) -> i32 {
        self as i32 - 1
    }

    pub fn word(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_code(Self::Win as u8 - self as u8)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

/// A value, and its distance to conversion.
///
/// A value is *forced* if it differs from the result of endless play. Its distance counts the plies up to and
/// including the next capture, or up to a blocked position. Any other value has distance 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry(u16);

impl Entry {
    pub(super) const LONGEST_DISTANCE: u32 = 1023;
    /// One more than the largest code.
    pub(super) const CODES: usize = 4 * (Self::LONGEST_DISTANCE as usize + 1);

    #[inline(always)]
    pub(super) fn new(value: Value, distance: u32) -> Self {
        Self((distance.min(Self::LONGEST_DISTANCE) as u16) << 2 | value as u16)
    }

    #[inline(always)]
    pub(super) fn from_code(code: u16) -> Self {
        Self(code % Self::CODES as u16)
    }

    #[cfg(feature = "cli")]
    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        Value::from_code(self.0 as u8 & 3)
    }

    #[inline(always)]
    pub fn distance(self) -> u32 {
        u32::from(self.0 >> 2)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.distance() {
            0 => self.value().fmt(f),
            plies => write!(f, "{} in {plies}", self.value()),
        }
    }
}
