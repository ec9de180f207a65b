//! A move of either game, packed into one word.

use std::fmt;

use smallvec::SmallVec;

use super::{Point, Points};

const FROM_SHIFT: u32 = 40;
const TO_SHIFT: u32 = 48;
const HUFF_SHIFT: u32 = 56;
const HAS_HUFF: u64 = 1 << 62;
const HUFF_ALONE: u64 = 1 << 63;
const CAPTURED: u64 = (1 << 36) - 1;

/// Only huffing and freak positions have more moves than fit without allocating.
pub(crate) type MoveList = SmallVec<[Move; 128]>;

/// A whole turn: a huff, a start, an end and the men captured. Routes that agree on these are one move.
///
/// A move belongs to the position that gave it; [`Position::write_move`](super::Position::write_move) names it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

impl Move {
    #[inline(always)]
    pub(crate) const fn new(from: Point, to: Point, captured: Points) -> Self {
        Self(captured.0 | (from.index() as u64) << FROM_SHIFT | (to.index() as u64) << TO_SHIFT)
    }

    #[inline(always)]
    pub(crate) const fn step(from: Point, to: Point) -> Self {
        Self::new(from, to, Points::NONE)
    }

    pub(crate) const fn huff_alone(man: Point) -> Self {
        Self(HUFF_ALONE).after_huff(man)
    }

    pub(crate) const fn after_huff(self, man: Point) -> Self {
        Self(self.0 | HAS_HUFF | (man.index() as u64) << HUFF_SHIFT)
    }

    /// Where the moving man starts and ends, or `None` when a huff is the whole turn.
    #[inline(always)]
    pub fn ends(self) -> Option<(Point, Point)> {
        (self.0 & HUFF_ALONE == 0).then_some((self.from(), self.to()))
    }

    /// The man huffed at the start of the turn.
    #[inline(always)]
    pub fn huff(self) -> Option<Point> {
        (self.0 & HAS_HUFF != 0).then_some(Point::from_index((self.0 >> HUFF_SHIFT) as usize))
    }

    /// The men captured, not counting a huff.
    pub fn captures(self) -> impl Iterator<Item = Point> {
        self.captured().into_iter()
    }

    /// Meaningless for a huff alone.
    #[inline(always)]
    pub(crate) const fn from(self) -> Point {
        Point::from_index((self.0 >> FROM_SHIFT) as usize)
    }

    /// Meaningless for a huff alone.
    #[inline(always)]
    pub(crate) const fn to(self) -> Point {
        Point::from_index((self.0 >> TO_SHIFT) as usize)
    }

    #[inline(always)]
    pub(crate) const fn captured(self) -> Points {
        Points(self.0 & CAPTURED)
    }

    /// The men that leave the board, by capture or by huff.
    #[inline(always)]
    pub(crate) fn removed(self) -> Points {
        self.captured() | self.huff().map_or(Points::NONE, Points::of)
    }

    /// Whether every man stays on the board.
    #[inline(always)]
    pub(crate) const fn is_quiet(self) -> bool {
        self.0 & (CAPTURED | HAS_HUFF) == 0
    }

    /// Sixteen bits, never zero, that almost always tell the moves of one position apart.
    #[inline(always)]
    pub(crate) const fn signature(self) -> u16 {
        (self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16 | 1
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move")
            .field("huff", &self.huff())
            .field("ends", &self.ends())
            .field("captures", &self.captured().sorted())
            .finish()
    }
}
